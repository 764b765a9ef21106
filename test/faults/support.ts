import { createHash } from 'node:crypto';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { verifyRecord } from '../../lib/seal/verify.ts';
import type { Store } from '../../lib/store/store.ts';
import { sealStudy, type Sealed } from '../../lib/study/seal.ts';
import { studyStatus } from '../../lib/study/status.ts';
import { unsealStudy } from '../../lib/study/unseal.ts';
import { serve, type Place, type Server } from '../support/command.ts';
import { sit } from '../support/in-process.ts';
import { newPlace, storeAt } from '../support/place.ts';
import { scratch, smallStudy } from '../support/studies.ts';
import { studyRecord, type StudyRecord } from '../support/whole.ts';

export function withEnv(place: Place, env: Record<string, string>): Place {
  return { ...place, env: { ...place.env, ...env } };
}

/** The environment in which a command first loads one of this folder's modules. */
export function preloading(name: string): Record<string, string> {
  return { NODE_OPTIONS: `--import ${new URL(name, import.meta.url)}` };
}

export async function inStore<Result>(
  place: Place,
  work: (store: Store) => Promise<Result>,
): Promise<Result> {
  const store = await storeAt(place);
  return work(store).finally(() => store.close());
}

/**
 * A place that holds one study. Its folder is a copy, because libSQL keeps a closed file open until the garbage is
 * collected, and a killed process must have been the only one to hold it.
 */
export async function sealedPlace(
  file = smallStudy(),
  then?: (store: Store, sealed: Sealed) => Promise<unknown>,
  data = scratch(),
): Promise<Sealed & { place: Place }> {
  const original = await newPlace();
  const sealed = await inStore(original, async (store) => {
    const study = await sealStudy(store, file);
    await then?.(store, study);
    cpSync(original.data, data, { recursive: true });
    return study;
  });
  return { ...sealed, place: { ...original, data } };
}

/** A server that lasts as long as the test. */
export async function served(place: Place): Promise<Server> {
  const server = await serve(place);
  onTestFinished(() => server.stop('SIGKILL'));
  return server;
}

/** Sits whatever is left, which hears each remaining clip whole, then unseals and verifies the record. */
export async function finish(store: Store, study: string): Promise<StudyRecord> {
  const { listeners, fingerprint } = await studyStatus(store, study);
  for (const { path } of listeners) expect((await sit(store, path)).state).toBe('done');
  await unsealStudy(store, study);
  const record = await studyRecord(store, study);
  expect(verifyRecord(JSON.parse(JSON.stringify(record)), fingerprint).problems).toEqual([]);
  return record;
}

/** Each listener's choices in the finished study, in the order of their trials. */
export async function finalChoices(place: Place, study: string): Promise<number[][]> {
  const { listeners } = await inStore(place, (store) => finish(store, study));
  return listeners.map(({ opened }) => opened.map(({ answer }) => answer.choice));
}

/** Whatever lies in the data folder besides the database, the secret and the packs that studies use. */
export async function leftovers(store: Store): Promise<string[]> {
  const used = (await store.db.storedClip.findMany()).map(({ pack }) => join('clips', pack));
  return readdirSync(store.dir, { recursive: true, encoding: 'utf8' }).filter(
    (name) => !/^(clips|secret|earwitness\.db(-wal|-shm)?)$/.test(name) && !used.includes(name),
  );
}

/** The hash of each file that holds anything, but for SQLite's index, which any reader rebuilds. */
export function contents(folder: string): Record<string, string> {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.endsWith('-shm'))
    .map((entry) => [entry.name, readFileSync(join(entry.parentPath, entry.name))] as const)
    .filter(([, bytes]) => bytes.length);
  return Object.fromEntries(
    files.map(([name, bytes]) => [name, createHash('sha256').update(bytes).digest('hex')]),
  );
}

export const stackTrace = /^\s+at .*:\d+:\d+\)?$/m;

export function expectRefusal(
  { code, stderr }: { code: number | null; stderr: string },
  expectedCode: number,
  message: RegExp,
): void {
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(stackTrace);
  expect(code, stderr).toBe(expectedCode);
}

/** Far above what any refusal needs, even on a busy machine, and far below what a bomb would take. */
export const timeCapMs = 30_000;
export const memoryCap = { NODE_OPTIONS: '--max-old-space-size=384' };
