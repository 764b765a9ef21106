import { mkdir, rm, writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import { converted, joined, realClips, shortClips } from './audio-clips.ts';
import { copyRoute, gainRoute, loudnormRoute } from './audio-routes.ts';
import {
  earwitnessWithMemory,
  median,
  onAllCores,
  peakMbOf,
  repeat,
  timeProcess,
  type Row,
} from './harness.ts';

interface Cost {
  name: string;
  wallSeconds: number;
  cpuSeconds: number;
  peakMb: number;
}

const ours = [...earwitnessWithMemory, '--json'];

function row(name: string, cost: Cost, baseline: Cost, target?: Row['target']): Row {
  return {
    name,
    unit: 's',
    figure: cost.wallSeconds,
    baseline: { name: baseline.name, figure: baseline.wallSeconds },
    target,
    note: `CPU ${cost.cpuSeconds.toFixed(2)} s against ${baseline.cpuSeconds.toFixed(2)} s`,
  };
}

/** A study that pairs the clips off. */
async function studyOf(clips: string[], folder: string): Promise<string> {
  const rows = clips.map((path, clip) => [path, clip % 2 ? 'new' : 'old', `P${clip >> 1}`]);
  await writeFile(join(folder, 'clips.csv'), stringify([['path', 'condition', 'prompt'], ...rows]));
  const blocks = [{ name: 'A', role: 'gate', baseline: 'old', candidate: 'new', sentinels: 12 }];
  await writeFile(join(folder, 'study.json'), JSON.stringify({ title: 'Bench', clips: 'clips.csv', blocks }));
  return join(folder, 'study.json');
}

export async function run(scratch: string): Promise<Row[]> {
  const out = join(scratch, 'out');
  /** The median of whole runs, each into an empty folder with no earlier writes still pending. */
  const time = async (name: string, runs: number, command: string[]): Promise<Cost> => {
    const timings = await repeat(runs, async () => {
      await rm(out, { recursive: true, force: true });
      await mkdir(out);
      await timeProcess(['sync']);
      return timeProcess(command, { env: { OUT: out, DATABASE_URL: '' } });
    });
    return {
      name,
      wallSeconds: median(timings.map(({ wallSeconds }) => wallSeconds)),
      cpuSeconds: median(timings.map(({ cpuSeconds }) => cpuSeconds)),
      peakMb: median(timings.map(peakMbOf)),
    };
  };
  const match = (name: string, clips: string[], runs = 3) =>
    time(name, runs, [...ours, 'match', ...clips, '--out', out, '--overwrite']);
  const gain = (clips: string[]) => time('ffmpeg ebur128, volume, ebur128', 1, onAllCores(gainRoute, clips));
  const copy = (clips: string[], runs = 3) =>
    time(
      'cp and sha256sum',
      runs,
      onAllCores(copyRoute, clips, Math.ceil(clips.length / availableParallelism())),
    );
  const againstGain = async (name: string, clips: string[], timesFaster: number, runs?: number) =>
    row(name, await match(name, clips, runs), await gain(clips), { timesFaster });

  const wavs = await realClips(join(scratch, 'wav'));
  const house = await match('match', wavs);
  const name = 'match, 84 WAV clips of 30 s';
  const seal = await time('seal', 3, [...ours, 'seal', await studyOf(wavs, scratch), '--data', out]);
  const rows = [
    row(name, house, await copy(wavs), { atMostTimes: 2.5 }),
    row(name, house, await gain(wavs), { timesFaster: 10 }),
    row(name, house, await time('ffmpeg loudnorm twice, ebur128', 1, onAllCores(loudnormRoute, wavs)), {
      timesFaster: 30,
    }),
    row('seal, the same clips', seal, house, { atMostTimes: 1.3 }),
  ];

  const flacs = await converted(wavs, join(scratch, 'flac'), '', 'flac');
  rows.push(await againstGain('match, the same as FLAC', flacs, 2, 1));
  const mp3s = await converted(wavs, join(scratch, 'mp3'), '-b:a 192k -compression_level 9', 'mp3');
  rows.push(await againstGain('match, the same as MP3', mp3s, 2, 1));
  const crush = '-af treble=g=9,volume=20dB,alimiter=limit=0.98:attack=0.1:release=1:level=0';
  const limited = await converted(
    wavs.filter((_, clip) => clip % 4 === 0),
    join(scratch, 'limited'),
    crush,
    'wav',
  );
  rows.push(await againstGain('match, 21 of them brightened and heavily limited', limited, 2));
  const long = await joined(wavs.slice(0, 20), join(scratch, 'long.wav'));
  rows.push(await againstGain('match, one clip of 10 minutes', [long], 2));

  const shorts = await shortClips(long, join(scratch, 'short'), 2000);
  const [few, many] = [await match('200 clips', shorts.slice(0, 200)), await match('match', shorts, 1)];
  return [
    ...rows,
    row('match, 2,000 clips of 3 s', many, await copy(shorts, 1)),
    row('match, 2,000 clips of 3 s', many, few, { atMostTimes: 11 }),
    {
      name: 'match, 2,000 clips of 3 s: peak memory',
      unit: 'MB',
      figure: many.peakMb,
      baseline: { name: few.name, figure: few.peakMb },
      target: { atMostTimes: 1.3 },
    },
  ];
}
