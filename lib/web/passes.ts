import 'server-only';
import { cookies } from 'next/headers';
import { markOf } from '../study/invitations.ts';
import type { Pass } from '../study/listen/seat.ts';
import { cookieName, openSession } from './session.ts';

// Tabs share their cookies, and may be sitting different studies. So each pass has a cookie of its own, named by its
// mark, which no other tab's reply can overwrite.

interface HeldPass extends Pass {
  /** Counts up as a browser opens invitations. */
  order: number;
  /** Its holder has no invitation link to come back by. */
  byOpenLink: boolean;
}

/** Their cookies stay well within a proxy's 8 kB for a header. */
const passesKept = 10;

async function heldMarks(): Promise<string[]> {
  const prefix = cookieName('listener', '');
  const held = (await cookies()).getAll().filter(({ name, value }) => name.startsWith(prefix) && value);
  return held.map(({ name }) => name.slice(prefix.length));
}

async function openPass(mark: string): Promise<HeldPass | undefined> {
  const { pass } = await openSession<{ pass: HeldPass }>('listener', mark);
  return pass;
}

/** The one opened last comes first. */
async function heldPasses(): Promise<HeldPass[]> {
  const passes = await Promise.all((await heldMarks()).slice(-2 * passesKept).map(openPass));
  return passes.filter((pass) => !!pass).sort((a, b) => b.order - a.order);
}

/** In the order given, but those of seats taken by an open link before all others. */
function invitationsOf(passes: HeldPass[]): string[] {
  return passes
    .toSorted((a, b) => Number(b.byOpenLink) - Number(a.byOpenLink))
    .map(({ invitation }) => invitation);
}

export async function heldInvitations(): Promise<string[]> {
  return invitationsOf(await heldPasses());
}

/** The pass with this mark, or without a mark the one opened last. */
export async function heldPass(mark?: string | null): Promise<Pass | undefined> {
  return mark ? openPass(mark) : (await heldPasses())[0];
}

/** Returns the pass's mark. */
export async function keepPass(pass: Pass, byOpenLink = false): Promise<string> {
  const mark = markOf(pass.invitation);
  const session = await openSession<{ pass: HeldPass }>('listener', mark);
  const held = await heldPasses();
  session.pass = { ...pass, order: (held[0]?.order ?? 0) + 1, byOpenLink };
  await session.save();

  // Cookies that cannot be opened go first. They are another store's, served on this host before or on another port.
  const wanted = new Set([mark, ...invitationsOf(held).map(markOf), ...(await heldMarks()).reverse()]);
  for (const old of [...wanted].slice(passesKept)) (await cookies()).delete(cookieName('listener', old));
  return mark;
}
