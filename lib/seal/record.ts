import type { Enrolment, Seal } from '../protocol/design.ts';
import type { Chained, ListenerEvent, StudyEvent } from '../protocol/events.ts';
import type { Answer, TrialKey } from '../protocol/trial.ts';

/** All of a record but its listeners. */
export interface RecordHead {
  /** The version of the export format. */
  format: 1;
  seal: Seal;
  events: Chained<StudyEvent>[];
}

/** An unsealed study: the report is computed from this alone, and `verify` needs nothing else. */
export interface StudyRecord extends RecordHead {
  /** In the roster's order. They may be read afresh each time that they are gone through. */
  listeners: Iterable<ListenerRecord>;
}

export interface ListenerRecord {
  events: Chained<ListenerEvent>[];
  /** One for each trial, by its index: the enrolled trials, then each rerun's. */
  commitments: string[];
  /** The trials that `isOpened` allows, in the order of their indices. */
  opened: { trial: number; key: TrialKey; answer: Answer }[];
}

export interface RosterEntry {
  enrolment: Enrolment;
  /** The number of the study's events by which they had their seat. */
  after: number;
}

/** The sealed listeners, then those who refilled a seat. */
export function rosterOf({ seal, events }: RecordHead): RosterEntry[] {
  return [
    ...seal.listeners.map((enrolment) => ({ enrolment, after: 0 })),
    ...events.flatMap(({ event }, i) =>
      event.type === 'seat-refilled' ? { enrolment: event.listener, after: i + 1 } : [],
    ),
  ];
}
