// The only MP3 decoder in libav.js gives 16-bit samples, and so clips the peaks that coding lifts above full scale.
// Such a file is turned down before it is decoded, and its samples are turned up again as floats.
import type { Frame } from './frames.ts';

/** A granule's `global_gain` counts quarters of a doubling. */
const stepsPerHalving = 4;

/**
 * Halves the level of one layer III frame, `halvings` times, in place and without decoding it.
 * ISO/IEC 11172-3 and 13818-3 give the layout of its side information.
 */
export function turnDown(packet: Uint8Array, halvings: number): void {
  const frame = packet.subarray(packet.indexOf(0xff));
  const isMpeg1 = frame[1] & 8;
  const channels = frame[3] >> 6 === 3 ? 1 : 2;
  const headerBits = frame[1] & 1 ? 32 : 48;
  const [granules, sharedBits, bitsEach] = isMpeg1
    ? [2, channels === 1 ? 18 : 20, 59]
    : [1, 8 + channels, 63];
  for (let i = 0; i < granules * channels; i++) {
    const bit = headerBits + sharedBits + i * bitsEach + 21;
    const [at, shift] = [bit >> 3, 8 - (bit & 7)];
    const word = (frame[at] << 8) | frame[at + 1];
    const lowered = word - (Math.min((word >> shift) & 255, halvings * stepsPerHalving) << shift);
    frame[at] = lowered >> 8;
    frame[at + 1] = lowered;
  }
}

export function isClipped({ samples }: Frame): boolean {
  return samples.includes(32_767) || samples.includes(-32_768);
}

export function turnedUp(frame: Frame, halvings: number): Frame {
  const samples = new Float32Array(frame.samples);
  const step = 2 ** (halvings - 15);
  for (let i = 0; i < samples.length; i++) samples[i] *= step;
  return { ...frame, encoding: 'f32', samples };
}
