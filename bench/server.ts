import { statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Sealed } from '../lib/study/seal.ts';
import { json, serve } from '../test/support/command.ts';
import { filesIn, realClips } from './audio-clips.ts';
import { earwitness, median, repeat, timeProcess, type Bench, type Row } from './harness.ts';
import { crowd } from './server-crowd.ts';
import { flatOut, longSitting } from './server-rates.ts';

const panelSize = 200;

/** 42 pairs of real clips and 12 sentinels, for one listener or a panel. */
function realStudy(clips: string[], folder: string, listeners: number): string {
  const rows = clips.map((path, i) => `${path},${i % 2 ? 'tuned' : 'base'},P${i >> 2},${(i >> 1) % 2}`);
  writeFileSync(join(folder, 'clips.csv'), ['path,condition,prompt,seed', ...rows].join('\n'));
  const blocks = [{ name: 'A', role: 'gate', baseline: 'base', candidate: 'tuned', sentinels: 12 }];
  const study = {
    title: 'Bench',
    clips: 'clips.csv',
    minListenSeconds: 0,
    blocks,
    ...(listeners > 1 && { panel: { size: listeners } }),
  };
  writeFileSync(join(folder, `${listeners}.yaml`), JSON.stringify(study));
  return join(folder, `${listeners}.yaml`);
}

async function panelSealing(one: string, panel: string, scratch: string): Promise<Row[]> {
  const seal = async (file: string, name: string): Promise<{ seconds: number; megabytes: number }> => {
    const { wallSeconds } = await timeProcess([...earwitness, 'seal', file, '--data', join(scratch, name)]);
    const packs = await filesIn(join(scratch, name, 'clips'));
    return {
      seconds: wallSeconds,
      megabytes: packs.reduce((sum, pack) => sum + statSync(pack).size / 1e6, 0),
    };
  };
  const runs = await repeat(3, async (run) => [
    await seal(one, `one-${run}`),
    await seal(panel, `panel-${run}`),
  ]);
  const row = (name: string, unit: Row['unit'], of: 'seconds' | 'megabytes', atMostTimes: number): Row => ({
    name,
    unit,
    figure: median(runs.map((run) => run[1][of])),
    baseline: { name: 'for one listener', figure: median(runs.map((run) => run[0][of])) },
    target: { atMostTimes },
  });
  return [
    row(`Seal for ${panelSize} listeners`, 's', 'seconds', 2),
    row(`Clip storage for ${panelSize} listeners`, 'MB', 'megabytes', 1.1),
  ];
}

export const run: Bench = async (scratch) => {
  process.env.EARWITNESS_SCRATCH = scratch;
  const clips = await realClips(join(scratch, 'real'));
  const [one, panel] = [1, panelSize].map((listeners) => realStudy(clips, dirname(clips[0]), listeners));
  const rows = await panelSealing(one, panel, scratch);

  const data = join(scratch, 'served');
  const sealed = await json<Sealed>(['seal', panel], { data });
  const server = await serve({ data });
  try {
    rows.push(...(await flatOut(server, data, await json<Sealed>(['seal', panel], { data }), clips)));
    rows.push(...(await longSitting(server, data)), ...(await crowd(server, data, sealed)));
  } finally {
    await server.stop();
  }
  return rows;
};
