import { holdLimits, refuseDamaged } from '../limits.ts';
import type { Libav } from './libav.ts';
import { pcmIn, type Encoding, type Layout, type Pcm } from './pcm.ts';
import type { Spool } from './spool.ts';

/** By FFmpeg's AVSampleFormat, whose planar formats follow in the same order. */
const encodings: Encoding[] = ['u8', 's16', 's32', 'f32', 'f64'];
const arrays = [Uint8Array, Int16Array, Int32Array, Float32Array, Float64Array];

/** One decoded frame, interleaved. */
export interface Frame extends Layout {
  samples: InstanceType<(typeof arrays)[number]>;
}

/** Copies an AVFrame out of the decoder's memory. */
export function copyFrame(libav: Libav, frame: number): Frame {
  const format = libav.AVFrame_format_sync(frame);
  const channels = libav.AVFrame_channels_sync(frame);
  const sampleRate = libav.AVFrame_sample_rate_sync(frame);
  const count = libav.AVFrame_nb_samples_sync(frame);
  const Samples = arrays[format % 5];
  const plane = (index: number, length: number) =>
    new Samples(
      libav.copyout_u8_sync(libav.AVFrame_data_a_sync(frame, index), length * Samples.BYTES_PER_ELEMENT)
        .buffer as ArrayBuffer,
    );
  holdLimits({ sampleRate, channels, frames: count });
  const samples =
    format < 5 || channels === 1
      ? plane(0, count * channels)
      : interleave(plane(0, count), plane(1, count), new Samples(2 * count));
  return { sampleRate, channels, encoding: encodings[format % 5], littleEndian: true, samples };
}

function interleave(left: Frame['samples'], right: Frame['samples'], both: Frame['samples']): typeof both {
  for (let i = 0; i < left.length; i++) {
    both[2 * i] = left[i];
    both[2 * i + 1] = right[i];
  }
  return both;
}

/** Stores frames that all have one layout. */
export async function spoolFrames(frames: AsyncIterable<Frame>, spool: Spool): Promise<Pcm> {
  let layout: Layout | undefined;
  async function* pieces() {
    let total = 0;
    for await (const { sampleRate, channels, encoding, littleEndian, samples } of frames) {
      layout ??= { sampleRate, channels, encoding, littleEndian };
      if (sampleRate !== layout.sampleRate || channels !== layout.channels || encoding !== layout.encoding)
        refuseDamaged('its format changes part of the way through');
      holdLimits({ sampleRate, channels, frames: (total += samples.length / channels) });
      yield samples;
    }
  }
  const span = await spool.store(pieces());
  return pcmIn(span, layout ?? refuseDamaged('none of it can be decoded'), 0);
}
