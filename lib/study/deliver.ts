import { randomBytes } from 'node:crypto';
import { wavHeader } from '../audio/wav-header.ts';
import type { Clip, Delivery } from '../protocol/design.ts';
import type { StudyState } from '../protocol/study-state.ts';
import { readClip } from '../store/clips.ts';
import type { Store } from '../store/store.ts';

/** A WAV file on its way out. */
export type WavStream = AsyncGenerator<Uint8Array>;

const noiseBytes = 16;

export function bytesOf({ frames }: Clip, { channels, bitDepth }: Delivery): number {
  return (frames * channels * bitDepth) / 8;
}

/** Wraps a clip's samples as a WAV file. A closing chunk of random bytes makes every response's hash unique. */
export async function deliverClip(
  store: Store,
  { seal, clips }: StudyState,
  index: number,
): Promise<WavStream> {
  const dataBytes = bytesOf(clips[index], seal.delivery);
  const samples = await readClip(store, clips[index], dataBytes);
  const pad = Buffer.alloc(dataBytes % 2);
  const trailer = Buffer.concat([
    pad,
    Buffer.from('JUNK'),
    Buffer.of(noiseBytes, 0, 0, 0),
    randomBytes(noiseBytes),
  ]);
  const header = wavHeader(seal.delivery, dataBytes, trailer.length);
  return (async function* () {
    yield header;
    yield* samples;
    yield trailer;
  })();
}
