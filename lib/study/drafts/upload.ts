import { existsSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { open, rm, statfs } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { sha256OfFile } from '../../disk.ts';
import { pathProblem, tooLarge, uploadLimits } from '../../protocol/upload.ts';
import { Refusal } from '../../refusal.ts';
import { incomingPath, type Draft } from './folder.ts';
import { withLock } from './lock.ts';

export interface Upload {
  path: string;
  /** The length that the sender declared. */
  bytes: number;
  body: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
  /** Whether it may take the place of a different file of the same name. */
  replace?: boolean;
}

/** Listeners' answers go to the same disk, so uploads leave this much of it free. */
const spareBytes = 500_000_000;

/** Streams one file into a draft. It appears whole or not at all. */
export async function receiveFile(draft: Draft, upload: Upload): Promise<void> {
  const path = upload.path.normalize('NFC');
  const problem = pathProblem(path);
  if (problem) throw new Refusal('invalid', problem);
  if (upload.bytes > uploadLimits.fileBytes) throw new Refusal('too-large', tooLarge(path));
  const disk = await statfs(draft.dir);
  if (disk.bavail * disk.bsize < upload.bytes + spareBytes) {
    throw new Refusal('too-large', {
      cause: `The server's disk has no room for ${path}.`,
      fix: 'Free some space, or delete an old draft.',
    });
  }

  const incoming = incomingPath(draft);
  // Opened first, or a body that fails at once would be cleared away before its file appeared.
  const file = await open(incoming, 'wx');
  try {
    await pipeline(exactly(upload, path), file.createWriteStream({ highWaterMark: 1 << 20 }));
    // The same file again is how an interrupted upload is resumed.
    const target = join(draft.dir, path);
    if (isFile(target) && (await sha256OfFile(incoming)) === (await sha256OfFile(target))) return;
    await withLock(draft, async () => land(incoming, draft, path, upload.replace));
  } finally {
    await rm(incoming, { force: true });
  }
}

async function* exactly({ body, bytes }: Upload, path: string): AsyncIterable<Uint8Array> {
  let received = 0;
  try {
    for await (const chunk of body) {
      received += chunk.length;
      if (received > bytes) break;
      yield chunk;
    }
  } catch {
    // A broken connection shows below, as a short count.
  }
  if (received === bytes) return;
  throw new Refusal('invalid', {
    cause: `${path} did not arrive whole, and was not kept.`,
    fix: 'Add it again.',
  });
}

function land(incoming: string, draft: Draft, path: string, replace = false): void {
  const target = join(draft.dir, path);
  if (!replace && isFile(target)) {
    throw new Refusal('conflict', {
      cause: `This draft already holds a different ${path}.`,
      fix: 'Replace it, or rename the new file or its folder.',
    });
  }
  try {
    mkdirSync(dirname(target), { recursive: true });
    renameSync(incoming, target);
  } catch (error) {
    if (!['EEXIST', 'EISDIR', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code!)) throw error;
    throw new Refusal('invalid', {
      cause: `${path} would give a file and a folder the same name.`,
      fix: 'Rename one of them.',
    });
  }
}

const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();
