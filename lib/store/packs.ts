import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import type { Pack } from '../audio/request.ts';
import type { Db } from './database.ts';
import { syncFolder } from '../disk.ts';
import { unusableFolder, type Store } from './store.ts';

// A seal's or an amendment's delivered samples lie in one file, a pack, so no file's name or time singles out a clip.

const host = (): string => encodeURIComponent(hostname());
const abandonedAfterMs = 24 * 3600_000;

export function packPath(dir: string, pack: string): string {
  return join(dir, 'clips', pack);
}

/** Moves a pack into place. The transaction that records the pack calls it last. */
export type KeepPack = (db: Db) => Promise<void>;

/**
 * Has `make` write a pack in a folder of its own, and `commit` record and keep it.
 * The folder outlives the commit, so that it marks the pack of a process that died in between.
 */
export async function withPack<Made, Result>(
  store: Store,
  make: (pack: Pack) => Promise<Made>,
  commit: (made: Made, keep: KeepPack) => Promise<Result>,
): Promise<Result> {
  await sweepPacks(store);
  const pack = `${randomBytes(16).toString('hex')}.pcm`;
  const staging = packPath(store.dir, `${pack}~${process.pid}~${host()}`);
  const staged = join(staging, pack);
  let moved = false;
  const discard = (): void => {
    if (!moved) rmSync(staging, { recursive: true, force: true });
  };
  const keep: KeepPack = async (db) => {
    await store.lock(db, pack);
    // This fails, and so nothing is committed, if a sweep took this process for dead.
    renameSync(staged, packPath(store.dir, pack));
    moved = true;
    syncFolder(packPath(store.dir, ''));
  };

  try {
    mkdirSync(staging);
  } catch (error) {
    throw unusableFolder(store.dir, error);
  }
  process.on('exit', discard);
  try {
    const result = await commit(await make({ path: staged, checksumKey: store.vault.checksumKey }), keep);
    moved = false;
    return result;
  } finally {
    process.off('exit', discard);
    if (moved) await settle(store, pack, staging);
    else discard();
  }
}

/** The lock waits for a commit that is still on its way. Whatever cannot be settled now, the next sweep tries again. */
async function settle(store: Store, pack: string, staging: string): Promise<void> {
  const remove = async (db: Db): Promise<void> => {
    if (!(await db.storedClip.findFirst({ where: { pack } })))
      rmSync(packPath(store.dir, pack), { force: true });
    rmSync(staging, { recursive: true, force: true });
  };
  await store.write(pack, remove).catch(() => undefined);
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Removes what a killed seal or amendment left behind. */
export async function sweepPacks(store: Store): Promise<void> {
  for (const name of readdirSync(join(store.dir, 'clips'))) {
    const [pack, pid, owner] = name.split('~');
    if (!pid) continue;
    const staging = packPath(store.dir, name);
    const madeAt = statSync(staging, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    const dead = owner === host() && !isRunning(Number(pid));
    if (dead || Date.now() - madeAt > abandonedAfterMs) await settle(store, pack, staging);
  }
}
