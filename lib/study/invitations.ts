import { hash } from 'node:crypto';
import { Refusal } from '../refusal.ts';
import { saveIdentity } from '../store/listeners.ts';
import type { Store } from '../store/store.ts';
import { setOpenLink } from '../store/studies.ts';
import { chance } from './chance.ts';
import { changeStudy } from './load.ts';

export function invitationPath(invitation: string): string {
  return `/invite/${invitation}`;
}

/** Names an invitation without revealing it. */
export function markOf(invitation: string): string {
  return hash('sha256', `mark ${invitation}`).slice(0, 32);
}

export function openLinkPath(token: string): string {
  return `/join/${token}`;
}

/** The orchestrator's sign-in link. It follows from the secret and the password, so every instance accepts it and a new password replaces it. */
export function consoleToken(store: Store): string {
  return store.vault.derive(`console link ${process.env.EARWITNESS_PASSWORD ?? ''}`);
}

export function consolePath(store: Store): string {
  return `/console/enter?token=${consoleToken(store)}`;
}

/** Gives a listener a new invitation. The old one, and every session opened by it, stops working at once. */
export function replaceInvitation(
  store: Store,
  id: string,
  name: string,
): Promise<{ listener: string; path: string }> {
  return changeStudy(store, id, async (db, { state, listeners }) => {
    const listener = listeners.find(({ place }) => state.roster[place].name === name);
    if (!listener) throw new Refusal('not-found', { cause: `This study has no listener named "${name}".` });
    const invitation = chance.token();
    await saveIdentity(db, { ...listener, invitation });
    return { listener: name, path: invitationPath(invitation) };
  });
}

/** Gives a panel a new open link. Listeners who have a seat keep it. */
export function replaceOpenLink(store: Store, id: string): Promise<{ path: string }> {
  return changeStudy(store, id, async (db, { row }) => {
    if (!row.openLink) throw new Refusal('not-found', { cause: 'Only a panel has an open link.' });
    const token = chance.token();
    await setOpenLink(db, row.id, token);
    return { path: openLinkPath(token) };
  });
}
