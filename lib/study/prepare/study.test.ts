import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { packAt, grid, houseStudy, scratch, smallStudy, toneWav } from '../../../test/support/studies.ts';
import { checkTrialSize } from '../../protocol/input/audio-rules.ts';
import { noFindings } from '../../protocol/input/findings.ts';
import { summarise } from '../../protocol/summary.ts';
import { describeProblem } from '../../refusal.ts';
import { outlineStudy } from './outline.ts';
import { prepareStudy } from './study.ts';

const beside = (file, name) => join(dirname(file), name);
const copy = (file, from, to) => fs.copyFileSync(beside(file, `${from}.wav`), beside(file, `${to}.wav`));
const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
const refusal = (file, options = {}) =>
  prepareStudy(file, options).then(
    () => [],
    (error) => error.problems.map(describeProblem),
  );
const saying = (...parts) => parts.map((part) => expect.stringContaining(part));
const outlined = async (file, options = {}) =>
  (await outlineStudy(file, options)).problems.map(describeProblem);

describe('preparing a study', () => {
  it('gives a design that survives JSON, and whose clips lie in the pack', async () => {
    const file = houseStudy({ settings: { preregistration: 'PREREG.md', readings: 'scores/readings.csv' } });
    fs.writeFileSync(beside(file, 'PREREG.md'), 'abc');
    fs.mkdirSync(beside(file, 'scores'));
    fs.writeFileSync(
      beside(file, 'scores/readings.csv'),
      'path,pq\nbase/P01_seed1.wav,-0\n../base/P02_seed1.wav,7',
    );
    fs.writeFileSync(beside(file, 'base/P01_seed1.wav'), toneWav(0, 99, { seconds: 1 }));
    const pack = join(scratch(), 'clips.pcm');
    const { design } = await prepareStudy(file, { pack: packAt(pack) });

    expect(JSON.parse(JSON.stringify(design))).toStrictEqual(design);
    expect(design.preregistration).toEqual({ name: 'PREREG.md', sha256: sha256('abc') });
    expect(design.readings).toEqual([
      {
        metric: 'pq',
        values: [
          ['base/P01_seed1.wav', 0],
          ['base/P02_seed1.wav', 7],
        ],
      },
    ]);
    const stored = fs.readFileSync(pack);
    for (const clip of design.clips) {
      expect(clip).not.toHaveProperty('where');
      expect(clip.pack).toBe('clips.pcm');
      expect(clip.frames).toBe(clip.prompt === 'P01' && clip.seed === '1' ? 16_000 : 8000);
      expect(clip.sourceSha256).toBe(sha256(fs.readFileSync(beside(file, clip.path))));
      expect(clip.deliveredSha256).toBe(sha256(stored.subarray(clip.offset, clip.offset + 2 * clip.frames)));
    }
    const summary = summarise(design);
    expect(summary).toMatchObject({ clips: 108, trials: 72, seconds: { least: 72 * 3 } });
    expect(summary.blocks[0].seconds.whole).toBe(11 + 2 + 12 * 3);
    expect(summary.blocks[1].clusters[0]).toEqual({ prompt: 'P01', seeds: ['1', '2'], pairs: 2 });
  });

  it('lists the problems of the study file, the list and the audio together', async () => {
    const file = smallStudy({ block: { pairs: 9 }, settings: { caveat: 'x', rho: 3 } });
    fs.rmSync(beside(file, 'base/P01_seed1.wav'));
    fs.writeFileSync(beside(file, 'base/P02_seed1.wav'), toneWav(0, 1).fill(0, 44));
    copy(file, 'base/P03_seed1', 'tuned/P03_seed1');
    expect(await refusal(file)).toEqual(
      saying(
        'Did you mean "caveats"?',
        '"rho" must be below 1',
        'states 9 pairs, but has 8',
        'row 2: base/P01_seed1.wav does not exist',
        'row 3: base/P02_seed1.wav is silent',
        'row 12: tuned/P03_seed1.wav holds the same audio',
      ),
    );
  });

  it('still checks the audio when the blocks cannot be read', async () => {
    const file = smallStudy({ block: { role: 'gaet' } });
    fs.writeFileSync(beside(file, 'base/P02_seed1.wav'), toneWav(0, 1).fill(0, 44));
    expect(await refusal(file)).toEqual(saying('Did you mean "gate"?', 'base/P02_seed1.wav is silent'));
  });

  it('refuses a reserve pair that repeats a scored one, and leaves no pack', async () => {
    const rows = [...grid(['base', 'tuned'], 5), ...grid(['base', 'tuned'], 5, [2], { use: 'reserve' })];
    const file = smallStudy({ rows, block: { sentinels: 6 } });
    copy(file, 'base/P01_seed1', 'tuned/P02_seed2');
    copy(file, 'tuned/P01_seed1', 'base/P02_seed2');
    const folder = scratch();
    expect(await refusal(file, { pack: packAt(join(folder, 'pack')) })).toEqual(
      saying('repeat the audio of base/P01_seed1.wav'),
    );
    expect(fs.readdirSync(folder)).toEqual([]);
  });

  it('lets a control hold the same audio twice, and never reads a dropped pair', async () => {
    const file = smallStudy({
      block: { role: 'control' },
      settings: { dropped: [{ block: 'A', prompt: 'P02', reason: 'lost' }] },
    });
    copy(file, 'base/P01_seed1', 'tuned/P01_seed1');
    fs.rmSync(beside(file, 'tuned/P02_seed1.wav'));
    expect((await prepareStudy(file)).design.clips).toHaveLength(14);
  });

  it('refuses a listening gate longer than every clip only where the file states it', async () => {
    expect(await refusal(smallStudy({ settings: { minListenSeconds: 5 } }))).toEqual(
      saying('longest clip lasts 0.5 s'),
    );
    expect(await refusal(smallStudy({ settings: { minListenSeconds: undefined } }))).toEqual([]);
  });

  it('refuses a trial too large for a browser, naming the length and rate that fit', () => {
    const sizeProblems = (sampleRate, method) => {
      const findings = noFindings();
      checkTrialSize(
        [{ path: 'a.wav', frames: 600 * sampleRate }],
        [{ method }],
        { sampleRate, channels: 2 },
        findings,
      );
      return findings.problems.map(describeProblem);
    };
    expect(sizeProblems(48_000, 'preference')).toEqual([]);
    expect(sizeProblems(48_000, 'abx')).toEqual(saying('692 MB'));
    expect(sizeProblems(96_000, 'preference')).toEqual(saying('to 325 s, or resample every clip to 48 kHz'));
  });
});

describe("a study's files", () => {
  it('may be folders, whose strays are named', async () => {
    const file = smallStudy({ settings: { clips: { base: './base/', tuned: '.\\tuned' } } });
    fs.rmSync(beside(file, 'tuned/P08_seed1.wav'));
    fs.writeFileSync(beside(file, 'base/._P01_seed1.wav'), '');
    const { clips, problems, warnings } = await outlineStudy(file);
    expect(problems).toEqual([]);
    expect(clips[1]).toMatchObject({ path: 'tuned/P01_seed1.wav', prompt: 'P01', seed: '1' });
    expect(warnings[0].cause).toContain('no partner: base/P08_seed1.wav');
  });

  it('are found whichever way the disk stores their accents', async () => {
    const file = smallStudy({
      rows: grid(['base', 'été'], 5).map((row) => ({ ...row, prompt: `é${row.prompt}` })),
      block: { candidate: 'été' },
    });
    fs.renameSync(beside(file, 'été'), beside(file, 'été'.normalize('NFD')));
    expect(await outlined(file)).toEqual([]);
  });

  it('stay within a folder when asked, by any road', async () => {
    const other = smallStudy();
    const file = smallStudy({
      settings: { readings: beside(other, 'clips.csv'), preregistration: '..\\absent.md' },
    });
    fs.rmSync(beside(file, 'base/P01_seed1.wav'));
    fs.symlinkSync(beside(other, 'base/P01_seed1.wav'), beside(file, 'base/P01_seed1.wav'));
    expect(await outlined(file, { within: dirname(file) })).toEqual(
      saying('P01_seed1.wav leads outside', 'clips.csv leads outside', 'absent.md leads outside'),
    );
    expect(await outlined(other, { within: dirname(other) })).toEqual([]);
    expect(await outlined(other, { within: dirname(file) })).toEqual(saying('leads outside'));
  });

  it('are named when absent, of the wrong kind or too large', async () => {
    const file = smallStudy({ settings: { clips: 'base' } });
    expect(await outlined(file)).toEqual(saying('base is not a file'));
    expect(await outlined(beside(file, 'none.yaml'))).toEqual(saying('none.yaml does not exist'));
    fs.truncateSync(file, 1_000_001);
    expect(await outlined(file)).toEqual(saying('over the limit of 1 MB'));
  });

  it('leave a check waiting, by name, for readings that they lack', async () => {
    const checks = [{ name: 'Q', metric: 'pq', rule: 'at-most', value: 1 }];
    const file = smallStudy({ prompts: 5, settings: { checks, readings: 'r.csv' } });
    fs.writeFileSync(
      beside(file, 'r.csv'),
      `path,pq\n${[1, 2, 3, 4].map((i) => `tuned/P0${i}_seed1.wav,1\n`).join('')}`,
    );
    expect((await outlineStudy(file)).warnings[0].cause).toBe(
      'The check "Q" has no reading of pq for tuned/P05_seed1.wav.',
    );
  });
});
