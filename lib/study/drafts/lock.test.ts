import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { scratch } from '../../../test/support/studies.ts';
import { createDraft } from './folder.ts';
import { withLock } from './lock.ts';

const hourMs = 3_600_000;
const steps = [
  ['back', -hourMs],
  ['forward', hourMs],
] as const;
const stepClock = (ms) =>
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + ms, shouldAdvanceTime: true });
afterEach(() => vi.useRealTimers());

async function abandoned() {
  const draft = await createDraft({ dir: scratch() }, 'study');
  mkdirSync(join(draft.dir, '.lock'));
  return draft;
}

test('a lock that was touched a moment ago is respected', async () => {
  await expect(withLock(await abandoned(), async () => 'ran')).rejects.toMatchObject({ kind: 'conflict' });
});

test.each(steps)("a stopped server's lock keeps nobody out once the clock has stepped %s", async (_, ms) => {
  const draft = await abandoned();
  stepClock(ms);
  expect(await withLock(draft, async () => 'ran')).toBe('ran');
});

test.each(steps)('a held lock stays held while the clock steps %s', async (_, ms) => {
  const draft = await createDraft({ dir: scratch() }, 'study');
  await withLock(draft, async () => {
    stepClock(ms);
    await expect(withLock(draft, async () => 'ran')).rejects.toMatchObject({ kind: 'conflict' });
  });
  expect(await withLock(draft, async () => 'ran')).toBe('ran');
});
