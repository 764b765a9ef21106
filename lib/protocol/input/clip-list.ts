import type { ClipUse, ListedClip } from '../design.ts';
import { readTable, type Row } from '../table.ts';
import { groupBy, repeats } from './collections.ts';
import type { Findings } from './findings.ts';
import { limits } from './limits.ts';
import { checkPromptSpellings } from './spellings.ts';
import { cellName, inWords, nearest, plainSpaces, quoted, suggest } from './words.ts';

/** A listed clip, with its place for messages. */
export interface Entry extends ListedClip {
  where: string;
}

export const clipUses: readonly ClipUse[] = ['trial', 'reserve', 'sentinel', 'practice', 'trap'];
const required = ['path', 'condition', 'prompt'];
const optional = ['seed', 'use', 'text'];
export const clipListColumns: string[] = [...required, ...optional];

/** With forward slashes, in Unicode NFC, and without steps that lead nowhere. */
export function listedPath(path: string): string {
  return path
    .normalize('NFC')
    .replaceAll('\\', '/')
    .replace(/(?<=^|\/)(\.\/+)+/g, '')
    .replace(/(?<=.)\/{2,}/g, '/');
}

/** What the clips of one pair have in common. */
export function cellOf({ use, prompt, seed }: Pick<ListedClip, 'use' | 'prompt' | 'seed'>): string {
  return JSON.stringify([use, prompt, seed]);
}

/** Gives every clip its prompt's text, which may be written on only one of its rows. */
function shareTexts(entries: Entry[], { problems }: Findings): void {
  for (const [prompt, group] of groupBy(entries, (entry) => entry.prompt)) {
    const first = group.find((entry) => entry.text);
    if (!first) continue;
    const other = group.find((entry) => entry.text && entry.text !== first.text);
    if (other)
      problems.push({
        where: other.where,
        clip: other.path,
        cause: `Prompt ${prompt} has another text here than at ${first.where}, which could give away the condition.`,
        fix: 'Give a prompt one text.',
      });
    for (const entry of group) entry.text = first.text;
  }
}

/** Leaves out each clip that would take the place of an earlier one. */
export function withoutRivals(entries: Entry[], { problems }: Findings): Entry[] {
  const rivals = new Map(repeats(entries, (entry) => cellOf(entry) + entry.condition));
  for (const [again, first] of rivals)
    problems.push({
      where: again.where,
      clip: again.path,
      cause:
        again.path === first.path
          ? `${again.path} is already listed for ${cellName(again)}, at ${first.where}.`
          : `${again.path} and ${first.path} are both the ${quoted(again.condition)} clip of ${cellName(again)}.`,
      fix: 'Remove one, or give it its own seed.',
    });
  return entries.filter((entry) => !rivals.has(entry));
}

/** Whether a column holds only uses, and passing over it could give some clip the wrong one. */
function holdsUses(column: string, rows: Row[], defaultUse: ClipUse): boolean {
  const values = rows.map(({ cells }) => cells[column].toLowerCase() as ClipUse).filter(Boolean);
  return (
    values.every((use) => clipUses.includes(use)) &&
    values.some((use) => use !== 'trial' || use !== defaultUse)
  );
}

/** `defaultUse` is for a list with no `use` column. `whole` is false where a row could not be read, so that pairing the rest would only mislead. */
export function readClipList(
  bytes: Uint8Array,
  file: string,
  findings: Findings,
  defaultUse: ClipUse = 'trial',
): { entries: Entry[]; whole: boolean } {
  const table = readTable(bytes, { file, required, optional, maxRows: limits.clips });
  const { problems, warnings } = findings;
  const before = problems.length;
  for (const problem of table.problems) problems.push(problem);
  const views = table.columns.filter((column) => !clipListColumns.includes(column));
  const absent = optional.filter((name) => !table.columns.includes(name));
  for (const column of views) {
    const meant = nearest(column, absent);
    if (absent.includes('use') && holdsUses(column, table.rows, defaultUse))
      problems.push({
        where: file,
        cause: `The column ${quoted(column)} holds uses, but under that name every clip would be a ${defaultUse}.`,
        fix: 'Did you mean "use"? If it is only a view, add a "use" column too.',
      });
    else if (meant)
      warnings.push({
        where: file,
        cause: `The column ${quoted(column)} is read only as a view.`,
        fix: `Did you mean "${meant}"?`,
      });
  }

  const entries: Entry[] = [];
  for (const { where, cells } of table.rows) {
    const blank = required.filter((column) => !cells[column]);
    const use = ((cells.use ?? defaultUse).toLowerCase() || 'trial') as ClipUse;
    if (blank.length)
      problems.push({
        where,
        cause: `This row has no ${inWords(blank, 3, 'or')}.`,
        fix: 'Fill it in, or remove the row.',
      });
    if (!clipUses.includes(use))
      problems.push({ where, cause: `${quoted(cells.use)} is not a use.`, fix: suggest(use, clipUses) });
    if (blank.length || !clipUses.includes(use)) continue;
    const [condition, prompt, seed, text] = ['condition', 'prompt', 'seed', 'text'].map((column) =>
      plainSpaces(cells[column] ?? ''),
    );
    const columns = Object.fromEntries(views.map((column) => [column, cells[column]]));
    entries.push({
      where,
      path: listedPath(cells.path),
      condition,
      prompt,
      seed,
      use,
      ...(text && { text }),
      columns,
    });
  }
  const whole = problems.length === before;
  checkPromptSpellings(entries, findings);
  shareTexts(entries, findings);
  return { entries: withoutRivals(entries, findings), whole };
}
