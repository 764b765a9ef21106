import 'server-only';
import { headers } from 'next/headers';
import { markHeader, roomPath, type Arrival } from '../protocol/view.ts';
import { isRefusal } from '../refusal.ts';
import { markOf } from '../study/invitations.ts';
import { passFor, takeSeat, viewOpenLink, type OpenLinkView, type OutsideIds } from '../study/listen/join.ts';
import { noInvitation, type Pass } from '../study/listen/seat.ts';
import { listenerView } from '../study/listen/view.ts';
import type { Store } from '../study/open.ts';
import { heldInvitations, heldPass, keepPass } from './passes.ts';
import { appStore } from './store.ts';

export { answerTrial } from '../study/listen/answer.ts';
export { presentClip } from '../study/listen/clip.ts';
export { answerConsent, startSitting } from '../study/listen/sitting.ts';
export { listenerView };

/** The first two arguments of a listener's use case, for the tab that asks. */
export async function requireListener(): Promise<[Store, Pass]> {
  const pass = await heldPass((await headers()).get(markHeader));
  if (!pass) throw noInvitation();
  return [await appStore(), pass];
}

/** `mark` is the one in the room's address, if any. */
export async function arrive(mark?: string): Promise<Arrival> {
  const pass = await heldPass(mark);
  if (!pass) return { view: null, mark };
  const view = await listenerView(await appStore(), pass).catch((error: unknown) => {
    if (isRefusal(error) && error.kind === 'unauthorised') return null;
    throw error;
  });
  return { view, mark: markOf(pass.invitation) };
}

/** Returns the path of the listener's room, or null if there is no such invitation. */
export async function acceptInvitation(invitation: string): Promise<string | null> {
  const pass = await passFor(await appStore(), invitation);
  return pass && roomPath(await keepPass(pass));
}

export async function openLinkView(token: string, outsideId?: string): Promise<OpenLinkView | null> {
  const held = await heldInvitations();
  return viewOpenLink(await appStore(), token, held, outsideId);
}

/** Returns the path of the listener's room. */
export async function joinPanel(token: string, ids: OutsideIds): Promise<string> {
  const held = await heldInvitations();
  return roomPath(await keepPass(await takeSeat(await appStore(), token, held, ids), true));
}
