import { stringify } from 'csv-stringify/sync';
import { escapingFormulas } from '../../protocol/formulas.ts';
import type { Exclusion } from '../../protocol/listener-state.ts';
import type { ListenerStatus, StudyStatus } from '../../study/status.ts';

const exclusions = {
  void: 'Finished, but void',
  traps: 'Failed the traps',
  headphones: 'Failed the headphone check',
  declined: 'Declined',
  idle: 'Went idle',
} as const satisfies Record<Exclusion, string>;

export type Standing =
  | (typeof exclusions)[Exclusion]
  | 'Free seat'
  | 'Not started'
  | 'Under way'
  | 'Waiting for reserve'
  | 'Finished'
  | 'Unfinished';

/** Where a listener stands, in the console's words. */
export function standingOf(
  { phase, panel }: StudyStatus,
  { excluded, stage, joined }: ListenerStatus,
): Standing {
  if (excluded) return exclusions[excluded];
  if (stage === 'done') return 'Finished';
  if (!joined) return panel ? 'Free seat' : 'Not started';
  if (phase !== 'listening') return 'Unfinished';
  return stage === 'waiting' ? 'Waiting for reserve' : 'Under way';
}

/** A void listener did all that was asked, and was thanked as having finished. */
export function hasFinished({ stage, excluded }: ListenerStatus): boolean {
  return stage === 'done' && (!excluded || excluded === 'void');
}

const outsideIds = ['PROLIFIC_PID', 'STUDY_ID', 'SESSION_ID'];

/** Everyone who took a seat, for payment. */
export function paymentCsv(study: StudyStatus): string {
  const rows = study.listeners
    .filter(({ joined }) => joined)
    .map((listener) => [
      listener.listener,
      hasFinished(listener) ? 'yes' : 'no',
      standingOf(study, listener),
      listener.lastActiveAt,
      ...outsideIds.map((name) => listener.outsideIds?.[name]),
    ]);
  const header = ['listener', 'finished', 'standing', 'last_active', ...outsideIds];
  return stringify([header, ...rows], escapingFormulas);
}
