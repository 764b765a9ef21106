import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { ear } from '../../test/support/ear.ts';
import { passOf, sit } from '../../test/support/in-process.ts';
import { newPlace, storeAt } from '../../test/support/place.ts';
import { grid, smallStudy } from '../../test/support/studies.ts';
import { closeStudy } from './close.ts';
import { takeSeat, viewOpenLink } from './listen/join.ts';
import { answerConsent, startSitting } from './listen/sitting.ts';
import { listenerView } from './listen/view.ts';
import { sealStudy } from './seal.ts';
import { studyStatus } from './status.ts';
import { unsealStudy } from './unseal.ts';
import { buildReport, studyRecord } from '../../test/support/whole.ts';

let store;
beforeAll(async () => (store = await storeAt(await newPlace())));
afterAll(() => store.close());
afterEach(() => vi.useRealTimers());

const urls = { completionUrl: 'https://example.org/done', screenOutUrl: 'https://example.org/out' };

async function sealPanel(panel = {}, recipe = {}) {
  const sealed = await sealStudy(
    store,
    smallStudy({ ...recipe, settings: { panel: { size: 5, ...urls, ...panel } } }),
  );
  const token = sealed.openLink.split('/').at(-1);
  const join = (PROLIFIC_PID?, held = []) => takeSeat(store, token, held, { PROLIFIC_PID });
  return {
    ...sealed,
    join,
    look: async (held = [], id?) => (await viewOpenLink(store, token, held, id)).state,
  };
}

test('an open link hands out each seat once, and gives a returning listener their own', async () => {
  const { invites, join, look } = await sealPanel();
  expect(await look()).toBe('open');
  const tries = await Promise.allSettled(Array.from({ length: 12 }, (_, i) => join(`person${i}`)));
  const seated = tries.flatMap((each, i) =>
    each.status === 'fulfilled' ? [[`person${i}`, each.value]] : [],
  );
  expect(new Set(seated.map(([, pass]) => pass.invitation)).size).toBe(5);
  expect(await look()).toBe('full');

  const [person, pass] = seated[2];
  expect(await join(person)).toEqual(pass);
  expect(await join(undefined, [pass.invitation])).toEqual(pass);
  expect(await look([pass.invitation])).toBe('returning');
  await expect(join('someone-else', [pass.invitation])).rejects.toThrow('Every seat');
  expect(await passOf(store, invites[0].path)).toBeNull();
});

test('an open link takes the last free seat, so the first invitations still work', async () => {
  const { invites, join } = await sealPanel();
  await join('one');
  await join('two');
  const passes = await Promise.all(invites.map(({ path }) => passOf(store, path)));
  expect(passes.map(Boolean)).toEqual([true, true, true, false, false]);
});

test('an open link welcomes back only someone who would get their seat back', async () => {
  const { join, look } = await sealPanel();
  const held = [(await join('one')).invitation];
  expect([await look(held, 'one'), await look(held, 'two'), await look([], 'one')]).toEqual([
    'returning',
    'open',
    'open',
  ]);
});

test('only a listener who came with an outside id ends as a recruited one', async () => {
  const { study, join } = await sealPanel();
  const passes = [await join('one'), await join()];
  await closeStudy(store, study, { reason: 'Ended.' });
  expect(await Promise.all(passes.map((pass) => listenerView(store, pass)))).toMatchObject([
    { ending: 'closed', recruited: true },
    { ending: 'closed', recruited: undefined },
  ]);
});

test('void, trapped, declining and idle listeners free their seats, and only the finished are scored', async () => {
  const traps = grid(['broken', 'clean'], 1, [5], { use: 'trap' });
  const { study, join } = await sealPanel(
    { consent: 'I agree.', promptsEach: 4, traps: { right: 'clean', wrong: 'broken' } },
    { rows: [...grid(['base', 'tuned'], 8), ...traps], block: { sentinels: 6 } },
  );
  const listen = async (person, taste, limit?) => {
    const pass = await join(person);
    await expect(startSitting(store, pass)).rejects.toThrow('consent');
    await answerConsent(store, pass, true);
    return sit(store, pass.invitation, ear(taste), limit);
  };

  expect(await listen('outside-void', { biasedIn: [1] })).toMatchObject({
    ending: 'finished',
    exitUrl: urls.completionUrl,
  });
  expect(await listen('outside-trapped', { wins: [0] })).toMatchObject({
    ending: 'screened-out',
    exitUrl: urls.screenOutUrl,
  });
  expect(await answerConsent(store, await join('outside-declined'), false)).toMatchObject({
    ending: 'declined',
  });
  await listen('outside-idle', {}, 3);
  for (const person of ['a', 'b', 'c', 'd']) await listen(`outside-${person}`, {});
  await expect(join('outside-e')).rejects.toThrow('Every seat');
  await expect(unsealStudy(store, study)).rejects.toThrow('embargo');

  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 25 * 3600_000 });
  await listen('outside-e', {});
  expect(await listenerView(store, await join('outside-idle'))).toMatchObject({
    state: 'done',
    ending: 'idle',
    recruited: true,
  });

  const { listeners, phase } = await studyStatus(store, study);
  expect(phase).toBe('complete');
  expect(listeners.flatMap(({ excluded }) => excluded ?? [])).toEqual(['void', 'traps', 'declined', 'idle']);
  await unsealStudy(store, study);
  const record = await studyRecord(store, study);
  expect(JSON.stringify(record)).not.toContain('outside-');
  const pairsOpened = record.listeners.map(
    ({ opened }) => opened.filter(({ key }) => key.kind === 'pair').length,
  );
  expect(pairsOpened).toEqual([4, 4, 4, 4, 0, 0, 0, 0, 4]);
  expect(buildReport(record).panel).toMatchObject({ verdict: 'clears', mean: 1, t: null, p: 2 ** -5 });
});
