import { stringify } from 'csv-stringify/sync';
import { escapingFormulas } from '../formulas.ts';

/** A clip list as a spreadsheet will open it. Each row starts with its path. */
export function clipListText(columns: string[], rows: (string | undefined)[][]): string {
  // A spreadsheet would run a path that starts like a formula, and "./" changes nothing else.
  const safe = rows.map(([path, ...rest]) => [path?.replace(/^(?=[=+@\s#-])/, './'), ...rest]);
  const text = stringify([columns, ...safe], escapingFormulas);
  // Excel takes a file for UTF-8 only by its byte-order mark.
  return /\P{ASCII}/u.test(text) ? `\ufeff${text}` : text;
}
