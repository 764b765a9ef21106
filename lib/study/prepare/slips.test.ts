import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { signal, wav } from '../../../test/support/audio-files.ts';
import { Rehearsal, winning } from '../../../test/support/rehearsal.ts';
import { grid, smallStudy, writeClips } from '../../../test/support/studies.ts';
import { designWarnings } from '../../protocol/input/warnings.ts';
import { sealedState } from '../../protocol/study-state.ts';
import { describeProblem } from '../../refusal.ts';
import { prepareAmendment } from './amendment.ts';
import { outlineStudy } from './outline.ts';
import { prepareStudy } from './study.ts';
import { buildReport } from '../../../test/support/whole.ts';

const both = ['base', 'tuned'];
const beside = (file, name) => join(dirname(file), name);
const said = (problems) => problems.map(describeProblem).join('\n');
const folders = { clips: { base: 'base', tuned: 'tuned' } };
const reserves = grid(both, 5, [2], { use: 'reserve' });
const sealed = async () =>
  sealedState({ ...(await prepareStudy(smallStudy({ block: { sentinels: 6 } }))).design, listeners: [] });

function edited(file, from, to) {
  const list = beside(file, 'clips.csv');
  fs.writeFileSync(list, fs.readFileSync(list, 'utf8').replace(from, to));
  return file;
}

describe('a slip in a name', () => {
  it.each(['p01', 'P 01'])('refuses the prompt %s beside P01, naming both rows', async (prompt) => {
    const rows = [...grid(both, 8), ...grid(both, 1, [2], { prompt })];
    expect(said((await outlineStudy(smallStudy({ rows }))).problems)).toMatch(
      /^clips.csv, row 18.*only in case or spacing from "P01" at clips.csv, row 2 .*row 19/,
    );
    expect(said((await outlineStudy(smallStudy({ rows, settings: folders }))).problems)).toContain(
      'only in case',
    );
  });

  it('refuses a reserve that respells a sealed prompt or condition', async () => {
    const rows = reserves.map((row) => ({ ...row, prompt: row.prompt.replace('P01', 'p01') }));
    const reserve = edited(writeClips({ rows }), ',"base",', ',"Base",');
    await expect(prepareAmendment(await sealed(), { reserve })).rejects.toThrow(
      /from the sealed "P01"[^]*row 2 .*Did you mean "base"/,
    );
  });

  it.each(['Base', 'bsae'])('names the row of the condition %s', async (typed) => {
    const { problems, warnings } = await outlineStudy(edited(smallStudy(), ',"base",', `,"${typed}",`));
    expect(said(typed === 'Base' ? problems : warnings)).toMatch(/clips.csv, row 2\b.*Did you mean "base"/);
  });

  it.each([
    ['P#a', 'P#b', true],
    ['p#s1', 'p#s2', true],
    ['P#_v1', 'P#_v2', true],
    ['P# (1)', 'P# (2)', true],
    ['P1#', 'P2#', false],
    ['prompt1#', 'prompt2#', false],
  ])('takes %s and %s for takes: %s', async (one, two, warned) => {
    const prompts = [...'1234'].flatMap((n) => [one, two].map((name) => name.replace('#', n)));
    const rows = prompts.flatMap((prompt) => grid(both, 1, [1], { prompt }));
    const { settings, clips, blocks } = await outlineStudy(smallStudy({ rows }));
    expect(said(designWarnings(settings, clips, blocks)).includes('look like takes')).toBe(warned);
  });

  it.each(['usage', 'split'])('refuses uses in a column named %s, unless all are trials', async (name) => {
    const problems = async (rows) =>
      said((await outlineStudy(edited(smallStudy({ rows }), ',use', `,${name}`))).problems);
    expect(await problems([...grid(both, 8), ...reserves])).toMatch(/holds uses.*Did you mean "use"/);
    expect(await problems(grid(both, 8))).toBe('');
  });
});

it('seals and reports a baseline whose candidate was deleted, unless it is dropped', async () => {
  const designWith = async (dropped) => {
    const file = smallStudy({ settings: { ...folders, dropped } });
    fs.rmSync(beside(file, 'tuned/P08_seed1.wav'));
    return (await prepareStudy(file)).design;
  };
  const design = await designWith([]);
  expect(design.unpaired).toEqual(['base/P08_seed1.wav']);
  const { notes } = buildReport(new Rehearsal(design).sit(0, winning([7])).unseal());
  expect(notes.join()).toMatch(/1 clip .* out of every pair.*base\/P08_seed1.wav/);
  expect(await designWith([{ block: 'A', prompt: 'P08', reason: 'lost' }])).not.toHaveProperty('unpaired');
});

describe('a pair that is one sound once matched', () => {
  const sound = (hertz, gain: (t: number) => number = () => 1) =>
    signal(1, 16_000, (t) => 0.3 * gain(t) * Math.sin(2 * Math.PI * hertz * t * (1 + t)));
  const put = (file, name, base, tuned) =>
    [base, tuned].forEach((planes, i) =>
      fs.writeFileSync(beside(file, `${both[i]}/${name}.wav`), wav(planes, { rate: 16_000 })),
    );
  const named = (warnings) => said(warnings).match(/\S+(?= = )/g);

  it.each([16, 24])(
    'is named at %i bits, unlike one that differs in polarity, a passage or a side',
    async (bitDepth) => {
      const file = smallStudy({ settings: { bitDepth } });
      put(file, 'P01_seed1', [sound(310)], [sound(310, () => 0.1)]);
      put(file, 'P02_seed1', [sound(320)], [sound(320), sound(320)]);
      put(file, 'P03_seed1', [sound(330)], [sound(330, () => -1)]);
      put(file, 'P04_seed1', [sound(340)], [sound(340, (t) => (t > 0.9 && t < 0.92 ? -1 : 1))]);
      put(file, 'P05_seed1', [sound(350)], [sound(350), sound(350, () => -1)]);
      const { design, warnings } = await prepareStudy(file);
      expect(named(warnings)).toEqual(['tuned/P01_seed1.wav', 'tuned/P02_seed1.wav']);
      expect(JSON.stringify(design)).not.toContain('sketch');
    },
  );

  it('is named in an amendment', async () => {
    const reserve = writeClips({ rows: reserves });
    put(reserve, 'P03_seed2', [sound(310)], [sound(310, () => 0.5)]);
    const warnings = [];
    await prepareAmendment(await sealed(), { reserve }, { onWarnings: (all) => warnings.push(...all) });
    expect(named(warnings)).toEqual(['tuned/P03_seed2.wav']);
  });
});
