import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { eventful, eventfulPanel, gate, house, panel } from '../../test/support/designs.ts';
import { designOf, Rehearsal, winning } from '../../test/support/rehearsal.ts';
import { grid } from '../../test/support/studies.ts';
import { trialColumns } from './trials-csv.ts';
import { exportFiles } from '../../test/support/whole.ts';

const rowsOf = (record) => parse(exportFiles(record).get('trials.csv'), { bom: true, columns: true });
const total = (rows, column) => rows.reduce((sum, row) => sum + Number(row[column]), 0);

test('trials.csv has a row for each trial, and its wins add up to the report', () => {
  const rows = rowsOf(new Rehearsal(house()).sit(0, winning([6, 18, 11])).unseal());
  expect(rows).toHaveLength(72);
  expect(
    ['T', 'A', 'B'].map((name) =>
      total(
        rows.filter(({ block }) => block === name),
        'win',
      ),
    ),
  ).toEqual([6, 18, 11]);
  expect(total(rows, 'scored')).toBe(60);
  for (const row of rows.filter(({ kind }) => kind === 'pair')) {
    expect(row[`clip${row.choice}_path`]).toBe(`${row.chosen_condition}/${row.prompt}_seed${row.seed}.wav`);
    expect(row.win === '1').toBe(row.chosen_condition === row.candidate);
  }
});

test("trials.csv gives a void block's sentinels, and no other choice of a void or partial block", () => {
  const rows = rowsOf(
    new Rehearsal(house())
      .sit(0, winning([], [1]), 55)
      .close()
      .unseal(),
  );
  const unscored = rows.filter(({ status }) => status !== 'complete');
  const chosen = unscored.filter(({ choice }) => choice);
  expect(unscored).toHaveLength(36 + 7);
  expect(chosen.map(({ kind, choice, win }) => [kind, choice, win])).toEqual(
    Array(12).fill(['sentinel', '1', '']),
  );
  for (const row of unscored.filter(({ choice }) => !choice))
    expect(row.prompt + row.clip1_path + row.win + row.note).toBe('');
});

test("trials.csv marks as scored only what a panel's result rests on", () => {
  expect(total(rowsOf(eventfulPanel()), 'scored')).toBe(6 * 6);
  expect(total(rowsOf(new Rehearsal(panel(6)).sit(0).close().unseal()), 'scored')).toBe(0);
});

test('the manual describes every column of trials.csv', () => {
  const manual = readFileSync(new URL('../../docs/export.md', import.meta.url), 'utf8');
  for (const column of trialColumns) expect(manual).toMatch(new RegExp(`^\\|[^|]*\`${column}\``, 'm'));
});

test("users' text stays text in HTML, Markdown and spreadsheets", () => {
  const text = '=1+1 <img src=x onerror="a()"> [b](c) *d* | &amp;';
  const rows = grid(['base', text], 6, [-1], { [text]: text }).map((row) => ({
    ...row,
    prompt: text + row.prompt,
  }));
  const keys = {
    title: text,
    listeners: [text],
    caveats: [`${text}\n# e`],
    predictions: [text],
    question: text,
  };
  const run = new Rehearsal(designOf(rows, { ...keys, blocks: [{ ...gate, name: text, candidate: text }] }));
  const record = run
    .act(0, { type: 'sitting-started' })
    .answer(0, winning(), '@f,\n"g"')
    .sit(0)
    .amend({ note: text })
    .unseal();
  const files = exportFiles(record);

  expect(files.get('report.html')).not.toMatch(/<img|onerror="|&amp;/);
  expect(files.get('report.md')).not.toMatch(/<img|(?<!\\)\[b|(?<!\\)\*d|^# e|d\\\* \|/m);
  expect(files.get('report.md')).toContain('# =1+1'.replace('=', '\\='));
  const [first] = rowsOf(record);
  expect(first).toMatchObject({
    listener: `'${text}`,
    [`view_${text}`]: `'${text}`,
    note: `'@f,\n"g"`,
    seed: '-1',
  });
});

test('the HTML file needs nothing else, and each plot has its figures in words', () => {
  const html = exportFiles(eventful()).get('report.html');
  expect(html).not.toMatch(/<script|<link|src=|href=|url\(|@import/);
  expect(html.match(/<figure><svg [^>]*role="img" aria-label="[^"]*\d/g)).toHaveLength(
    html.match(/<figure>/g).length,
  );
  expect(html).toContain('A · gate: 6 of 6, interval 0.610–1.000, 6 needed');
});
