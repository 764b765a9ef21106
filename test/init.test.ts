import fs from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, it } from 'vitest';
import { initStudy } from '../lib/study/prepare/init.ts';
import { outlineStudy } from '../lib/study/prepare/outline.ts';
import { prepareStudy } from '../lib/study/prepare/study.ts';
import { earwitness, json } from './support/command.ts';
import { scratch, toneWav } from './support/studies.ts';

/** Folders of tones, by their files' names. */
function folders(names: Record<string, string[]>) {
  const root = scratch();
  const dirs = Object.entries(names).map(([folder, files], condition) => {
    fs.mkdirSync(join(root, folder), { recursive: true });
    for (const [i, file] of files.entries())
      fs.writeFileSync(join(root, folder, file), toneWav(condition, i));
    return join(root, folder);
  });
  return { root, dirs };
}

const takes = (prefix) =>
  [1, 2, 3, 4, 5, 6].flatMap((i) => [7, 8].map((seed) => `${prefix}P${i}_seed00${seed}.wav`));

it('goes from two folders to a study that checks, stores nothing, and knows its clips once sealed', async () => {
  const { root, dirs } = folders({
    adapter: takes('lora_'),
    base: [...takes('base_'), 'base_P9_seed1.wav', '.DS_Store'],
  });
  const place = { data: join(root, 'data') };
  const { studyFile, warnings } = await json(['init', ...dirs, '--out', root], place);
  expect(warnings).toMatchObject([{ cause: expect.stringContaining('base_P9_seed1.wav') }]);
  const schema = fs.readFileSync(studyFile, 'utf8').match(/^# yaml-language-server: \$schema=(.+)/)[1];
  expect(JSON.parse(fs.readFileSync(resolve(root, schema), 'utf8')).required).toContain('blocks');

  const { code, stdout, stderr } = await earwitness(['check', studyFile], place);
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /-16 LUFS[^]*\(gate\): adapter against base[^]*12 over 6 prompts[^]*P1 \(007 and 008\)[^]*clears at \d+ of 12/,
  );
  expect(stderr).toMatch(
    /^Warning: 1 clip will not be heard.*base_P9_seed1.*\nWarning: The gate A has a power of .*\n$/,
  );
  expect(fs.existsSync(place.data)).toBe(false);

  await json(['seal', studyFile], place);
  expect((await json(['check', studyFile], place)).warnings.at(-1).cause).toContain('used 24 of these clips');
});

it('lists files with no partner, so that each is dropped with a reason or sealed as unpaired', async () => {
  const { root, dirs } = folders({
    base: [...takes(''), 'P8_seed1.wav'],
    tuned: [...takes(''), 'P9_seed1.wav'],
  });
  const { studyFile, warnings } = await initStudy(dirs, root);
  expect(warnings).toMatchObject([
    { cause: expect.stringMatching(/will stop the seal: .*tuned.P9_seed1/) },
    { cause: expect.stringMatching(/will not be heard: .*base.P8_seed1/) },
  ]);
  await expect(prepareStudy(studyFile)).rejects.toMatchObject({
    problems: [{ clip: 'tuned/P9_seed1.wav', kind: 'no-partner' }],
  });

  fs.appendFileSync(studyFile, 'dropped: [{ block: A, prompt: P9, seed: 1, reason: no baseline }]');
  const { design } = await prepareStudy(studyFile);
  expect(design.unpaired).toEqual(['base/P8_seed1.wav']);
  expect(design.blocks[0].first.pairs).toHaveLength(12);
});

it('never overwrites', async () => {
  const { root, dirs } = folders({ a: ['1.wav'], b: ['1.wav'] });
  fs.writeFileSync(join(root, 'clips.csv'), 'mine');
  await expect(initStudy(dirs, root)).rejects.toThrow('clips.csv already exists');
  expect(fs.readdirSync(root)).toEqual(['a', 'b', 'clips.csv']);
  expect(fs.readFileSync(join(root, 'clips.csv'), 'utf8')).toBe('mine');
});

it('refuses folders in which nothing pairs', async () => {
  const { root, dirs } = folders({ a: ['jazz.wav', 'pop.wav'], b: ['1.wav', '2.wav'] });
  await expect(initStudy(dirs, root)).rejects.toThrow('No file of b has a partner in a');
});

it.each([
  [
    ['run1/audio', 'run2/audio'],
    ['run1', 'run2'],
  ],
  [
    ['null', '007'],
    ['null', '007'],
  ],
  [
    ['=a: b, "c" #d', 'été'],
    ['a: b, "c" #d', 'été'],
  ],
])('writes a sound study from the folders %j', async (names, [baseline, candidate]) => {
  const { root, dirs } = folders(Object.fromEntries(names.map((name) => [name, ['=1+1.wav', 'b, c.wav']])));
  const { studyFile, clipList } = await initStudy(dirs, root);
  expect(await outlineStudy(studyFile)).toMatchObject({
    problems: [],
    blocks: [{ settings: { baseline, candidate, role: 'descriptive', pairs: 2 } }],
  });
  expect(fs.readFileSync(clipList, 'utf8')).not.toMatch(/(^|,)"?=/m);
});
