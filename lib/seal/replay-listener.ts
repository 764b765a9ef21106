import type { Enrolment } from '../protocol/design.ts';
import {
  applyListenerEvent,
  enrol,
  requireThat,
  type ListenerState,
  type Sitting,
} from '../protocol/listener-state.ts';
import type { StudyState } from '../protocol/study-state.ts';
import type { Answer, TrialKey } from '../protocol/trial.ts';
import { isRefusal, Refusal } from '../refusal.ts';
import { genesis } from './hash.ts';
import type { ListenerRecord, RosterEntry } from './record.ts';

/** The study after some number of its own events. */
export interface Moment {
  after: number;
  study: StudyState;
}

/** Where a listener stood, at the latest, while the study had `after` events. */
export interface Standing {
  after: number;
  state: ListenerState;
  head: string;
}

export interface OpenedTrial {
  trial: number;
  key: TrialKey;
  answer: Omit<Answer, 'salt'>;
}

/** What a report needs of one listener: no event, commitment or salt, which are most of a record. */
export interface ReplayedListener extends Omit<Standing, 'after'> {
  enrolment: Enrolment;
  /** One for each moment in which they acted, in order. */
  standings: Standing[];
  opened: OpenedTrial[];
  /** By trial. */
  answeredAt: string[];
}

/** A study's moments, by the head that its chain had then. The first is its sealing. */
export interface Timeline {
  fingerprint: string;
  moments: Map<string, Moment>;
  /** Trials that differ only in their salts share one key here. */
  keys: Map<string, TrialKey>;
}

/** Folds one listener's chain, each event against the moment that it cites. */
export function replayListener(
  { fingerprint, moments, keys }: Timeline,
  { enrolment, after }: RosterEntry,
  { events, opened }: ListenerRecord,
): ReplayedListener {
  const state = enrol(moments.get(fingerprint)!.study, enrolment);
  let last: Standing = { after, state, head: genesis(fingerprint, enrolment.name).hash };
  const standings = new Map([[after, last]]);
  const answeredAt: string[] = [];
  for (const [i, { at, cites, event, hash }] of events.entries()) {
    within(`${placeOf(enrolment)}, event ${i + 1}`, () => {
      const moment = moments.get(cites!);
      requireThat(
        moment && moment.after >= last.after,
        "It cites no head that the study's chain had at that point.",
      );
      last = { after: moment.after, state: applyListenerEvent(moment.study, last.state, event), head: hash };
    });
    standings.set(last.after, last);
    if (event.type === 'answered') answeredAt[event.trial] = at;
  }
  return {
    enrolment,
    state: last.state,
    head: last.head,
    standings: [...standings.values()],
    opened: opened.map(({ trial, key, answer: { choice, listenedMs, note } }) => {
      const name = `${key.kind} ${key.pair} ${key.candidate} ${key.x}`;
      if (!keys.has(name)) keys.set(name, { ...key, salt: '' });
      return { trial, key: keys.get(name)!, answer: { choice, listenedMs, note } };
    }),
    answeredAt,
  };
}

export function placeOf({ name }: Enrolment): string {
  return `listener "${name}"`;
}

/** The trials of one sitting that the record opens. */
export function openedIn({ opened }: ReplayedListener, { first, trials }: Sitting): OpenedTrial[] {
  return opened.filter(({ trial }) => trial >= first && trial < first + trials);
}

/** Places a step's refusal in the record. */
export function within(where: string, step: () => void): void {
  try {
    step();
  } catch (error) {
    if (!isRefusal(error)) throw error;
    throw new Refusal('invalid', { where, cause: error.problems[0].cause });
  }
}
