import 'server-only';
import { getIronSession, type IronSession } from 'iron-session';
import { cookies } from 'next/headers';
import { publicOrigin } from './origin.ts';
import { appStore } from './store.ts';

const daysKept = { listener: 365, console: 30 };

type Role = keyof typeof daysKept;

/** A role that may have several sessions in one browser tells them apart by a `mark`. */
export function cookieName(role: Role, mark?: string): string {
  return `earwitness-${role}${mark === undefined ? '' : `-${mark}`}`;
}

/** Each role has cookies and a password of its own, so one can never pass as the other. */
export async function openSession<Data extends object>(
  role: Role,
  mark?: string,
): Promise<IronSession<Partial<Data>>> {
  const jar = await cookies();
  const options = {
    cookieName: cookieName(role, mark),
    password: (await appStore()).vault.derive(`session ${role}`),
    ttl: daysKept[role] * 24 * 3600,
    // A phone on a plain-http LAN address would silently drop a Secure cookie.
    cookieOptions: { secure: (await publicOrigin()).startsWith('https:') },
  };
  try {
    return await getIronSession<Partial<Data>>(jar, options);
  } catch {
    // iron-session throws on some malformed cookies; they count as none.
    return getIronSession<Partial<Data>>({ get: () => undefined, set: jar.set.bind(jar) }, options);
  }
}
