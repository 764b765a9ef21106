import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { packAt, grid, scratch, smallStudy, writeClips } from '../../../test/support/studies.ts';
import { applyStudyEvent, sealedState } from '../../protocol/study-state.ts';
import { prepareAmendment } from './amendment.ts';
import { prepareStudy } from './study.ts';

const both = ['base', 'tuned'];
let study, studyFile;

beforeAll(async () => {
  studyFile = smallStudy({ block: { sentinels: 6 }, settings: { loudness: { lufs: -20 } } });
  study = sealedState({ ...(await prepareStudy(studyFile)).design, listeners: [] });
});

function written(text) {
  const path = join(scratch(), 'file');
  writeFileSync(path, text);
  return path;
}

describe('an amendment', () => {
  it('matches its reserve to the sealed format and level, and adds to the last one', async () => {
    const rows = grid(both, 5, [2], { use: 'reserve' });
    const request = {
      reserve: writeClips({ rows, sampleRate: 8000 }),
      readings: written('path,pq\ntuned/P01_seed2.wav,7'),
    };
    const amendment = await prepareAmendment(study, request, { pack: packAt(join(scratch(), 'more')) });
    expect(amendment.reserve.blocks).toMatchObject([{ block: 0, gate: { threshold: 5 } }]);
    expect(amendment.readings).toEqual([{ metric: 'pq', values: [['tuned/P01_seed2.wav', 7]] }]);
    for (const clip of amendment.reserve.clips) {
      expect(clip).toMatchObject({ frames: 8000, pack: 'more', use: 'reserve' });
      expect(clip.after.lufs).toBeCloseTo(-20, 2);
    }

    const amended = applyStudyEvent(study, { type: 'amended', amendment, heads: [] }, '');
    const longer = writeClips({ rows: [...grid(both, 8), ...grid(both, 6, [2], { use: 'reserve' })] });
    const { reserve } = await prepareAmendment(amended, { reserve: longer });
    const clips = [...amended.clips, ...reserve.clips];
    expect(reserve.clips).toHaveLength(2);
    expect(reserve.blocks[0].pairs.map((pair) => pair.map((i) => clips[i].path))).toEqual(
      [1, 2, 3, 4, 5, 6].map((i) => both.map((name) => `${name}/P0${i}_seed2.wav`)),
    );
  });

  it('refuses an unreachable reserve, a sealed pair again and a bad check, all at once', async () => {
    const reserve = join(dirname(studyFile), 'again.csv');
    writeFileSync(
      reserve,
      'path,condition,prompt,text\nbase/P01_seed1.wav,base,P01,jazz\ntuned/P01_seed1.wav,tuned,P01',
    );
    const checks = written('- { name: Q, metric: pq, rule: at-most }');
    await expect(prepareAmendment(study, { reserve, checks })).rejects.toThrow(
      /"value" is missing[^]*sealed with no text[^]*cannot be reached[^]*repeat the audio/,
    );
  });

  it('never advises changing the sealed level', async () => {
    const loud = { ...study, seal: { ...study.seal, delivery: { ...study.seal.delivery, lufs: -1 } } };
    const reserve = writeClips({ rows: grid(both, 5, [2], { use: 'reserve' }) });
    await expect(prepareAmendment(loud, { reserve })).rejects.toThrow(
      /cannot reach -1 LUFS.*The level is sealed/,
    );
  });

  it('refuses a list that adds nothing, and another clip under a sealed path', async () => {
    await expect(prepareAmendment(study, { reserve: join(dirname(studyFile), 'clips.csv') })).rejects.toThrow(
      'adds no reserve pair',
    );
    const reserve = writeClips({ rows: grid(both, 5, [1], { use: 'reserve' }), seconds: 0.6 });
    await expect(prepareAmendment(study, { reserve })).rejects.toThrow(
      'already has another clip at base/P01_seed1.wav',
    );
  });
});
