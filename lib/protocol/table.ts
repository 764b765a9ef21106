import type { Problem } from '../refusal.ts';
import { unescaped } from './formulas.ts';
import { repeats } from './input/collections.ts';
import { limits } from './input/limits.ts';
import { findHeader, readRecords, type Header } from './input/records.ts';
import { counted, inWords, loosely, nearest, quoted } from './input/words.ts';

export interface TableRequest {
  /** The file's name, for messages. */
  file: string;
  /** These are found whatever their case and spacing, and take the spelling given here. */
  required: string[];
  optional?: string[];
  maxRows?: number;
}

export interface Row {
  /** `clips.csv, row 14`, counted as a spreadsheet does. */
  where: string;
  /** By column: trimmed, in Unicode NFC, and empty where blank. A column that the file lacks is absent. */
  cells: Record<string, string>;
}

export interface Table {
  columns: string[];
  rows: Row[];
  delimiter: string;
  /** With any of these, `rows` may be incomplete. */
  problems: Problem[];
}

function headerProblems({ cells, missing }: Header): Problem[] {
  if (cells.length > limits.tableColumns)
    return [
      { cause: `It has more than ${limits.tableColumns} columns, which is the limit.`, fix: 'Remove some.' },
    ];
  const absent = missing.map((column) => {
    const meant = nearest(column, cells);
    const fix = meant
      ? `Rename ${quoted(meant)} to "${column}".`
      : `The header row must name ${inWords(missing.map(quoted))}.`;
    return { cause: `There is no column "${column}".`, fix };
  });
  const twice = repeats(cells.filter(Boolean), loosely).map(([name]) => ({
    cause: `There are two columns ${quoted(name)}.`,
    fix: 'Rename or remove one.',
  }));
  return absent.length ? absent : twice;
}

/** Counted on the bytes, since even an empty cell takes memory once it is parsed. */
function hasTooManyCells(bytes: Uint8Array, delimiter: string): boolean {
  if (bytes.length <= limits.tableCells) return false;
  const code = delimiter.charCodeAt(0);
  let cells = 0;
  for (let at = 0; at < bytes.length && cells <= limits.tableCells; at++) if (bytes[at] === code) cells++;
  return cells > limits.tableCells;
}

/** Every row's cells, or what makes the whole file unusable. */
function readCells(
  bytes: Uint8Array,
  header: Header,
  file: string,
  maxRows: number,
): { all: string[][]; problems: Problem[] } {
  const refuse = (cause: string, fix: string, row?: number) => ({
    all: [],
    problems: [{ where: row ? `${file}, row ${row}` : file, cause, fix }],
  });
  const isZip = String.fromCharCode(...bytes.subarray(0, 3)) === 'PK\x03';
  if (isZip) return refuse('This is a workbook, not a text table.', 'Save it as "CSV UTF-8".');
  if (hasTooManyCells(bytes, header.delimiter))
    return refuse(
      `It has more than ${counted(limits.tableCells, 'cell')}, which is the limit.`,
      'Remove the rows and columns that are not needed.',
    );
  // There is room for a blank row after each real one, and for titles.
  const to = 2 * maxRows + 100;
  const all = readRecords(bytes, header.delimiter, to);
  if (!Array.isArray(all))
    return refuse(
      'A quote here is not closed, or stands inside a cell.',
      'Close or remove it.',
      all.unclosed,
    );
  const garbled = all.findIndex((cells) => cells.some((cell) => /[\ufffd\0]/.test(cell)));
  if (garbled >= 0) return refuse('This is not UTF-8 text.', 'Save the file as "CSV UTF-8".', garbled + 1);
  if (
    all.length === to ||
    all.slice(header.index + 1).filter((cells) => cells.some(Boolean)).length > maxRows
  )
    return refuse(`It has more than ${counted(maxRows, 'row')}, which is the limit.`, 'Split it.');
  return { all, problems: headerProblems(header).map((problem) => ({ where: file, ...problem })) };
}

/** A blank row, a comment, or the header again where files were joined. */
function isFiller(cells: string[], header: Header): boolean {
  const filled = cells.filter(Boolean).length;
  return (
    !filled ||
    (filled === 1 && cells[0].startsWith('#')) ||
    header.cells.every((name, i) => name === (cells[i] ?? ''))
  );
}

/** Reads a table as a spreadsheet or a script saved it. It never throws for bad input. */
export function readTable(bytes: Uint8Array, request: TableRequest): Table {
  const { file, required, optional = [], maxRows = limits.tableRows } = request;
  const header = findHeader(bytes, required);
  const { delimiter } = header;
  const { all, problems } = readCells(bytes, header, file, maxRows);
  if (problems.length) return { columns: [], rows: [], delimiter, problems };

  const known = new Map([...required, ...optional].map((column) => [loosely(column), column]));
  // A column with no name is an index, as pandas and R write one.
  const named = header.cells.flatMap((cell, i) =>
    cell ? { name: known.get(loosely(cell)) ?? unescaped(cell), i } : [],
  );
  const rows: Row[] = [];
  for (const [i, cells] of all.entries()) {
    if (i <= header.index || isFiller(cells, header)) continue;
    const where = `${file}, row ${i + 1}`;
    if (cells.findLastIndex(Boolean) <= named.at(-1)!.i)
      rows.push({
        where,
        cells: Object.fromEntries(named.map(({ name, i }) => [name, unescaped(cells[i] ?? '')])),
      });
    else
      problems.push({
        where,
        cause: 'This row has more cells than the header.',
        fix: `Name every column, and put quotes round a cell that holds ${JSON.stringify(delimiter)}.`,
      });
  }
  if (!rows.length && !problems.length)
    problems.push({ where: file, cause: 'There is no row under the header.', fix: 'Add some.' });
  return { columns: named.map(({ name }) => name), rows, delimiter, problems };
}
