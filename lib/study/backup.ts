import {
  createReadStream,
  createWriteStream,
  existsSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { syncFolder, withFolder } from '../disk.ts';
import { mapInLanes } from '../lanes.ts';
import { requireThat } from '../protocol/listener-state.ts';
import { isRefusal, Refusal, type Problem } from '../refusal.ts';
import { damagedPack, isWhole } from '../store/clips.ts';
import { copyStudies } from '../store/copy.ts';
import { reasonOf, sqliteFile } from '../store/database.ts';
import { packPath } from '../store/packs.ts';
import { writeSecret } from '../store/secret.ts';
import { hasStore, withStoreAt, type Store, type StorePlace } from '../store/store.ts';
import { allStudies } from '../store/studies.ts';
import { bytesOf } from './deliver.ts';
import { stateAt } from './load.ts';

export interface Carried {
  folder: string;
  studies: string[];
}

function withCopyFolder<Result>(
  parent: string,
  name: string,
  work: (folder: string) => Promise<Result>,
): Promise<Result> {
  return withFolder(parent, `.${name}-unfinished-`, work).catch((error: unknown) => {
    throw isRefusal(error)
      ? error
      : new Refusal('unavailable', { where: parent, cause: `The copy failed (${reasonOf(error)}).` });
  });
}

const clipsAtOnce = 8;

/** Reads every clip of a copy against its checksum. The copy is kept whatever this finds. */
async function damageIn(copy: Store, folder: string): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const row of await allStudies(copy.db)) {
    const { seal, clips } = await stateAt(copy.db, row);
    const packs = new Set<string>();
    await mapInLanes(clips, clipsAtOnce, async (clip) => {
      if (!(await isWhole(copy, clip, bytesOf(clip, seal.delivery)))) packs.add(clip.pack);
    });
    for (const pack of packs) problems.push(damagedPack(`Study ${row.id}, ${packPath(folder, pack)}`));
  }
  return problems;
}

function requireWhole(damage: Problem[], folder: string): void {
  const kept = {
    cause: `Every answer was copied to ${folder}, but not every clip.`,
    fix: 'Keep your earlier backups.',
  };
  if (damage.length) throw new Refusal('unavailable', [...damage, kept]);
}

/** Writes every study, with its clips and the secret, to a new folder. Listeners may go on meanwhile. */
export async function backUp(place: StorePlace, out: string): Promise<Carried> {
  if (!hasStore(place)) {
    throw new Refusal('not-found', {
      where: place.dir,
      cause: 'There is no store here to back up.',
      fix: 'Name the data folder with --data.',
    });
  }
  const folder = resolve(out);
  const found = statSync(folder, { throwIfNoEntry: false });
  if (found && (!found.isDirectory() || readdirSync(folder).length)) {
    throw new Refusal('invalid', {
      where: out,
      cause: 'There is already something here.',
      fix: 'Name a new or empty folder.',
    });
  }
  return withCopyFolder(dirname(folder), basename(folder), async (dir) => {
    const { studies, damage } = await withStoreAt(place, (store) => {
      writeSecret(dir, store.vault.secret);
      return withStoreAt({ dir }, async (backup) => {
        const copied = await copyStudies(store, backup);
        await backup.db.$queryRaw`PRAGMA wal_checkpoint(TRUNCATE)`;
        return { studies: copied, damage: await damageIn(backup, place.dir) };
      });
    });
    for (const suffix of ['-wal', '-shm']) rmSync(join(dir, sqliteFile + suffix), { force: true });
    renameSync(dir, folder);
    syncFolder(dirname(folder));
    requireWhole(damage, folder);
    return { folder, studies };
  });
}

/** Brings a backup's studies and secret into a store that has no study. The backup itself is only read. */
export async function restore(place: StorePlace, from: string): Promise<Carried> {
  const missing = [sqliteFile, 'secret', 'clips'].filter((name) => !existsSync(join(from, name)));
  if (missing.length) {
    throw new Refusal('invalid', {
      where: from,
      cause: `This is not a whole backup: it lacks ${missing.join(', ')}.`,
      fix: 'Name the folder that "earwitness backup" wrote.',
    });
  }
  return withStoreAt(place, async (store) => {
    requireThat(
      !(await allStudies(store.db)).length,
      `The store of ${place.dir} already holds studies, and restoring replaces none.`,
      'Restore to a new data folder with --data.',
    );
    // Opening a database migrates it, so a copy is opened.
    return withCopyFolder(place.dir, 'restore', async (dir) => {
      for (const name of [sqliteFile, `${sqliteFile}-wal`, 'secret']) {
        if (existsSync(join(from, name)))
          await pipeline(createReadStream(join(from, name)), createWriteStream(join(dir, name)));
      }
      symlinkSync(resolve(from, 'clips'), join(dir, 'clips'), 'junction');
      return withStoreAt({ dir, secret: place.secret }, async (backup) => {
        if (!place.secret) writeSecret(place.dir, backup.vault.secret);
        const studies = await copyStudies(backup, store);
        // The store was opened before it had the backup's secret.
        requireWhole(await damageIn({ ...store, vault: backup.vault }, place.dir), place.dir);
        return { folder: place.dir, studies };
      });
    });
  });
}
