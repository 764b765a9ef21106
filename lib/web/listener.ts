import 'server-only';
import { headers } from 'next/headers';
import { markHeader, type ListenerView } from '../protocol/view.ts';
import { isRefusal } from '../refusal.ts';
import { answerTrial, type AnswerRequest } from '../study/listen/answer.ts';
import { passFor, takeSeat, viewOpenLink, type OpenLinkView, type OutsideIds } from '../study/listen/join.ts';
import { ownerOf } from '../study/listen/owner.ts';
import { noInvitation, type Pass } from '../study/listen/seat.ts';
import { listenerView } from '../study/listen/view.ts';
import type { Store } from '../study/open.ts';
import { openSession } from './session.ts';
import { appStore } from './store.ts';

export { presentClip } from '../study/listen/clip.ts';
export { answerConsent, startSitting } from '../study/listen/sitting.ts';
export { listenerView };

/** The current pass comes first. Other studies' are kept for their open tabs, and so that an open link gives their seats back. */
interface ListenerSession {
  passes: Pass[];
}

const passesKept = 12;

async function heldPasses(): Promise<Pass[]> {
  return (await openSession<ListenerSession>('listener')).passes ?? [];
}

async function heldInvitations(): Promise<string[]> {
  return (await heldPasses()).map(({ invitation }) => invitation);
}

async function keepPass(pass: Pass): Promise<void> {
  const session = await openSession<ListenerSession>('listener');
  session.passes = [pass, ...(session.passes ?? []).filter(({ study }) => study !== pass.study)].slice(
    0,
    passesKept,
  );
  await session.save();
}

async function requirePasses(): Promise<Pass[]> {
  const passes = await heldPasses();
  if (!passes.length) throw noInvitation();
  return passes;
}

/** Tabs share one cookie. Among several passes, that of the tab that asks is known by a `mark` that it was given. */
async function passOf(store: Store, passes: Pass[], mark: string | null): Promise<Pass> {
  const pass = mark && passes.length > 1 ? await ownerOf(store, passes, mark) : passes[0];
  if (!pass) throw noInvitation();
  return pass;
}

/** The first two arguments of a listener's use case. */
export async function requireListener(mark?: string): Promise<[Store, Pass]> {
  const [passes, store] = [await requirePasses(), await appStore()];
  return [store, await passOf(store, passes, mark ?? (await headers()).get(markHeader))];
}

/** The pass that owns the trial becomes the current one. A stranger's request is never read. */
export async function answerAsOwner(read: () => Promise<AnswerRequest>): Promise<ListenerView> {
  const [passes, store] = [await requirePasses(), await appStore()];
  const request = await read();
  const pass = await passOf(store, passes, request.trial);
  const view = await answerTrial(store, pass, request);
  if (pass !== passes[0]) await keepPass(pass);
  return view;
}

/** Null without a valid invitation. */
export async function currentView(): Promise<ListenerView | null> {
  try {
    return await listenerView(...(await requireListener()));
  } catch (error) {
    if (isRefusal(error) && error.kind === 'unauthorised') return null;
    throw error;
  }
}

export async function acceptInvitation(invitation: string): Promise<boolean> {
  const pass = await passFor(await appStore(), invitation);
  if (pass) await keepPass(pass);
  return !!pass;
}

export async function openLinkView(token: string, outsideId?: string): Promise<OpenLinkView | null> {
  const held = await heldInvitations();
  return viewOpenLink(await appStore(), token, held, outsideId);
}

export async function joinPanel(token: string, ids: OutsideIds): Promise<void> {
  const held = await heldInvitations();
  await keepPass(await takeSeat(await appStore(), token, held, ids));
}
