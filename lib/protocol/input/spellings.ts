import type { ListedClip } from '../design.ts';
import type { Entry } from './clip-list.ts';
import { distinct, groupBy } from './collections.ts';
import type { Findings } from './findings.ts';
import { inWords, quoted } from './words.ts';

/** A name without its case and spacing. A space between digits stays, since `1 12` is not `11 2`. */
function folded(name: string): string {
  return name
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/(?<!\d) | (?!\d)/g, '');
}

const placeOf = ({ where, path }: Entry) => `${where} (${path})`;

/** One problem for all the rows that share a spelling. */
function misspelt([first, ...rest]: Entry[], cause: string, fix: string, { problems }: Findings): void {
  const others = rest.length ? ` It is also at ${inWords(rest.map(placeOf), 5)}.` : '';
  problems.push({ where: placeOf(first), clip: first.path, cause: cause + others, fix });
}

/** Two spellings of one prompt would count as independent prompts, and so lower the threshold. */
export function checkPromptSpellings(entries: Entry[], findings: Findings, sealed: ListedClip[] = []): void {
  const settled = new Set(sealed.map(({ prompt }) => prompt));
  const firsts = new Map([...settled].map((prompt) => [folded(prompt), `the sealed ${quoted(prompt)}`]));
  for (const [prompt, rows] of groupBy(entries, (entry) => entry.prompt)) {
    if (settled.has(prompt)) continue;
    const first = firsts.get(folded(prompt));
    if (!first) firsts.set(folded(prompt), `${quoted(prompt)} at ${placeOf(rows[0])}`);
    else
      misspelt(
        rows,
        `The prompt ${quoted(prompt)} differs only in case or spacing from ${first}.`,
        'Spell them alike if they are one prompt, or else rename one.',
        findings,
      );
  }
}

/** Refuses clips that would miss their pairs by the case or spacing of their condition. */
export function checkConditionSpellings(entries: Entry[], named: string[], findings: Findings): void {
  const known = groupBy(distinct(named), folded);
  const paired = entries.filter(({ use }) => use !== 'sentinel' && use !== 'practice');
  for (const [condition, rows] of groupBy(paired, (entry) => entry.condition)) {
    const meant = known.get(folded(condition));
    if (meant && !meant.includes(condition))
      misspelt(
        rows,
        `The study names no condition ${quoted(condition)}.`,
        `Did you mean ${quoted(meant[0])}?`,
        findings,
      );
  }
}
