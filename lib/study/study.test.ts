import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { ear } from '../../test/support/ear.ts';
import { clipOf, passOf, sit } from '../../test/support/in-process.ts';
import { newPlace, storeAt } from '../../test/support/place.ts';
import {
  conditionOf,
  grid,
  houseConditions,
  houseStudy,
  smallStudy,
  writeClips,
} from '../../test/support/studies.ts';
import { amendStudy } from './amend.ts';
import { closeStudy } from './close.ts';
import { replaceInvitation } from './invitations.ts';
import { answerTrial } from './listen/answer.ts';
import { presentClip } from './listen/clip.ts';
import { startSitting } from './listen/sitting.ts';
import { listenerView } from './listen/view.ts';
import { sealStudy } from './seal.ts';
import { studyStatus } from './status.ts';
import { unsealStudy } from './unseal.ts';
import { buildReport, studyRecord } from '../../test/support/whole.ts';

let store;
beforeAll(async () => (store = await storeAt(await newPlace())));
afterAll(() => store.close());
afterEach(() => vi.useRealTimers());

async function seal(file) {
  const sealed = await sealStudy(store, file);
  return { ...sealed, path: sealed.invites[0].path, pass: await passOf(store, sealed.invites[0].path) };
}

async function unseal(study) {
  await unsealStudy(store, study);
  return buildReport(await studyRecord(store, study));
}

const outcomes = (report) => report.listeners[0].blocks.map(({ name, status, wins }) => [name, status, wins]);

test('a void block with no reserve waits, and runs on the reserve that an amendment brings', async () => {
  const { study, path } = await seal(houseStudy({ reserve: false }));
  const listener = ear({ wins: [6, 24, 10, 12], biasedIn: [2] });
  expect((await sit(store, path, listener)).state).toBe('waiting');
  await expect(unsealStudy(store, study)).rejects.toThrow('embargo');

  const rows = grid(['base', 'adapter-1.0'], 12, [3], { use: 'reserve' });
  await amendStudy(store, study, { reserve: writeClips({ rows, conditions: houseConditions }) });
  expect(await sit(store, path, listener, 0)).toMatchObject({
    state: 'ready',
    sitting: 3,
    sittings: 4,
    total: 24,
    repeat: true,
  });
  await sit(store, path, listener);

  const report = await unseal(study);
  expect(outcomes(report)).toEqual([
    ['T', 'complete', 6],
    ['A', 'void', undefined],
    ['A', 'complete', 10],
    ['B', 'complete', 12],
  ]);
  expect(report.verdict).toBe('clears');
});

test('a second void ends the study as inconclusive, with no close and no later block', async () => {
  const { study, path } = await seal(houseStudy());
  expect(await sit(store, path, ear({ biasedIn: [2, 3] }))).toMatchObject({
    state: 'done',
    ending: 'finished',
  });
  const [control] = (await studyStatus(store, study)).listeners[0].sittings;
  expect(control.controlOutside).toBe(true);

  const report = await unseal(study);
  expect(outcomes(report).map(([, status]) => status)).toEqual(['complete', 'void', 'void', 'not-started']);
  expect(report.verdict).toBe('inconclusive');
  const [{ opened }] = (await studyRecord(store, study)).listeners;
  expect(opened.filter(({ trial }) => trial >= 12).map(({ key }) => key.kind)).toEqual(
    Array(24).fill('sentinel'),
  );
});

test('closing ends the listening, scores complete blocks and opens nothing of a partial one', async () => {
  const { study, path, pass } = await seal(houseStudy());
  const listener = ear({ wins: [5] });
  let pairs = 0;
  const counting = (clips, sitting) => {
    pairs += Number(sitting === 2 && conditionOf(clips[0]) !== conditionOf(clips[1]));
    return listener(clips, sitting);
  };
  const view = await sit(store, path, counting, 42);
  await closeStudy(store, study, { reason: 'Out of time' });

  await expect(
    answerTrial(store, pass, { trial: view.trial, choice: 1, listenedMs: [0, 0] }),
  ).rejects.toThrow('closed');
  await expect(clipOf(store, pass, view.clips[0])).rejects.toThrow('not part of');
  await expect(closeStudy(store, study, { reason: 'Again' })).rejects.toThrow('already closed');
  expect(await listenerView(store, pass)).toMatchObject({ state: 'done', ending: 'closed' });

  expect(outcomes(await unseal(study))).toEqual([
    ['T', 'complete', 5],
    ['A', 'partial', undefined],
    ['B', 'not-started', undefined],
  ]);
  expect((await unseal(study)).listeners[0].blocks[1].heard).toBe(pairs);
  expect((await studyRecord(store, study)).listeners[0].opened).toHaveLength(12);
  await expect(amendStudy(store, study, { note: 'Late' })).rejects.toThrow('unsealed');
});

test('the embargo holds until every named listener is done, and each gets a verdict of their own', async () => {
  const { study, invites } = await seal(smallStudy({ settings: { listeners: ['first', 'second'] } }));
  await sit(store, invites[0].path);
  await expect(unsealStudy(store, study)).rejects.toThrow('embargo');
  await sit(store, invites[1].path, ear({ wins: [6] }));
  await expect(studyRecord(store, study)).rejects.toThrow('embargo');
  expect((await unseal(study)).listeners.map(({ verdict }) => verdict)).toEqual(['clears', 'does-not-clear']);
});

test.each([
  [0.2, 200],
  ['full', 400],
  [undefined, 400],
])(
  'with minListenSeconds %s, each half-second clip must sound for %i ms, by both clocks',
  async (minListenSeconds, ms) => {
    const { pass } = await seal(smallStudy({ settings: { minListenSeconds } }));
    vi.useFakeTimers({ toFake: ['Date'] });
    const { trial } = await startSitting(store, pass);
    const answer = (listenedMs) => answerTrial(store, pass, { trial, choice: 1, listenedMs });

    vi.advanceTimersByTime(2 * ms - 1);
    await expect(answer([ms, ms])).rejects.toMatchObject({ kind: 'too-early' });
    vi.advanceTimersByTime(1);
    await expect(answer([9000, ms - 1])).rejects.toMatchObject({ kind: 'invalid' });
    expect(await answer([ms, ms])).toMatchObject({ position: 2 });
  },
);

test('practice pairs come before the first sitting only, and are never scored', async () => {
  const rows = [...grid(['base', 'tuned'], 8), ...grid(['base', 'tuned'], 2, [9], { use: 'practice' })];
  const { study, path, pass } = await seal(smallStudy({ rows }));
  const { practice, total } = await listenerView(store, pass);
  expect([practice.length, total]).toEqual([2, 8]);
  expect((await clipOf(store, pass, practice[1].clips[1])).length).toBeGreaterThan(16_000);

  await startSitting(store, pass);
  await expect(clipOf(store, pass, practice[1].clips[1])).rejects.toThrow('not part of');
  await expect(
    answerTrial(store, pass, { trial: practice[0].trial, choice: 1, listenedMs: [0, 0] }),
  ).rejects.toThrow('not the current');
  await sit(store, path);
  expect((await unseal(study)).listeners[0].blocks[0]).toMatchObject({ n: 8, wins: 8 });
});

test.skipIf(!existsSync('/proc/self/io'))(
  "both of a trial's clips are read from disk before either is sent",
  async () => {
    const { pass } = await seal(smallStudy({ prompts: 5, seconds: 10 }));
    const { clips } = await startSitting(store, pass);
    const bytesRead = () => Number(readFileSync('/proc/self/io', 'utf8').match(/rchar: (\d+)/)[1]);
    const before = bytesRead();
    await presentClip(store, pass, clips[0].split('/').at(-1));
    expect(bytesRead() - before).toBeGreaterThanOrEqual(2 * 320_000);
  },
);

test('a replaced invitation shuts out the old one and keeps the progress', async () => {
  const { study, path, pass } = await seal(smallStudy());
  await sit(store, path, ear(), 3);
  const replaced = await replaceInvitation(store, study, 'operator');
  await expect(listenerView(store, pass)).rejects.toMatchObject({ kind: 'unauthorised' });
  expect(await sit(store, replaced.path, ear(), 0)).toMatchObject({ position: 4 });
});

test('a report names the studies that shared its clips or that it replicates, and never changes afterwards', async () => {
  const study = (settings) => smallStudy({ rows: grid(['base', 'tuned'], 8, [77]), settings });
  const first = await seal(study({ sentence: '{listener} took {k} of {n}.' }));
  const packs = readdirSync(join(store.dir, 'clips'));
  await expect(seal(study({ replicates: first.fingerprint }))).rejects.toThrow('not unsealed yet');
  expect(readdirSync(join(store.dir, 'clips'))).toEqual(packs);
  await sit(store, first.path);
  const firstReport = await unseal(first.study);

  const second = await seal(study({ replicates: first.fingerprint }));
  expect(second.warnings.map(({ cause }) => cause).join()).toContain('used 16 of these clips');
  await sit(store, second.path, ear({ wins: [4] }));
  const report = await unseal(second.study);
  expect(report.sharedClips).toMatchObject([{ fingerprint: first.fingerprint, clips: 16 }]);
  expect([report.verdict, report.replicates.verdict]).toEqual(['does-not-clear', 'clears']);
  expect(firstReport.sentence).toContain('took');
  expect(report.replicates.sentence).toMatch(/Wilson interval.*threshold of/);
  expect(await unseal(first.study)).toEqual(firstReport);
});
