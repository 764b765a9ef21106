import { createHash } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { chunk, played, scratchFolder, signal, tone, wav } from '../../test/support/audio-files.ts';
import { component, exhaustivePeak, largestGap, referenceLufs } from '../../test/support/reference-meter.ts';
import { seededRandom } from '../stats/random.ts';
import { Checksum } from './checksum.ts';
import { matchClips } from './match.ts';
import { kernels } from './meter/oversampling.ts';

const { folder, save } = scratchFolder();
const float = { bits: 32, float: true };
const peaky = signal(2, 48000, (t, n) => 0.04 * Math.sin(2 * Math.PI * 440 * t) + (n % 48000 < 2 ? 0.85 : 0));

async function match(files, { padGroups = [], ...request } = {}) {
  const out = mkdtempSync(join(folder, 'out-'));
  const paths = files.map((_, clip) => join(out, `${clip}.wav`));
  const clips = files.map((file, clip) => ({ path: save(file), padGroup: padGroups[clip] }));
  const result = await matchClips({
    clips,
    truePeak: -1,
    bitDepth: 16,
    output: { kind: 'wavs', paths },
    ...request,
  });
  const written = readdirSync(out);
  const bytes = written.length ? paths.map((path) => readFileSync(path)) : [];
  return { ...result, written, bytes, heard: bytes.map(played) };
}

it('brings any clip to the level and under the ceiling, by one gain and dither alone', async () => {
  const clip = fc.record({
    seed: fc.nat(),
    frames: fc.integer({ min: 19_200, max: 50_000 }),
    channels: fc.constantFrom(1, 2),
    db: fc.integer({ min: -20, max: 12 }),
    noise: fc.constantFrom(0, 0.05, 1),
    click: fc.constantFrom(0, 0, 8),
    decay: fc.constantFrom(0, 4),
  });
  const render = ({ seed, frames, channels, db, noise, click, decay }) => {
    const random = seededRandom(seed);
    return Array.from({ length: channels }, () => {
      const speed = 600 + 60_000 * random() ** 3;
      const at = (t, n) =>
        Math.exp(-decay * t) * (Math.sin(speed * t) + noise * (random() - 0.5)) + (n === 777 ? click : 0);
      return signal(frames / 48000, 48000, (t, n) => Math.fround(10 ** (db / 20) * at(t, n)));
    });
  };
  await fc.assert(
    fc.asyncProperty(
      fc.array(clip, { minLength: 2, maxLength: 5 }),
      fc.constantFrom(16, 24),
      fc.constantFrom(0, -1, -6),
      async (clips, bitDepth, truePeak) => {
        const sources = clips.map(render);
        const result = await match(
          sources.map((planes) => wav(planes, float)),
          { bitDepth, truePeak },
        );
        expect(result.problems).toBeUndefined();
        result.heard.forEach(({ planes }, i) => {
          const { gainDb, after } = result.clips[i];
          expect(Math.abs(referenceLufs(planes) - result.delivery.lufs)).toBeLessThan(0.005);
          expect(after.lufs).toBeCloseTo(referenceLufs(planes), 5);
          expect(after.truePeak).toBeCloseTo(exhaustivePeak(planes, kernels), 9);
          expect(after.truePeak).toBeLessThan(truePeak - 0.09);
          const step = 2 ** (1 - bitDepth);
          // Dither and rounding move a sample by 1.5 steps at most, and the gain has single precision.
          planes.forEach((plane, side) =>
            expect(largestGap(plane, sources[i][side] ?? sources[i][0], 10 ** (gainDb / 20))).toBeLessThan(
              1.5 * step + 6e-8,
            ),
          );
        });
      },
    ),
    { seed: 1, numRuns: 10 },
  );
});

it('dithers without bias, at the power of triangular dither', async () => {
  const source = tone(2).map(Math.fround);
  const { heard, clips } = await match([wav([source], float)]);
  const errors = heard[0].planes[0].map((x, n) => (x - source[n] * 10 ** (clips[0].gainDb / 20)) * 32768);
  expect(errors.reduce((sum, e) => sum + e) / errors.length).toBeCloseTo(0, 1);
  expect(errors.reduce((sum, e) => sum + e * e, 0) / errors.length).toBeCloseTo(1 / 6 + 1 / 12, 2);
});

it('delivers the same samples from the same sound, in any company and under any tags, and no tag', async () => {
  const tagged = wav([tone(1)], { before: chunk('LIST', Buffer.from('INFOadapter')) });
  const [alone, among] = [await match([wav([tone(1)])]), await match([wav([tone(2)]), tagged])];
  expect(among.bytes[1].equals(alone.bytes[0])).toBe(true);
  expect(alone.bytes[0]).toHaveLength(44 + 96_000);
});

it('plays mono in both ears beside stereo, and pads a pair to one length before measuring', async () => {
  const files = [wav([tone(0.6)]), wav([tone(1), tone(1, { level: -0.25 })]), wav([tone(0.5)])];
  const { heard } = await match(files, { padGroups: ['pair', 'pair'] });
  expect(heard.map(({ planes }) => planes[1].length)).toEqual([48000, 48000, 24000]);
  expect(largestGap(...heard[0].planes)).toBe(0);
  expect(heard[0].planes[0].subarray(28_800).some(Boolean)).toBe(false);
  for (const { planes } of heard) expect(referenceLufs(planes)).toBeCloseTo(-16, 2);
});

it.each([
  [44100, 96000],
  [22050, 48000],
  [44101, 48000],
])('brings %i Hz to %i Hz with its length, pitch, timing and treble intact', async (rate, highest) => {
  const treble = 10 * Math.floor(rate * 0.045);
  const source = signal(
    1,
    rate,
    (t) => 0.1 * (Math.sin(2 * Math.PI * 440 * t) + Math.sin(2 * Math.PI * treble * t)),
  );
  const { heard, clips } = await match([
    wav([source], { rate, bits: 24 }),
    wav([tone(1, { rate: highest })], { rate: highest }),
  ]);
  expect([heard[0].rate, heard[0].planes[0].length]).toEqual([highest, highest]);
  const middle = heard[0].planes[0].subarray(highest / 10, highest * 0.9);
  for (const hertz of [440, treble]) {
    const { amplitude, phase } = component(middle, hertz, highest);
    expect(20 * Math.log10(amplitude / 0.1)).toBeCloseTo(clips[0].gainDb, 1);
    expect(phase).toBeCloseTo(0, 2);
  }
  expect(component(middle, rate - treble, highest).amplitude).toBeLessThan(1e-4);
});

it('lowers the level for a quiet clip with sharp peaks, by no more than it must', async () => {
  const files = [wav([tone(1)]), wav([peaky])];
  const lowered = await match(files);
  const { lufs } = lowered.delivery;
  expect(lowered.loweredBy).toEqual([1]);
  expect(lowered.clips[1].after.truePeak).toBeGreaterThan(-1.2);
  expect((await match(files, { lufs })).ok).toBe(true);
  expect((await match(files, { lufs: lufs + 0.1 })).problems).toEqual([
    {
      clip: 1,
      cause: expect.stringContaining('by gain alone'),
      fix: expect.stringContaining(`${lufs.toFixed(1)} LUFS`),
    },
  ]);
});

it('reaches a level so low that the dither adds to it', async () => {
  const { heard } = await match([wav([tone(1)])], { lufs: -69 });
  expect(Math.abs(referenceLufs(heard[0].planes) + 69)).toBeLessThan(0.005);
});

it('lists every problem at once, and writes nothing', async () => {
  const files = [tone(2), tone(2, { level: 0 }), tone(2, { level: 0.002 }), tone(2.11), peaky, tone(1.9)].map(
    (plane) => wav([plane]),
  );
  const format = { sampleRate: 48000, channels: 1 };
  const result = await match([...files, '', wav([tone(2), tone(2)])], {
    lufs: -16,
    durationSeconds: 2,
    format,
  });
  expect(result.problems.map(({ clip, cause }) => `${clip} ${cause}`)).toEqual(
    [/^1 is silent/, /^2 is silent/, /^3 lasts 2.11 s/, /^4 cannot reach/, /^6 is empty/, /^7 is stereo/].map(
      (text) => expect.stringMatching(text),
    ),
  );
  expect(result.audioSha256.map(Boolean)).toEqual([true, true, true, true, true, true, false, true]);
  expect(result.written).toEqual([]);
});

it('refuses too many clips, and a ceiling above full scale, before reading any', async () => {
  const clips = Array(50_001).fill({ path: 'none.wav' });
  const { problems } = await matchClips({ clips, truePeak: 1, bitDepth: 16, output: { kind: 'none' } });
  expect(problems.map(({ cause }) => cause)).toEqual([
    expect.stringMatching(/limit is 50000/),
    expect.stringMatching(/1 dBTP/),
  ]);
});

it('packs the samples of its WAV files and their checksums in a fixed format, reports progress, and leaves no thread', async () => {
  const files = [
    wav([tone(0.5)]),
    wav([tone(0.50003, { hertz: 880 })]),
    wav([tone(0.7, { rate: 96000 })], { rate: 96000 }),
  ];
  const request = { bitDepth: 24, format: { sampleRate: 48000, channels: 1 } };
  const [path, progress, checksumKey] = [join(folder, 'pack'), [], '5e'.repeat(32)];
  const { bytes } = await match(files, request);
  const { clips } = await match(files, {
    ...request,
    output: { kind: 'pack', path, checksumKey },
    onProgress: (...step) => progress.push(step),
  });
  const pack = readFileSync(path);
  expect(pack).toHaveLength(3 * (24_000 + 24_001 + 33_600 + 32));
  clips.forEach(({ offset, frames, deliveredSha256 }, clip) => {
    const samples = pack.subarray(offset, offset + 3 * frames);
    expect(samples.equals(bytes[clip].subarray(44, 44 + 3 * frames))).toBe(true);
    expect(createHash('sha256').update(samples).digest('hex')).toBe(deliveredSha256);
    const checksum = new Checksum(checksumKey);
    checksum.update(samples);
    expect(pack.subarray(offset + 3 * frames).indexOf(checksum.digest(deliveredSha256))).toBe(0);
    expect([bytes[clip].readUInt32LE(4) + 8, bytes[clip].length % 2]).toEqual([bytes[clip].length, 0]);
  });
  expect(progress).toEqual([
    [1, 3],
    [2, 3],
    [3, 3],
  ]);
  expect(process.report.getReport().workers).toEqual([]);
});
