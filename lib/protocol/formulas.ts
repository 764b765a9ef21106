import type { Options } from 'csv-stringify/sync';

/** Puts an apostrophe before text that a spreadsheet would run as a formula. A negative number is no formula. */
export const escapingFormulas: Options = {
  escape_formulas: true,
  cast: { string: (value) => (/^-\d+(\.\d+)?$/.test(value) ? { value, escape_formulas: false } : value) },
};

/** A cell without that apostrophe, so that a table we wrote reads back as it was. */
export function unescaped(cell: string): string {
  return cell.replace(/^'(?=[=+@\t\r＝＋＠－-])/, '');
}
