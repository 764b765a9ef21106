import type { Block, ListedClip, Pair } from '../design.ts';
import { clustersOf, mainBlock } from './blocks.ts';
import type { Findings } from './findings.ts';
import { pairTwo, type Listing } from './pairing.ts';
import type { StudyFile } from './study-file.ts';
import { counted, inWords, quoted } from './words.ts';

export function pairTraps(list: Listing, { settings, locate }: StudyFile, findings: Findings): Pair[] {
  const traps = settings.panel?.traps;
  if (!traps) return [];
  const pairs = pairTwo(list, list.cells('trap'), [traps.wrong, traps.right], findings);
  const where = locate('panel', 'traps');
  if (!pairs.length)
    findings.problems.push({
      where,
      cause: 'The clip list has no trap pair.',
      fix: `List a ${quoted(traps.right)} and a ${quoted(traps.wrong)} clip of one prompt and seed, with the use "trap".`,
    });
  else if (traps.allowedMisses >= pairs.length)
    findings.problems.push({
      where,
      cause: `With ${counted(pairs.length, 'trap')} and "allowedMisses" at ${traps.allowedMisses}, nobody could fail.`,
      fix: 'Add traps, or allow fewer misses.',
    });
  return pairs;
}

/** Checks that a panel has enough prompts, and that they can be dealt. */
export function checkPanel(
  blocks: Block[],
  clips: ListedClip[],
  { settings, locate }: StudyFile,
  { problems }: Findings,
): void {
  const { panel } = settings;
  if (!panel) return;
  const main = mainBlock(settings);
  const { name, role } = settings.blocks[main];
  const prompts = blocks.map((block) => new Set(clustersOf(block.first.pairs, clips).keys()));
  const dealt = prompts[main];
  if (!dealt.size) return;
  if (role === 'gate' && dealt.size < 5)
    problems.push({
      where: locate('blocks', main),
      cause: `A panel's gate needs 5 prompts, and block ${name} has ${dealt.size}.`,
      fix: 'Add prompts, or give the block "role: descriptive".',
    });

  const { size, promptsEach } = panel;
  if (!promptsEach) return;
  const where = locate('panel', 'promptsEach');
  if (promptsEach > dealt.size)
    problems.push({
      where,
      cause: `"promptsEach" is ${promptsEach}, but block ${name} has only ${counted(dealt.size, 'prompt')}.`,
      fix: 'Lower or remove it.',
    });
  else if (size * promptsEach < 2 * dealt.size)
    problems.push({
      where,
      cause: `${counted(size, 'seat')} with ${promptsEach} prompts each cannot hear all ${dealt.size} prompts twice.`,
      fix: `Raise "size" to ${Math.ceil((2 * dealt.size) / promptsEach)}${size > 1 ? `, or "promptsEach" to ${Math.ceil((2 * dealt.size) / size)}` : ''}.`,
    });
  for (const [i, own] of prompts.entries()) {
    const odd = [...own, ...dealt].filter((prompt) => own.has(prompt) !== dealt.has(prompt));
    if (own.size && odd.length)
      problems.push({
        where: locate('blocks', i),
        cause: `With "promptsEach" every block needs the same prompts, but ${blocks[i].settings.name} and ${name} differ in ${inWords(odd)}.`,
        fix: 'Add the missing clips, or drop those prompts from every block.',
      });
  }
}
