import { execFileSync, spawnSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { encoded, scratchFolder, signal, wav } from '../../../test/support/audio-files.ts';
import { largestGap } from '../../../test/support/reference-meter.ts';
import { resample } from '../resample.ts';
import { openSource } from '../source.ts';
import { blocksOf, fullScaleOf } from './blocks.ts';
import { withLibav } from './libav.ts';
import { Spool } from './spool.ts';

const { folder, save } = scratchFolder();
const spool = new Spool(folder);
const open = (...parts) => openSource(save(Buffer.concat(parts)), spool);

async function samplesOf(file) {
  const { pcm } = await open(file);
  const samples = [];
  for (const block of blocksOf(pcm)) samples.push(...block);
  return Float64Array.from(samples, (sample) => sample / fullScaleOf(pcm.encoding));
}

const swells = (level) =>
  [220, 330].map((hertz) =>
    signal(2.1, 48000, (t) => level * Math.sin(2 * Math.PI * hertz * t) * Math.sin((Math.PI * t) / 2.1)),
  );
const [flac, vorbis, opus, loudMp3] = await Promise.all([
  encoded(swells(0.5), 'flac'),
  encoded(swells(0.5), 'vorbis'),
  encoded(swells(0.5), 'opus'),
  encoded(swells(1.3), 'mp3'),
]);
const scratched = (file, at) => Buffer.from(file).fill(0x55, at, at + 20);
const id3v1 = Buffer.from('TAG'.padEnd(128));

describe.each(Object.entries({ vorbis, opus }))('an Ogg file of %s', (_, file) => {
  const pages = file
    .toString('latin1')
    .split(/(?=OggS\0)/)
    .map((page) => Buffer.from(page, 'latin1'));

  it.each([
    ['a flaw in its last page', [scratched(file, file.length - 40)], /fails its checksum/],
    ['a flaw in the middle', [scratched(file, file.length >> 1)], /fails its checksum/],
    ['a page left out', pages.toSpliced(-2, 1), /pages is missing/],
    ['a cut between two pages', pages.slice(0, -1), /cut off/],
    ['a second recording after it', [file, opus], /several recordings/],
  ])('is refused with %s', (_, parts, message) => expect(open(...parts)).rejects.toThrow(message));

  it('is read whole with a tag after it', async () => {
    expect((await open(file, id3v1)).audioSha256).toBe((await open(file)).audioSha256);
  });
});

describe('a FLAC file that states no length', () => {
  const piped = Buffer.from(flac).fill(0, 22, 26);

  it('is read whole', async () => {
    expect((await open(piped)).audioSha256).toBe((await open(flac)).audioSha256);
  });

  it.each([
    ['a flaw in its first frame', scratched(piped, piped.indexOf('fff8', 42, 'hex') + 100)],
    ['a flaw in its last frame', scratched(piped, piped.length - 40)],
    ['a cut', piped.subarray(0, piped.length >> 1)],
  ])('is refused with %s', (_, file) => expect(open(file)).rejects.toThrow(/damaged/));
});

it.each([1.3, 3])('an MP3 file keeps peaks of %d times full scale', async (level) => {
  const planes = swells(level);
  const expected = signal(2 * planes[0].length, 1, (n) => planes[n & 1][n >> 1]);
  const samples = await samplesOf(await encoded(planes, 'mp3'));
  expect(samples).toHaveLength(expected.length);
  expect(largestGap(samples, expected)).toBeLessThan(0.05 * level);
});

describe.skipIf(spawnSync('ffmpeg', ['-version']).error)('beside ffmpeg', () => {
  const ffmpeg = (input, output, options) =>
    execFileSync('ffmpeg', ['-v', 'error', '-i', save(input), ...options.split(' '), '-f', output, '-']);
  const loud = wav(swells(1.5), { bits: 32, float: true });

  it.each([
    ['MPEG-1 stereo MP3', 'mp3', '-ar 44100'],
    ['MPEG-1 mono MP3', 'mp3', '-ar 44100 -af pan=mono|c0=c0'],
    ['MPEG-2 stereo MP3', 'mp3', '-ar 22050'],
    ['MPEG-2.5 mono MP3', 'mp3', '-ar 8000 -af pan=mono|c0=c0'],
    ['Opus that starts after time zero', 'ogg', '-c:a libopus -output_ts_offset 100'],
  ])('loud %s has the same samples', async (_, format, options) => {
    const file = ffmpeg(loud, format, options);
    const expected = new Float32Array(new Uint8Array(ffmpeg(file, 'f32le', '-vn')).buffer);
    const samples = await samplesOf(file);
    expect(samples).toHaveLength(expected.length);
    expect(largestGap(samples, expected)).toBeLessThan(1e-3);
  });
});

it("decoding and resampling give back all of the decoder's memory", async () => {
  const highestFree = () =>
    withLibav(async (libav) => {
      const blocks = Array.from({ length: 100_000 }, () => libav.malloc_sync(64));
      for (const block of blocks) libav.free_sync(block);
      return blocks.reduce((a, b) => Math.max(a, b));
    });
  async function round() {
    for (const file of [vorbis, opus, loudMp3]) await open(file);
    await resample((await open(flac)).pcm, 44100, spool);
    return highestFree();
  }
  await round();
  expect(await round()).toBe(await round());
});
