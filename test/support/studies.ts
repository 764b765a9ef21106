import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** A new folder. Both test runners give each run a parent of its own and remove it afterwards. */
export function scratch(): string {
  return mkdtempSync(join(process.env.EARWITNESS_SCRATCH ?? tmpdir(), 'earwitness-'));
}

const lowestHz = 300;
const hzPerCondition = 400;

export interface Format {
  seconds?: number;
  sampleRate?: number;
  channels?: number;
}

/** A 16-bit WAV tone. Its pitch says which condition it is, and `variant` makes it unlike every other clip. */
export function toneWav(
  condition: number,
  variant: number,
  { seconds = 0.5, sampleRate = 16_000, channels = 1 }: Format = {},
): Buffer {
  const frames = Math.round(seconds * sampleRate);
  const hz = lowestHz + hzPerCondition * condition + 200 * ((variant * 0.618034) % 1);
  const wav = Buffer.alloc(44 + 2 * frames * channels);
  wav.write('RIFF....WAVEfmt ');
  wav.writeUInt32LE(wav.length - 8, 4);
  [16, 1 + (channels << 16), sampleRate, 2 * sampleRate * channels, 2 * channels + (16 << 16)].forEach(
    (word, i) => wav.writeUInt32LE(word, 16 + 4 * i),
  );
  wav.write('data', 36);
  wav.writeUInt32LE(wav.length - 44, 40);
  for (let i = 0; i < frames * channels; i++) {
    const phase = (2 * Math.PI * hz * Math.floor(i / channels)) / sampleRate + variant;
    wav.writeInt16LE(Math.round((12_000 / (1 + condition)) * Math.sin(phase)), 44 + 2 * i);
  }
  return wav;
}

/** The samples of a delivered WAV file, without its header and closing chunk. */
export function samplesOf(wav: Buffer): Buffer {
  const at = wav.indexOf('data') + 8;
  return wav.subarray(at, at + wav.readUInt32LE(at - 4));
}

/** Tells a delivered 16-bit tone's condition from its sound alone: the pitch of its first 0.4 s. */
export function conditionOf(wav: Buffer): number {
  const [channels, sampleRate, samples] = [wav.readUInt16LE(22), wav.readUInt32LE(24), samplesOf(wav)];
  const isHigh = (frame: number) => samples.readInt16LE(2 * channels * frame) > 0;
  let crossings = 0;
  for (let frame = 1; frame < 0.4 * sampleRate; frame++)
    crossings += Number(isHigh(frame) !== isHigh(frame - 1));
  return Math.floor((crossings / 0.8 - lowestHz + 100) / hzPerCondition);
}

export interface Row {
  condition: string;
  prompt: string;
  seed?: string | number;
  use?: string;
  [column: string]: string | number | undefined;
}

/** A row for each condition, prompt (P01 and on) and seed. */
export function grid(
  conditions: string[],
  prompts: number,
  seeds: number[] = [1],
  extra: Partial<Row> = {},
): Row[] {
  const names = Array.from({ length: prompts }, (_, i) => `P${`${i + 1}`.padStart(2, '0')}`);
  return conditions.flatMap((condition) =>
    names.flatMap((prompt) => seeds.map((seed) => ({ condition, prompt, seed, use: 'trial', ...extra }))),
  );
}

export interface Recipe extends Format {
  rows: Row[];
  /** Study file keys, laid over a title, the clip list and a listening gate of 0. */
  settings: Record<string, unknown>;
  /** The conditions from lowest pitch to highest, as `conditionOf` counts them. By default, in the order of the rows. */
  conditions?: string[];
  dir?: string;
}

/** Writes the clips and their list, and returns the list's path. */
export function writeClips(
  { rows, conditions, dir = scratch(), ...format }: Omit<Recipe, 'settings'>,
  name = 'clips.csv',
): string {
  const order = conditions ?? [...new Set(rows.map((row) => row.condition))];
  const listed: Row[] = rows.map((row) => ({
    path: `${row.condition}/${row.prompt}_seed${row.seed ?? 1}.wav`,
    ...row,
  }));
  for (const [i, row] of listed.entries()) {
    const path = join(dir, `${row.path}`);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, toneWav(order.indexOf(row.condition), i + 0.37 * Number(row.seed ?? 1), format));
  }
  const columns = [...new Set(listed.flatMap((row) => Object.keys(row)))];
  const lines = [
    columns,
    ...listed.map((row) => columns.map((column) => `"${`${row[column] ?? ''}`.replaceAll('"', '""')}"`)),
  ];
  writeFileSync(join(dir, name), `${lines.join('\n')}\n`);
  return join(dir, name);
}

/** Writes a study on short tones, and returns its file's path. */
export function writeStudy({ settings, ...clips }: Recipe): string {
  const file = join(dirname(writeClips(clips)), 'study.yaml');
  writeFileSync(
    file,
    JSON.stringify({ title: 'Tones', clips: 'clips.csv', minListenSeconds: 0, ...settings }, null, 2),
  );
  return file;
}

/** One gate block, A, of `tuned` against `base`, with one seed a prompt. */
export function smallStudy({
  prompts = 8,
  block = {},
  settings = {},
  ...rest
}: Partial<Recipe> & { prompts?: number; block?: object } = {}): string {
  const blocks = [{ name: 'A', role: 'gate', baseline: 'base', candidate: 'tuned', ...block }];
  return writeStudy({ rows: grid(['base', 'tuned'], prompts), ...rest, settings: { blocks, ...settings } });
}

/** A pack outside any store. */
export const packAt = (path: string) => ({ path, checksumKey: '0'.repeat(64) });

export const houseConditions = ['base', 'trigger', 'adapter-1.0', 'adapter-0.5'];

/** The T, A, B design: 72 trials, and 12 pairs in reserve unless `reserve` is false. */
export function houseStudy({
  reserve = true,
  settings = {},
  ...rest
}: Partial<Recipe> & { reserve?: boolean } = {}): string {
  return writeStudy({
    conditions: houseConditions,
    rows: [
      ...grid(houseConditions, 12, [1]),
      ...grid(['base', 'adapter-1.0', 'adapter-0.5'], 12, [2]),
      ...(reserve ? grid(['base', 'adapter-1.0'], 12, [3], { use: 'reserve' }) : []),
    ],
    ...rest,
    settings: {
      blocks: [
        { name: 'T', role: 'control', baseline: 'base', candidate: 'trigger' },
        { name: 'A', role: 'gate', baseline: 'base', candidate: 'adapter-1.0', pairs: 24, sentinels: 12 },
        { name: 'B', role: 'descriptive', baseline: 'base', candidate: 'adapter-0.5' },
      ],
      pooled: ['A', 'B'],
      ...settings,
    },
  });
}
