import { mkdirSync, rmSync, statSync } from 'node:fs';
import { utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../../refusal.ts';
import type { Draft } from './folder.ts';

/** A lock that nobody has touched for this long was left by a server that stopped. */
const staleMs = 30_000;
const heartbeatMs = 500;
/** A step of the clock makes a held lock look stale until its next heartbeat, so it is watched this long first. */
const watchMs = 2_000;
/** Long enough to wait out an edit, though not a seal. */
const patienceMs = 3_000;

const lockOf = (draft: Draft): string => join(draft.dir, '.lock');

/**
 * Runs `work` while no other request, in any instance, changes or seals the draft.
 * Taking and freeing the lock never yield, so parallel uploads, which land synchronously, never wait on each other.
 */
export async function withLock<Result>(draft: Draft, work: () => Promise<Result>): Promise<Result> {
  const lock = lockOf(draft);
  await acquire(lock);
  const heartbeat = setInterval(() => utimes(lock, new Date(), new Date()).catch(() => {}), heartbeatMs);
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    rmSync(lock, { recursive: true, force: true });
  }
}

async function acquire(lock: string): Promise<void> {
  let seen = { mtimeMs: NaN, at: 0 };
  for (const giveUpAt = performance.now() + patienceMs; performance.now() < giveUpAt; await sleep(10)) {
    try {
      mkdirSync(lock);
      return;
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'ENOENT') break;
      if (code !== 'EEXIST') throw error;
    }
    const held = statSync(lock, { throwIfNoEntry: false });
    if (!held) continue;
    if (held.mtimeMs !== seen.mtimeMs) seen = { mtimeMs: held.mtimeMs, at: performance.now() };
    // One from the future was left before the clock was set back.
    const isStale = Math.abs(Date.now() - held.mtimeMs) > staleMs;
    if (isStale && performance.now() - seen.at > watchMs) rmSync(lock, { recursive: true, force: true });
  }
  throw new Refusal('conflict', {
    cause: 'This draft is being sealed, or has just been.',
    fix: 'Look for it under Studies in a moment.',
  });
}
