import { requireThat } from '../../protocol/listener-state.ts';
import { isComplete } from '../../protocol/study-state.ts';
import { Refusal } from '../../refusal.ts';
import { saveIdentity, type ListenerRow } from '../../store/listeners.ts';
import type { Store } from '../../store/store.ts';
import { studyBy, type StudyRow } from '../../store/studies.ts';
import { appendListenerEvent, statesOf } from '../append.ts';
import { chance, isToken } from '../chance.ts';
import { changeStudy, loadStudy, type Study } from '../load.ts';
import { freeIdleSeats, isIdle } from '../seats.ts';
import { findSeat, type Pass } from './seat.ts';

/** The parameters that Prolific adds to a study's address. */
export interface OutsideIds {
  PROLIFIC_PID?: string;
  STUDY_ID?: string;
  SESSION_ID?: string;
}

export interface OpenLinkView {
  state: 'open' | 'full' | 'ended' | 'returning';
}

/** Opening an invitation uses nothing up. */
export async function passFor(store: Store, invitation: string): Promise<Pass | null> {
  const seat = await findSeat(store.db, invitation);
  return seat && { study: seat.row.id, invitation };
}

async function linkedStudy(store: Store, token: string): Promise<StudyRow | null> {
  return isToken(token) ? studyBy(store.db, { openLink: token }) : null;
}

/** The seat that a visitor has taken before: by their outside id, else by the first of their browser's invitations that is this study's. */
function ownSeat({ listeners }: Study, held: string[], outsideId?: string): ListenerRow | undefined {
  const [byBrowser] = held.flatMap((each) => listeners.filter(({ invitation }) => invitation === each));
  if (!outsideId) return byBrowser;
  return (
    listeners.find((listener) => listener.outsideId === outsideId) ??
    (byBrowser?.outsideId ? undefined : byBrowser)
  );
}

/** What an open link would do if clicked. It takes no seat. */
export async function viewOpenLink(
  store: Store,
  token: string,
  held: string[],
  outsideId?: string,
): Promise<OpenLinkView | null> {
  const row = await linkedStudy(store, token);
  if (!row) return null;
  const study = await loadStudy(store.db, row.id);
  // An id alone is not looked up, or the page would tell anyone who has taken part.
  if (ownSeat(study, held) && ownSeat(study, held, outsideId)) return { state: 'returning' };
  if (study.state.closed || isComplete(study.state, statesOf(study))) return { state: 'ended' };
  const free = study.listeners.some(
    (listener) => !listener.cursor.state.joined || isIdle(study.state, listener),
  );
  return { state: free ? 'open' : 'full' };
}

/** Gives a returning listener their own seat, and anyone else the last free one: invitations are sent from the first. */
export async function takeSeat(store: Store, token: string, held: string[], ids: OutsideIds): Promise<Pass> {
  const row = await linkedStudy(store, token);
  if (!row) throw new Refusal('not-found', { cause: 'This link leads to no study.' });
  return changeStudy(store, row.id, async (db, study) => {
    let listener = ownSeat(study, held, ids.PROLIFIC_PID);
    if (!listener) {
      requireThat(!study.state.closed, 'This study has ended.');
      await freeIdleSeats(store, db, study);
      listener = study.listeners.findLast(({ cursor }) => !cursor.state.joined);
      requireThat(listener, 'Every seat in this study is taken.', 'Thank you for your interest.');
      // The seat's own invitation may be in other hands, and two people must never share a seat.
      listener.invitation = chance.token();
      await appendListenerEvent(db, { ...study, listener }, { type: 'joined' });
    }
    if (ids.PROLIFIC_PID && !listener.outsideId) {
      listener.outsideId = ids.PROLIFIC_PID;
      listener.outsideIds = JSON.stringify(ids);
    }
    await saveIdentity(db, listener);
    return { study: row.id, invitation: listener.invitation };
  });
}
