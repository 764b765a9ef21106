import type { Problem } from '../../refusal.ts';
import type { ClipUse, ListedClip, Pair } from '../design.ts';
import type { BlockSettings } from '../settings.ts';
import { conditionsOf } from './blocks.ts';
import { cellOf, type Entry } from './clip-list.ts';
import { groupBy } from './collections.ts';
import type { Findings } from './findings.ts';
import { cellName, counted, inWords, quoted } from './words.ts';

/** The clips of one use, prompt and seed. */
export interface Cell extends Pick<ListedClip, 'use' | 'prompt' | 'seed'> {
  /** Indices into the list, by condition. */
  clips: Map<string, number>;
}

/** A clip list, ready for pairing. */
export interface Listing {
  entries: Entry[];
  cells: (use: ClipUse) => Cell[];
}

export function indexList(entries: Entry[]): Listing {
  const cells = [...groupBy(entries.keys(), (i) => cellOf(entries[i])).values()].map((indices) => {
    const { use, prompt, seed } = entries[indices[0]];
    return { use, prompt, seed, clips: new Map(indices.map((i) => [entries[i].condition, i])) };
  });
  const byUse = groupBy(cells, (cell) => cell.use);
  return { entries, cells: (use) => byUse.get(use) ?? [] };
}

function partnerAdvice(use: ClipUse): Pick<Problem, 'fix' | 'inConsole'> {
  if (use === 'trial')
    return {
      fix: 'Add it, or list the pair under "dropped".',
      inConsole: { fix: 'Add it, or drop the pair.' },
    };
  return { fix: 'Add it, or remove the row.', inConsole: { fix: 'Add it, or remove the file.' } };
}

/** One pair for each of the candidate's clips. */
export function pairTwo(
  { entries }: Listing,
  cells: Cell[],
  [baseline, candidate]: string[],
  { problems }: Findings,
): Pair[] {
  return cells.flatMap((cell): Pair[] => {
    const [first, second] = [cell.clips.get(baseline), cell.clips.get(candidate)];
    if (second === undefined) return [];
    if (first !== undefined) return [[first, second]];
    const { where, path, use } = entries[second];
    const cause = `${path} has no partner: there is no ${quoted(baseline)} ${use} clip for ${cellName(cell)}.`;
    problems.push({ where, clip: path, kind: 'no-partner', cause, ...partnerAdvice(use) });
    return [];
  });
}

function pairAll(cells: Cell[], block: BlockSettings, { warnings }: Findings): Pair[] {
  const conditions = conditionsOf(block);
  const gaps: string[] = [];
  const pairs = cells.flatMap((cell) => {
    const present = conditions.flatMap((condition) => cell.clips.get(condition) ?? []);
    const absent = conditions.filter((condition) => !cell.clips.has(condition));
    if (present.length && absent.length) gaps.push(`${cellName(cell)} (no ${inWords(absent, 3, 'or')})`);
    return present.flatMap((first, i) => present.slice(i + 1).map((second): Pair => [first, second]));
  });
  if (gaps.length)
    warnings.push({
      cause: `Block ${block.name} lacks some conditions in ${counted(gaps.length, 'place')}: ${inWords(gaps)}.`,
      fix: 'Add those clips, so that every two conditions meet equally often.',
    });
  return pairs;
}

export function pairBlock(list: Listing, cells: Cell[], block: BlockSettings, findings: Findings): Pair[] {
  if (block.method === 'ranking') return pairAll(cells, block, findings);
  return pairTwo(list, cells, conditionsOf(block), findings);
}

export function pairPractice({ entries, cells }: Listing, { problems }: Findings): Pair[] {
  return cells('practice').flatMap((cell) => {
    const clips = [...cell.clips.values()];
    if (clips.length === 2) return [clips as Pair];
    problems.push({
      where: entries[clips[0]].where,
      clip: entries[clips[0]].path,
      cause: `There ${clips.length > 1 ? 'are' : 'is'} ${counted(clips.length, 'practice clip')} for ${cellName(cell)}.`,
      fix: 'Give a practice pair two clips of different conditions, with the same prompt and seed.',
    });
    return [];
  });
}
