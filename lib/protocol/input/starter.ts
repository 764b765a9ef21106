import { stringify as toYaml } from 'yaml';
import { gateFor } from '../../stats/gate.ts';
import type { ListedClip } from '../design.ts';
import { clipListText } from './clip-list-text.ts';
import { groupBy } from './collections.ts';
import { studySchema } from './study-schema.ts';

export interface Starter {
  title: string;
  baseline: string;
  candidates: string[];
  clips: ListedClip[];
  /** Where an editor finds the JSON Schema, from the study file. */
  schema: string;
}

export const starterNames = { study: 'study.yaml', clips: 'clips.csv' } as const;

const scalar = (text: string) => toYaml(text, { lineWidth: 0, blockQuote: false }).trim();

function canGate(clips: ListedClip[]): boolean {
  const [alpha, rho] = [studySchema.shape.alpha, studySchema.shape.rho].map((key) => key.parse(undefined));
  const trialsPerPrompt = [...groupBy(clips, (clip) => clip.prompt).values()].map((group) => group.length);
  return gateFor(trialsPerPrompt, alpha, rho).threshold <= clips.length;
}

function blockLines({ baseline, candidates, clips }: Starter): string[] {
  return candidates.flatMap((candidate, i) => {
    const own = clips.filter((clip) => clip.condition === candidate);
    const role = i > 0 ? 'descriptive' : canGate(own) ? 'gate' : 'descriptive # too few prompts for a gate';
    return [
      `  - name: ${i < 26 ? String.fromCharCode(65 + i) : `B${i}`}`,
      `    role: ${role}`,
      `    baseline: ${scalar(baseline)}`,
      `    candidate: ${scalar(candidate)}`,
      `    pairs: ${own.length}`,
      ...(role === 'gate'
        ? ['    # sentinels: 6 # trials with one clip on both sides, which detect side bias']
        : []),
    ];
  });
}

/** A first study file: the first candidate is the gate, and any others are descriptive. */
export function starterStudy(starter: Starter): string {
  return [
    `# yaml-language-server: $schema=${starter.schema}`,
    `title: ${scalar(starter.title)}`,
    'question: Which clip do you prefer?',
    `clips: ${starterNames.clips}`,
    'listeners: [operator]',
    '# heardBefore: true # if a listener has already heard or chosen these clips',
    'blocks:',
    ...blockLines(starter),
    '',
  ].join('\n');
}

export function starterClipList({ clips }: Starter): string {
  const rows = clips.map(({ path, condition, prompt, seed }) => [path, condition, prompt, seed]);
  return clipListText(['path', 'condition', 'prompt', 'seed'], rows);
}
