import { setImmediate } from 'node:timers/promises';
import { isOpened } from '../protocol/early-checks.ts';
import type { ListenerEvent } from '../protocol/events.ts';
import { requireThat, trialCount } from '../protocol/listener-state.ts';
import type { StudyState } from '../protocol/study-state.ts';
import { Refusal } from '../refusal.ts';
import type { ListenerRecord, RecordHead } from '../seal/record.ts';
import { Replayer, type Replay } from '../seal/replay.ts';
import { eventsOf } from '../store/events.ts';
import type { ListenerRow } from '../store/listeners.ts';
import type { Store } from '../store/store.ts';
import { trialsBetween } from '../store/trials.ts';
import { deliverClip, type WavStream } from './deliver.ts';
import { openAnswer, openKey } from './keys.ts';
import { findStudy, loadStudy, stateAt, studyEvents } from './load.ts';

function requireUnsealed(state: StudyState): void {
  requireThat(
    state.unsealed,
    'This study is under embargo: it has not been unsealed.',
    'Unseal it once every sitting is complete.',
  );
}

async function listenerRecord({ db, vault }: Store, { id, cursor }: ListenerRow): Promise<ListenerRecord> {
  const events = await eventsOf<ListenerEvent>(db, id, cursor.head.seq);
  const trials = await trialsBetween(db, id, 0, trialCount(cursor.state));
  const answers = new Map(
    events.flatMap(({ entry: { event }, answer }) =>
      event.type === 'answered' ? [[event.trial, answer!] as const] : [],
    ),
  );
  const opened = cursor.state.sittings.flatMap((sitting) =>
    trials.slice(sitting.first, sitting.first + sitting.answered).flatMap((trial) => {
      const key = openKey(vault, trial);
      if (!isOpened(sitting, !!cursor.state.excluded, key.kind)) return [];
      return { trial: trial.position, key, answer: openAnswer(vault, trial, answers.get(trial.position)!) };
    }),
  );
  return {
    events: events.map(({ entry }) => entry),
    commitments: trials.map((trial) => trial.commitment),
    opened: opened.sort((a, b) => a.trial - b.trial),
  };
}

/** A record whose listeners are read from the store as they are asked for, once. */
export interface OpenRecord extends RecordHead {
  listeners: AsyncIterable<ListenerRecord>;
}

/** Opens an unsealed study. This is the only place where answers meet their keys in the clear. */
export async function openRecord(store: Store, id: string): Promise<OpenRecord> {
  const row = await findStudy(store, id);
  requireUnsealed(await stateAt(store.db, row));
  const { state, listeners } = await loadStudy(store.db, row.id);
  async function* records() {
    for (const listener of listeners) {
      yield await listenerRecord(store, listener);
      // SQLite's queries never wait, so otherwise no request or signal would be heard until the last listener.
      await setImmediate();
    }
  }
  return { format: 1, seal: state.seal, events: await studyEvents(store.db, row), listeners: records() };
}

export async function replayStudy(store: Store, id: string): Promise<Replay> {
  const record = await openRecord(store, id);
  const replayer = new Replayer(record);
  for await (const listener of record.listeners) replayer.add(listener);
  return replayer.finish();
}

/** A clip by its index, for replay after unsealing. */
export async function unsealedClip(store: Store, id: string, index: number): Promise<WavStream> {
  const state = await stateAt(store.db, await findStudy(store, id));
  requireUnsealed(state);
  if (!state.clips[index]) throw new Refusal('not-found', { cause: 'This study has no such clip.' });
  return deliverClip(store, state, index);
}
