import type { BlockSettings, Dropped } from '../settings.ts';
import { conditionsOf } from './blocks.ts';
import { groupBy } from './collections.ts';
import type { Findings } from './findings.ts';
import type { Cell, Listing } from './pairing.ts';
import type { StudyFile } from './study-file.ts';
import { cellName, counted, inWords } from './words.ts';

export interface Drops {
  cells: Set<Cell>;
  /** The pairs lost from the block's first attempt, whether or not their clips are still listed. */
  pairs: number;
  /** The entries that match no listed clip. */
  unlisted: Dropped[];
}

/** pandas writes 4001 as 4001.0 once its column has a blank. */
function sameSeed(listed: string, dropped: string): boolean {
  return listed === dropped || listed === `${dropped}.0`;
}

/** A block's own entries with their places, less those that repeat an earlier one. */
function entriesFor(
  { name }: BlockSettings,
  study: StudyFile,
  { problems }: Findings,
): (Dropped & { where: string })[] {
  const own = study.settings.dropped.flatMap((entry, i) =>
    entry.block === name ? { ...entry, where: study.locate('dropped', i) } : [],
  );
  return [...groupBy(own, (entry) => entry.prompt).values()].flatMap((entries) =>
    entries.filter((entry, i) => {
      const again = entries.findIndex(({ seed }) => !seed || !entry.seed || seed === entry.seed) < i;
      if (again)
        problems.push({
          where: entry.where,
          cause: `Block ${name} drops ${cellName(entry)} twice.`,
          fix: 'Keep one entry.',
        });
      return !again;
    }),
  );
}

/** Finds what `dropped` takes from one block. */
export function dropsFrom(block: BlockSettings, list: Listing, study: StudyFile, findings: Findings): Drops {
  const conditions = conditionsOf(block);
  const own = [...list.cells('trial'), ...list.cells('reserve')].filter((cell) =>
    conditions.some((condition) => cell.clips.has(condition)),
  );
  const byPrompt = groupBy(own, (cell) => cell.prompt);
  const paired = (cells: Cell[]) =>
    cells.filter(
      (cell) => cell.use === 'trial' && (block.method === 'ranking' || cell.clips.has(block.candidate)),
    ).length;
  const usualSeeds = [...byPrompt.values()].reduce((most, cells) => Math.max(most, paired(cells)), 1);
  const pairsInCell = (conditions.length * (conditions.length - 1)) / 2;

  const drops: Drops = { cells: new Set(), pairs: 0, unlisted: [] };
  for (const entry of entriesFor(block, study, findings)) {
    const matched = (byPrompt.get(entry.prompt) ?? []).filter(
      (cell) => !entry.seed || sameSeed(cell.seed, entry.seed),
    );
    for (const cell of matched) drops.cells.add(cell);
    // Where the clips have left the list, only the block's stated `pairs` can tell a loss from a slip of the pen.
    if (!matched.length && block.pairs === undefined) {
      findings.problems.push({
        where: entry.where,
        cause: `Block ${block.name} has no clip of ${cellName(entry)} to drop.`,
        fix: 'Write it as the clip list does or, if those clips were never made, state the planned "pairs".',
      });
      continue;
    }
    if (!matched.length) drops.unlisted.push(entry);
    if (!matched.length || matched.some((cell) => cell.use === 'trial'))
      drops.pairs += pairsInCell * (entry.seed ? 1 : paired(matched) || usualSeeds);
  }
  return drops;
}

/** Nothing is lost silently, and a gate keeps three quarters of its pairs. */
export function checkShortfall(
  block: BlockSettings,
  found: number,
  drops: Drops,
  where: string,
  findings: Findings,
): void {
  const { problems, warnings } = findings;
  const lost = drops.pairs;
  const { name, pairs: planned = found + lost } = block;
  const unlisted = inWords(drops.unlisted.map((entry) => `"${cellName(entry)}"`));
  const absent = `The clip list has no ${unlisted}, which block ${name} drops.`;
  const cause = `Block ${name} states ${counted(planned, 'pair')}, but has ${found}${lost ? ` and drops ${lost}` : ''}.`;
  if (planned > found + lost)
    problems.push({
      where,
      cause,
      fix: 'Add the missing clips, or list their pairs under "dropped" with a reason.',
      inConsole: { fix: 'Add the missing clips, or drop their pairs under Clips, with a reason.' },
    });
  else if (planned < found + lost && unlisted)
    problems.push({
      where,
      cause: `${absent} ${cause}`,
      fix: 'Write each prompt and seed as the clip list does.',
    });
  else if (planned < found + lost) problems.push({ where, cause, fix: 'Correct "pairs" or the clip list.' });
  else if (unlisted) warnings.push({ where, cause: `${absent} It is counted as lost.` });
  if (block.role === 'gate' && lost * 4 > planned)
    problems.push({
      where,
      cause: `The gate ${name} has lost ${lost} of its ${counted(planned, 'pair')}, which is more than a quarter.`,
      fix: 'Render those clips again, or give the block "role: descriptive".',
    });
}
