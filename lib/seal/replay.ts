import { requireThat } from '../protocol/listener-state.ts';
import {
  applyStudyEvent,
  checkStudyEvent,
  hasBegun,
  sealedState,
  type StudyState,
} from '../protocol/study-state.ts';
import { fingerprintOf } from './hash.ts';
import { rosterOf, type ListenerRecord, type RecordHead, type RosterEntry } from './record.ts';
import { placeOf, replayListener, within, type ReplayedListener, type Timeline } from './replay-listener.ts';

/** A record folded to its end. */
export interface Replay {
  fingerprint: string;
  study: StudyState;
  /** In the roster's order. */
  listeners: ReplayedListener[];
  /** For each amendment, what had happened before it was filed. */
  beforeAmendment: { begun: boolean; voidBlocks: number[] }[];
  /** The head of the study's own chain. */
  head: string;
}

/**
 * Folds a record through the protocol's reducers, and refuses, naming the event, any order that they do not allow.
 * It takes the listeners one at a time, so that the whole record is never in memory.
 */
export class Replayer {
  /** The clips, reserves and ending that the study's events lead to, before `finish` has judged those events. */
  readonly study: StudyState;
  readonly #record: RecordHead;
  readonly #roster: RosterEntry[];
  readonly #timeline: Timeline;
  readonly #listeners: ReplayedListener[] = [];

  constructor(record: RecordHead) {
    const fingerprint = fingerprintOf(record.seal);
    let study = sealedState(record.seal);
    const moments = new Map([[fingerprint, { after: 0, study }]]);
    for (const [i, { event, at, hash }] of record.events.entries()) {
      // No other event bears on what a listener may do.
      if (['amended', 'closed', 'unsealed'].includes(event.type)) study = applyStudyEvent(study, event, at);
      moments.set(hash, { after: i + 1, study });
    }
    this.study = study;
    this.#record = record;
    this.#roster = rosterOf(record);
    this.#timeline = { fingerprint, moments, keys: new Map() };
  }

  /** Takes the next listener in the roster's order. */
  add(record: ListenerRecord): ReplayedListener {
    const entry = this.#roster[this.#listeners.length];
    within('study events', () => requireThat(entry, 'There are more chains than listeners.'));
    const listener = replayListener(this.#timeline, entry, record);
    this.#listeners.push(listener);
    return listener;
  }

  /** Judges each of the study's own events by where the listeners stood when it came. */
  finish(): Replay {
    const listeners = this.#listeners;
    const absent = this.#roster[listeners.length];
    if (absent) within(placeOf(absent.enrolment), () => requireThat(false, 'Their chain is missing.'));

    const { fingerprint } = this.#timeline;
    const study = sealedState(this.#record.seal);
    const fold: Replay = { fingerprint, study, listeners, beforeAmendment: [], head: fingerprint };
    for (const [i, { event, at, hash }] of this.#record.events.entries()) {
      const seated = listeners.flatMap(
        ({ standings }) => standings.findLast(({ after }) => after <= i) ?? [],
      );
      const states = seated.map(({ state }) => state);
      within(`study event ${i + 1}`, () => {
        checkStudyEvent(fold.study, states, event);
        requireThat(
          event.type === 'seat-refilled' || `${event.heads}` === `${seated.map(({ head }) => head)}`,
          "The listeners' heads that it records are not the heads of their chains at that point.",
        );
      });
      if (event.type === 'amended') {
        const voided = states.flatMap(({ sittings }) => sittings.filter(({ checks }) => checks?.void));
        fold.beforeAmendment.push({ begun: hasBegun(states), voidBlocks: voided.map(({ block }) => block) });
      }
      fold.study = applyStudyEvent(fold.study, event, at);
      fold.head = hash;
    }
    within('study events', () =>
      requireThat(fold.study.unsealed, 'They do not end in an unsealing, so there is no report.'),
    );
    return fold;
  }
}
