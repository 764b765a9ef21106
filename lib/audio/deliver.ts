import { createHash } from 'node:crypto';
import { closeSync, openSync } from 'node:fs';
import type { Measurement } from '../protocol/design.ts';
import { Checksum } from './checksum.ts';
import { mostGainDb } from './level.ts';
import { refuseClip, type Shape } from './limits.ts';
import { gainFor } from './meter/gating.ts';
import { Meter, type Metered } from './meter/meter.ts';
import { quantiser } from './quantiser.ts';
import { blockFrames, blocksOf, fullScaleOf, silence, type Block } from './read/blocks.ts';
import type { Pcm } from './read/pcm.ts';
import { writeAt } from './read/span.ts';
import type { Sketch } from './request.ts';
import { sketcher } from './sketch.ts';
import { withSamples, type Source } from './source.ts';
import { wavHeader } from './wav-header.ts';

/** A clip at the delivered rate, the shape to deliver it in, and what it measures in that shape. */
interface Ready {
  source: Source;
  shape: Shape;
  before: Metered;
}

/** The level to reach, and the ceiling to stay under. */
export interface Target extends Measurement {
  bitDepth: 16 | 24;
}

interface Place {
  fd: number;
  offset: number;
  /** With it, a checksum follows the samples. */
  checksumKey?: string;
}

/** A place in an open pack, a new WAV file, or nowhere. */
export type Destination = Place | { wav: string } | undefined;

export interface Delivered {
  gainDb: number;
  after: Measurement;
  deliveredSha256: string;
  sketch: Sketch;
}

/** Half of the 0.01 LU that is promised, so that any two clips are within that of each other too. */
const toleranceLu = 0.005;
const attempts = 6;

/** Writes a clip at the target's level, and proves that on the samples written. */
export function deliver(clip: Ready, target: Target, to: Destination): Promise<Delivered> {
  if (to && 'wav' in to) return deliverWav(clip, target, to.wav);
  return withSamples(clip.source, (pcm) => {
    let gainDb = gainFor(clip.before.powers, target.lufs, mostGainDb(clip.before, target.truePeak));
    for (let attempt = 0; attempt < attempts; attempt++) {
      const delivered = render(clip, pcm, target.bitDepth, gainDb, to);
      const excess = delivered.after.lufs - target.lufs;
      if (Math.abs(excess) <= toleranceLu && delivered.after.truePeak <= target.truePeak) return delivered;
      // Dither can carry a gating block across a gate, and at very low levels adds loudness of its own.
      if (Number.isFinite(excess)) gainDb -= excess;
    }
    refuseClip(
      `cannot be brought to ${target.lufs} LUFS under ${target.truePeak} dBTP in ${target.bitDepth} bits.`,
      'Choose another level, or 24 bits.',
    );
  });
}

async function deliverWav(clip: Ready, target: Target, path: string): Promise<Delivered> {
  const dataBytes = (clip.shape.frames * clip.shape.channels * target.bitDepth) / 8;
  const pad = new Uint8Array(dataBytes % 2);
  const header = wavHeader({ ...clip.shape, ...target }, dataBytes, pad.length);
  const fd = openSync(path, 'wx');
  try {
    writeAt(fd, header, 0);
    writeAt(fd, pad, header.length + dataBytes);
    return await deliver(clip, target, { fd, offset: header.length });
  } finally {
    closeSync(fd);
  }
}

const pending = new Uint8Array(1 << 18);

function render(
  { shape, source }: Ready,
  pcm: Pcm,
  bitDepth: 16 | 24,
  gainDb: number,
  to?: Place,
): Delivered {
  const { channels } = shape;
  const bytes = bitDepth / 8;
  const quantise = quantiser({
    fullScale: fullScaleOf(pcm.encoding),
    gainDb,
    bitDepth,
    seed: parseInt(source.audioSha256.slice(0, 8), 16),
    twinned: pcm.channels < channels,
  });
  const meter = new Meter(shape.sampleRate, { channels, fullScale: 2 ** (bitDepth - 1) });
  const hash = createHash('sha256');
  const checksum = to?.checksumKey ? new Checksum(to.checksumKey) : undefined;
  const { sketch, add } = sketcher(shape, bitDepth);
  let [filled, written] = [0, 0];
  const flush = () => {
    const samples = pending.subarray(0, filled);
    hash.update(samples);
    checksum?.update(samples);
    if (to) writeAt(to.fd, samples, to.offset + written);
    written += filled;
    filled = 0;
  };
  const advance = (block: Block) => {
    add(block);
    meter.push(block);
    filled += block.length * bytes;
    if (filled + blockFrames * channels * bytes > pending.length) flush();
  };

  for (const block of blocksOf(pcm, channels)) {
    quantise(block, pending.buffer, filled);
    advance(block);
  }
  for (const block of silence(shape.frames - pcm.frames, channels)) {
    pending.fill(0, filled, filled + block.length * bytes);
    advance(block);
  }
  flush();
  const deliveredSha256 = hash.digest('hex');
  if (to && checksum) writeAt(to.fd, checksum.digest(deliveredSha256), to.offset + written);
  const { lufs, truePeak } = meter.finish();
  return { gainDb, after: { lufs, truePeak }, deliveredSha256, sketch };
}
