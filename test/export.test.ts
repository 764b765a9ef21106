import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { beforeAll, expect, test } from 'vitest';
import { amendStudy } from '../lib/study/amend.ts';
import { closeStudy } from '../lib/study/close.ts';
import { exportStudy, exportZip } from '../lib/study/export.ts';
import { studyResults } from '../lib/study/report.ts';
import { sealStudy } from '../lib/study/seal.ts';
import { studyStatus } from '../lib/study/status.ts';
import { unsealStudy } from '../lib/study/unseal.ts';
import { verifyFolder } from '../lib/study/verify.ts';
import { earwitness, json } from './support/command.ts';
import { ear } from './support/ear.ts';
import { sit } from './support/in-process.ts';
import { newPlace, storeAt } from './support/place.ts';
import { grid, houseStudy, scratch, smallStudy, writeClips, writeStudy } from './support/studies.ts';

const names = ['manifest.json', 'record.json', 'report.html', 'report.json', 'report.md', 'trials.csv'];
let place, store, sealed, receipt;

beforeAll(async () => {
  place = await newPlace();
  store = await storeAt(place);
  sealed = await sealStudy(store, houseStudy());
  ({ receipt } = await sit(store, sealed.invites[0].path, ear({ wins: [6, 0, 10], biasedIn: [2] })));
  await unsealStudy(store, sealed.study);
  return () => store.close();
});

test('a study that was sat is exported, and verifies where there is no database', async () => {
  const out = join(scratch(), 'new', 'results');
  expect(await json(['export', sealed.study, '--out', out], place)).toMatchObject({
    out,
    fingerprint: sealed.fingerprint,
  });
  expect(readdirSync(out).sort()).toEqual(names);
  expect(JSON.parse(readFileSync(join(out, 'report.json'), 'utf8'))).toEqual(
    await json(['unseal', sealed.study], place),
  );

  const nowhere = { data: join(scratch(), 'none') };
  const pins = ['--fingerprint', sealed.fingerprint, '--receipt', receipt];
  expect(await json(['verify', out, ...pins], nowhere)).toMatchObject({
    verified: true,
    verdict: 'clears',
    receipts: [{ listener: 'operator' }],
  });
  expect(existsSync(nowhere.data)).toBe(false);

  const report = join(out, 'report.json');
  writeFileSync(report, readFileSync(report, 'utf8').replace('"wins": 10', '"wins": 11'));
  const { code, stderr } = await earwitness(['verify', out], nowhere);
  expect(code).toBe(2);
  expect(stderr).toContain(
    'report.json, listeners[0].blocks[2].wins: It states 11, but 10 follows from the record.',
  );
});

async function verified(study) {
  await unsealStudy(store, study);
  return verifyFolder((await exportStudy(store, study, scratch())).out);
}

test('a reserve added after a void, ABX, a ranking and a close all verify', async () => {
  const conditions = ['base', 'tuned', 'half'];
  const compared = { baseline: 'base', candidate: 'tuned' };
  const blocks = [
    { name: 'X', role: 'gate', method: 'abx', ...compared, sentinels: 6 },
    { name: 'R', method: 'ranking', conditions },
    { name: 'B', role: 'descriptive', ...compared },
  ];
  const { study, invites } = await sealStudy(
    store,
    writeStudy({ rows: grid(conditions, 6), settings: { blocks } }),
  );
  await sit(store, invites[0].path, ear({ biasedIn: [1] }));
  const reserve = writeClips({ rows: grid(['base', 'tuned'], 6, [2], { use: 'reserve' }) });
  await amendStudy(store, study, { reserve });
  await sit(store, invites[0].path, ear(), 12 + 18 + 2);
  await closeStudy(store, study, { reason: 'Enough' });
  expect((await verified(study)).sentence).toMatch(/told tuned from base in 6 of 6 .*chosen afterwards/);
  const { blocks: results } = (await studyResults(store, study)).report.listeners[0];
  expect(results.map(({ status }) => status)).toEqual(['void', 'complete', 'complete', 'partial']);
  expect(results[2].ranking.map(({ condition }) => condition)).toEqual(['half', 'tuned', 'base']);
});

test('a dealt panel with a refilled seat verifies', async () => {
  const file = smallStudy({ block: { sentinels: 6 }, settings: { panel: { size: 5, promptsEach: 6 } } });
  const { study, invites } = await sealStudy(store, file);
  await sit(store, invites[0].path, ear({ biasedIn: [1] }));
  for (const { path, excluded } of (await studyStatus(store, study)).listeners)
    if (!excluded) await sit(store, path);
  expect((await verified(study)).sentence).toMatch(
    /a panel of 5 listeners .* 30 of 30 .*1 more was excluded/,
  );
});

test('nothing is exported or shown under embargo, until the study is unsealed', async () => {
  const { study, invites } = await sealStudy(store, smallStudy());
  await sit(store, invites[0].path);
  const out = join(scratch(), 'results');
  await expect(exportStudy(store, study, out)).rejects.toThrow('embargo');
  await expect(studyResults(store, study)).rejects.toThrow('embargo');
  expect(existsSync(out)).toBe(false);
  await unsealStudy(store, study);
  expect((await studyResults(store, study)).trials).toHaveLength(8);
});

test('the zip holds the same files as the folder', async () => {
  const { out } = await exportStudy(store, sealed.study, scratch());
  const zipped = unzipSync(await exportZip(store, sealed.study));
  expect(Object.keys(zipped).sort()).toEqual(names);
  for (const name of names) expect(readFileSync(join(out, name)).equals(zipped[name]), name).toBe(true);
});

test('an export may be repeated, and leaves other files alone', async () => {
  const out = scratch();
  writeFileSync(join(out, 'notes.txt'), 'Mine');
  await exportStudy(store, sealed.study, out);
  await exportStudy(store, sealed.study, out);
  expect(readdirSync(out).sort()).toEqual([...names, 'notes.txt'].sort());
});

test.each([
  ["the user's own report.md", (out) => writeFileSync(join(out, 'report.md'), 'Mine')],
  ['a folder named trials.csv', (out) => mkdirSync(join(out, 'trials.csv'))],
  [
    "another study's export",
    (out) => cpSync(join(import.meta.dirname, 'golden/format-1'), out, { recursive: true }),
  ],
  [
    'an export that the user has edited',
    async (out) => (
      await exportStudy(store, sealed.study, out),
      writeFileSync(join(out, 'report.md'), 'Mine')
    ),
  ],
])('an export replaces nothing where it meets %s', async (_, prepare) => {
  const out = scratch();
  await prepare(out);
  const contents = () =>
    readdirSync(out, { withFileTypes: true }).map((file) => [
      file.name,
      file.isFile() && readFileSync(join(out, file.name), 'utf8'),
    ]);
  const before = contents();
  await expect(exportStudy(store, sealed.study, out)).rejects.toThrow('already there');
  expect(contents()).toEqual(before);
});

test('a file where a folder is wanted is refused by both commands', async () => {
  const file = join(scratch(), 'export.zip');
  writeFileSync(file, 'PK');
  await expect(exportStudy(store, sealed.study, file)).rejects.toThrow('could not be written');
  expect((await earwitness(['verify', file], place)).stderr).toContain('unzip');
});
