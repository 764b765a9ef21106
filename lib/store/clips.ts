import { stat } from 'node:fs/promises';
import { Checksum, checksumBytes } from '../audio/checksum.ts';
import { drain, readPieces } from '../pieces.ts';
import type { Clip } from '../protocol/design.ts';
import { describeProblem, Refusal, type Problem } from '../refusal.ts';
import { packPath } from './packs.ts';
import type { Store } from './store.ts';

/** The hashes of clips that broke off. Each is checked before its next reply begins, so that the reply can say why. */
const suspects = new Set<string>();

const logged = new Set<string>();

export function damagedPack(path: string): Problem {
  return {
    where: path,
    cause: 'This file of clips is missing or is not as it was sealed, so some clips cannot be played.',
    fix: "Copy the file of the same name from an earlier backup's clips folder.",
  };
}

/** The listener is told what happened, and the server's log which file it is. */
function damaged(path: string): Refusal {
  if (!logged.has(path)) console.error(describeProblem(damagedPack(path)));
  logged.add(path);
  return new Refusal('unavailable', {
    cause: 'A clip was changed or removed on the server, so it cannot be played.',
    fix: 'The orchestrator can restore the clip folder from a backup; no answer is lost.',
  });
}

/** The last piece is held back until the checksum after it matches, so a changed clip is never whole. */
async function* checkedPieces({ dir, vault }: Store, clip: Clip, bytes: number): AsyncGenerator<Uint8Array> {
  const path = packPath(dir, clip.pack);
  const checksum = new Checksum(vault.checksumKey);
  let left = bytes;
  for await (const piece of readPieces(path, clip.offset, bytes + checksumBytes)) {
    const samples = piece.subarray(0, left);
    checksum.update(samples);
    const last = !(left -= samples.length);
    if (last && !checksum.digest(clip.deliveredSha256).equals(piece.subarray(samples.length)))
      throw new Error('Changed.');
    yield samples;
  }
}

export function isWhole(store: Store, clip: Clip, bytes: number): Promise<boolean> {
  return drain(checkedPieces(store, clip, bytes));
}

/** Whether a clip's pack is there and long enough, which takes no reading. */
export async function isThere(store: Store, clip: Clip, bytes: number): Promise<boolean> {
  const found = await stat(packPath(store.dir, clip.pack)).catch(() => undefined);
  return !!found && found.size >= clip.offset + bytes + checksumBytes;
}

/** A clip's samples, as they were sealed or not to their end. */
export async function readClip(store: Store, clip: Clip, bytes: number): Promise<AsyncGenerator<Uint8Array>> {
  const path = packPath(store.dir, clip.pack);
  if (!(await isThere(store, clip, bytes))) throw damaged(path);
  if (suspects.has(clip.deliveredSha256) && !(await isWhole(store, clip, bytes))) throw damaged(path);
  suspects.delete(clip.deliveredSha256);
  return (async function* () {
    try {
      yield* checkedPieces(store, clip, bytes);
    } catch {
      suspects.add(clip.deliveredSha256);
      throw damaged(path);
    }
  })();
}
