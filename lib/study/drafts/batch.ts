import { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import type { Draft } from './folder.ts';
import { receiveFile, type Upload } from './upload.ts';

/** Files sent end to end in one body. */
export interface Batch extends Pick<Upload, 'body' | 'replace'> {
  files: Pick<Upload, 'path' | 'bytes'>[];
}

/** Streams each file into a draft in turn, and stops at the first refusal. Those before it are kept. */
export async function receiveBatch(draft: Draft, { files, body, replace }: Batch): Promise<void> {
  const chunks = (async function* () {
    yield* body;
  })();
  let held: Uint8Array = new Uint8Array();

  async function* take(bytes: number): AsyncIterable<Uint8Array> {
    while (bytes > held.length) {
      yield held;
      bytes -= held.length;
      const next = await chunks.next();
      held = next.value ?? new Uint8Array();
      if (next.done) return;
    }
    yield held.subarray(0, bytes);
    held = held.subarray(bytes);
  }

  for (const [i, file] of files.entries()) {
    // The last takes all that is left, so that an overlong body is noticed.
    const own = take(i < files.length - 1 ? file.bytes : Infinity);
    await receiveFile(draft, { ...file, body: own, replace }).catch(async (error) => {
      // A browser may read no reply until it has sent the files behind this one.
      if (i < files.length - 1) await finished(Readable.from(chunks).resume()).catch(() => {});
      throw error;
    });
  }
}
