import { open } from 'node:fs/promises';

// Clips are sent through buffers that are used again. With a new one for each piece, a few listeners
// bring on a full garbage collection several times a second, and every answer waits for it.

const pieceBytes = 1 << 20;
const sparesKept = 32;

interface Pool {
  spares: ArrayBuffer[];
  lent: WeakSet<ArrayBufferLike>;
}

/** Next's bundles borrow and `serve` gives back. Each has its own copy of this module, so the pool is global. */
const pool: Pool = ((globalThis as { earwitnessPieces?: Pool }).earwitnessPieces ??= {
  spares: [],
  lent: new WeakSet(),
});

/**
 * A part of a file, in borrowed pieces. One that is never given back is simply collected.
 * The first is the short one, so that the part's last bytes always come together.
 */
export async function* readPieces(path: string, from: number, bytes: number): AsyncGenerator<Uint8Array> {
  const file = await open(path);
  try {
    for (let left = bytes; left > 0;) {
      const memory = pool.spares.pop() ?? new ArrayBuffer(pieceBytes);
      pool.lent.add(memory);
      const piece = Buffer.from(memory, 0, left % pieceBytes || pieceBytes);
      const { bytesRead } = await file.read(piece, 0, piece.length, from + bytes - left);
      if (bytesRead < piece.length) throw new Error('The file is cut short.');
      left -= bytesRead;
      yield piece;
    }
  } finally {
    await file.close();
  }
}

export function isBorrowed(chunk: unknown): chunk is Uint8Array {
  return chunk instanceof Uint8Array && pool.lent.has(chunk.buffer);
}

/** Only for a piece that nothing will read again. */
export function giveBack({ buffer }: Uint8Array): void {
  if (pool.lent.delete(buffer) && pool.spares.length < sparesKept) pool.spares.push(buffer as ArrayBuffer);
}

/** Reads pieces and keeps none. Returns whether they came to their end. */
export async function drain(pieces: AsyncIterable<Uint8Array>): Promise<boolean> {
  try {
    for await (const piece of pieces) giveBack(piece);
    return true;
  } catch {
    return false;
  }
}
