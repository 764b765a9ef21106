import type { Options } from 'csv-stringify/sync';

/** Text that a spreadsheet would run as a formula, after any apostrophes. A negative number is no formula. */
const formula = /^(?!-\d+(\.\d+)?$)'*[=+@\t\r＝＋＠－-]/;

/** Puts an apostrophe before such text. The library's own option adds none to text that has one, so it could not be undone. */
export const escapingFormulas: Options = {
  cast: { string: (value) => (formula.test(value) ? `'${value}` : value) },
};

/** A cell without that apostrophe, so that a table we wrote reads back as it was. */
export function unescaped(cell: string): string {
  return cell.startsWith("'") && formula.test(cell) ? cell.slice(1) : cell;
}
