import 'server-only';
import { summarise, type Summary } from '../../protocol/summary.ts';
import type { Problem } from '../../refusal.ts';
import { missingReadings } from '../../report/checks.ts';
import { statesOf } from '../../study/append.ts';
import { closeStudy } from '../../study/close.ts';
import { listDrafts, type DraftSummary } from '../../study/drafts/list.ts';
import { replaceInvitation, replaceOpenLink } from '../../study/invitations.ts';
import { findStudy, loadStudy, stateAt } from '../../study/load.ts';
import {
  listStudies,
  studyStatus,
  type ListenerStatus,
  type StudyStatus,
  type StudySummary,
} from '../../study/status.ts';
import { unsealStudy } from '../../study/unseal.ts';
import { appStore } from '../store.ts';
import { hasFinished, paymentCsv, standingOf, type Standing } from './standing.ts';

export interface Overview {
  studies: StudySummary[];
  drafts: DraftSummary[];
}

export async function overview(): Promise<Overview> {
  const store = await appStore();
  return { studies: await listStudies(store), drafts: await listDrafts(store) };
}

export type ListenerLine = ListenerStatus & { standing: Standing };

/** A study's progress. It holds one page of listeners, so that asking again and again stays cheap for a large panel. */
export interface StudyProgress extends Omit<StudyStatus, 'listeners' | 'amendments'> {
  listeners: { shown: ListenerLine[]; page: number; size: number; found: number; all: number };
  standings: [Standing, number][];
  /** Of those who finished. */
  outsideIds: string[];
  amendments: { number: number; at: string; note?: string; adds: string[] }[];
  closedBecause?: string;
  missingReadings: Problem[];
}

const size = 25;

export async function studyProgress(id: string, query = '', wanted = 0): Promise<StudyProgress> {
  const store = await appStore();
  const status = await studyStatus(store, id);
  const study = await loadStudy(store.db, status.study);
  const { state } = study;
  const lines = status.listeners.map((listener) => ({ ...listener, standing: standingOf(status, listener) }));
  const found = lines.filter(({ listener, standing, outsideIds }) =>
    [listener, standing, outsideIds?.PROLIFIC_PID]
      .join(' ')
      .toLowerCase()
      .includes(query.trim().toLowerCase()),
  );
  const page = Math.max(0, Math.min(wanted, Math.ceil(found.length / size) - 1));
  const standings = new Map<Standing, number>();
  for (const { standing } of lines) standings.set(standing, (standings.get(standing) ?? 0) + 1);
  return {
    ...status,
    listeners: {
      shown: found.slice(page * size, (page + 1) * size),
      page,
      size,
      found: found.length,
      all: lines.length,
    },
    standings: [...standings],
    outsideIds: lines.filter(hasFinished).flatMap(({ outsideIds }) => outsideIds?.PROLIFIC_PID ?? []),
    amendments: state.amendments.map(({ number, at, note, reserve, readings = [], checks = [] }) => ({
      number,
      at,
      note,
      adds: [
        ...(reserve ? [`${reserve.clips.length} reserve clips`] : []),
        ...readings.map(({ metric }) => `readings of ${metric}`),
        ...checks.map(({ name, binding }) => `the ${binding ? 'binding' : 'descriptive'} check "${name}"`),
      ],
    })),
    closedBecause: state.closed?.reason,
    missingReadings:
      status.phase === 'complete' || status.phase === 'closed' ? missingReadings(state, statesOf(study)) : [],
  };
}

export async function sealedSummary(id: string): Promise<Summary> {
  const store = await appStore();
  const { seal } = await stateAt(store.db, await findStudy(store, id));
  return summarise(seal);
}

export async function paymentList(id: string): Promise<string> {
  return paymentCsv(await studyStatus(await appStore(), id));
}

export async function close(id: string, why: { reason: string; described?: string }): Promise<object> {
  return closeStudy(await appStore(), id, why);
}

export async function unseal(id: string, options: { withoutReadings: boolean }): Promise<object> {
  return unsealStudy(await appStore(), id, options);
}

/** A listener's invitation or, with none named, a panel's open link. */
export async function replaceLink(id: string, listener?: string): Promise<object> {
  const store = await appStore();
  return listener === undefined ? replaceOpenLink(store, id) : replaceInvitation(store, id, listener);
}
