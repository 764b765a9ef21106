import { join } from 'node:path';
import type { ListenerEvent } from '../lib/protocol/events.ts';
import { applyListenerEvent, trialCount } from '../lib/protocol/listener-state.ts';
import type { Answer } from '../lib/protocol/trial.ts';
import { commitToAnswer, link } from '../lib/seal/hash.ts';
import { saveCursor } from '../lib/store/listeners.ts';
import { openStoreAt } from '../lib/store/store.ts';
import { trialsBetween } from '../lib/store/trials.ts';
import { chance, now } from '../lib/study/chance.ts';
import { lockAnswer } from '../lib/study/keys.ts';
import { changeStudy } from '../lib/study/load.ts';
import { sealDesign } from '../lib/study/seal.ts';
import { designOf } from '../test/support/rehearsal.ts';
import { grid } from '../test/support/studies.ts';
import { earwitnessWithMemory, peakMbOf, timeProcess, type Bench, type Row } from './harness.ts';

const [prompts, seeds] = [250, [1, 2]];
const trialsEach = prompts * seeds.length;

/** A finished panel in a real store. Its answers go in a listener at a time, as one request each would take minutes. */
async function finishedPanel(dir: string, answers: number): Promise<string> {
  const rows = grid(['base', 'tuned'], prompts, seeds).map((row, i) => ({
    ...row,
    genre: `genre ${(i >> 1) % 5}`,
  }));
  const blocks = [{ name: 'A', role: 'gate', baseline: 'base', candidate: 'tuned' }];
  const store = await openStoreAt({ dir });
  const { study } = await sealDesign(
    store,
    designOf(rows, { panel: { size: answers / trialsEach }, blocks }),
  );
  await changeStudy(store, study, async (db, { row, state, listeners }) => {
    for (const listener of listeners) {
      const { id, cursor } = listener;
      const chained = (event: ListenerEvent) => {
        const entry = link(cursor.head, now(), event, row.head);
        cursor.state = applyListenerEvent(state, cursor.state, event);
        cursor.head = { seq: entry.seq, hash: entry.hash };
        return { chain: id, seq: entry.seq, entry: JSON.stringify(entry) };
      };
      const started = chained({ type: 'sitting-started' });
      const answered = (await trialsBetween(db, id, 0, trialCount(cursor.state))).map((stored, trial) => {
        const answer: Answer = {
          choice: chance.below(2) ? 1 : 2,
          listenedMs: [5200, 6100],
          salt: chance.token(),
        };
        const checks =
          trial === trialsEach - 1 ? { void: false, controlOutside: false, trapsFailed: false } : undefined;
        const event = chained({ type: 'answered', trial, commitment: commitToAnswer(answer), checks });
        return { ...event, trial, answer: lockAnswer(store.vault, stored, answer) };
      });
      await db.event.createMany({ data: [started, ...answered] });
      await saveCursor(db, listener);
    }
  });
  await store.close();
  return study;
}

interface Cost {
  seconds: number;
  peakMb: number;
}

const commands = ['unseal', 'export', 'verify'] as const;

async function measure(scratch: string, answers: number): Promise<Record<(typeof commands)[number], Cost>> {
  const [data, out] = ['data', 'out'].map((name) => join(scratch, `${name}-${answers}`));
  const study = await finishedPanel(data, answers);
  const cost = async (...args: string[]): Promise<Cost> => {
    const timing = await timeProcess([...earwitnessWithMemory, ...args, '--data', data], {
      env: { DATABASE_URL: '', EARWITNESS_SECRET: '' },
    });
    return { seconds: timing.wallSeconds, peakMb: peakMbOf(timing) };
  };
  return {
    unseal: await cost('unseal', study),
    export: await cost('export', study, '--out', out),
    verify: await cost('verify', out),
  };
}

export const run: Bench = async (scratch) => {
  const [small, large] = [await measure(scratch, 10_000), await measure(scratch, 100_000)];
  const against = (figure: number) => ({ name: '10,000 answers', figure });
  return [
    {
      name: 'Unseal and export 100,000 answers',
      unit: 's',
      figure: large.unseal.seconds + large.export.seconds,
      baseline: against(small.unseal.seconds + small.export.seconds),
      target: { atMostTimes: 12 },
      note: `Panels of 200 and 20, with ${trialsEach} trials each; whole commands`,
    },
    {
      name: 'Verify 100,000 answers',
      unit: 's',
      figure: large.verify.seconds,
      baseline: against(small.verify.seconds),
    },
    ...commands.map((command): Row => ({
      name: `${command}, 100,000 answers: peak memory`,
      unit: 'MB',
      figure: large[command].peakMb,
      baseline: against(small[command].peakMb),
    })),
  ];
};
