import { createHash } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { drain, readPieces } from '../pieces.ts';
import type { Clip } from '../protocol/design.ts';
import { describeProblem, Refusal, type Problem } from '../refusal.ts';
import { packPath } from './packs.ts';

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

/** The last piece is held back until the sealed hash matches, so a changed clip is never whole. */
async function* checkedPieces(path: string, clip: Clip, bytes: number): AsyncGenerator<Uint8Array> {
  const hash = createHash('sha256');
  let left = bytes;
  for await (const piece of readPieces(path, clip.offset, bytes)) {
    hash.update(piece);
    if (!(left -= piece.length) && hash.digest('hex') !== clip.deliveredSha256) throw new Error('Changed.');
    yield piece;
  }
}

export function isWhole(dir: string, clip: Clip, bytes: number): Promise<boolean> {
  return drain(checkedPieces(packPath(dir, clip.pack), clip, bytes));
}

/** A clip's samples, as they were sealed or not to their end. */
export async function readClip(dir: string, clip: Clip, bytes: number): Promise<AsyncGenerator<Uint8Array>> {
  const path = packPath(dir, clip.pack);
  const found = await stat(path).catch(() => undefined);
  if (!found || found.size < clip.offset + bytes) throw damaged(path);
  if (suspects.has(clip.deliveredSha256) && !(await isWhole(dir, clip, bytes))) throw damaged(path);
  suspects.delete(clip.deliveredSha256);
  return (async function* () {
    try {
      yield* checkedPieces(path, clip, bytes);
    } catch {
      suspects.add(clip.deliveredSha256);
      throw damaged(path);
    }
  })();
}
