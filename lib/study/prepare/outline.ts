import type { Block } from '../../protocol/design.ts';
import type { Entry } from '../../protocol/input/clip-list.ts';
import { noFindings, withoutEchoes, type Findings } from '../../protocol/input/findings.ts';
import type { Settings } from '../../protocol/settings.ts';
import { surveyStudy } from './survey.ts';

export interface Outline extends Findings {
  /** Absent where any of the study file's keys could not be read. */
  settings?: Settings;
  /** The clips that can be presented, which the blocks' pairs index. */
  clips: Entry[];
  /** Empty where the problems prevent pairing. */
  blocks: Block[];
}

/** A study's pairs, thresholds and problems, without opening its audio. Bad input never makes it throw. */
export async function outlineStudy(file: string, { within }: { within?: string } = {}): Promise<Outline> {
  const findings = noFindings();
  const survey = surveyStudy(file, within, findings);
  if (!survey) return { clips: [], blocks: [], ...findings };
  const { study, clips, blocks } = survey;
  return {
    ...(!study.unread.size && { settings: study.settings }),
    clips,
    blocks,
    problems: withoutEchoes(findings.problems),
    warnings: findings.warnings,
  };
}
