import type { Design, Readings } from '../../lib/protocol/design.ts';
import type { StudyRecord } from './whole.ts';
import { designOf, Rehearsal, sideFor, winning, type Chooser } from './rehearsal.ts';
import { grid, houseConditions, type Row } from './studies.ts';

export const gate = { name: 'A', role: 'gate', baseline: 'base', candidate: 'tuned' };
export const houseCaveat = "Only the candidate's prompt began with the trigger word.";
export const houseReserve = grid(['base', 'adapter-1.0'], 12, [3], { use: 'reserve' });

const withGenre = (row: Row): Row => ({
  ...row,
  genre: row.prompt === 'P12' ? 'δημοτικά' : row.prompt < 'P07' ? 'jazz' : 'folk',
});

/** The T, A, B design: 18 of 24 clears, and so do 10 of the 12 in reserve. */
export function house(keys: object = {}, { reserve = true, readings = [] as Readings[] } = {}): Design {
  const rows = [
    ...grid(houseConditions, 12, [1]),
    ...grid(['base', 'adapter-1.0', 'adapter-0.5'], 12, [2]),
    ...(reserve ? houseReserve : []),
  ];
  const blocks = [
    { name: 'T', role: 'control', baseline: 'base', candidate: 'trigger' },
    { name: 'A', role: 'gate', baseline: 'base', candidate: 'adapter-1.0', sentinels: 12 },
    { name: 'B', role: 'descriptive', baseline: 'base', candidate: 'adapter-0.5' },
  ];
  const settings = { title: 'House adapter', blocks, pooled: ['A', 'B'], caveats: [houseCaveat], ...keys };
  return designOf(rows.map(withGenre), settings, readings);
}

/** One value for every clip of each condition named. */
export function readingsOf({ clips }: Design, metric: string, values: Record<string, number>): Readings {
  const read = clips.filter(({ condition }) => condition in values);
  return { metric, values: read.map(({ path, condition }) => [path, values[condition]]) };
}

export function panel(
  size: number,
  { prompts = 6, block = {}, keys = {}, traps = false, ...rest } = {},
): Design {
  const rows = [
    ...grid(['base', 'tuned'], prompts),
    ...(traps ? grid(['clean', 'broken'], 1, [9], { use: 'trap' }) : []),
  ];
  const trapped = traps && { traps: { right: 'clean', wrong: 'broken' } };
  return designOf(rows, { panel: { size, ...trapped, ...rest }, blocks: [{ ...gate, ...block }], ...keys });
}

/** Wins each pair with one chance, and otherwise answers as `winning` does. */
function atRate(rate: number, random: () => number): Chooser {
  const otherwise = winning();
  return (key, sitting) => (key.kind === 'pair' ? sideFor(key, random() < rate) : otherwise(key, sitting));
}

/** A small study with something of every kind: two listeners, amendments, a void, its rerun, a partial block and a close. */
export function eventful(): StudyRecord {
  const design = designOf(grid(['base', 'tuned', 'half'], 6).map(withGenre), {
    title: 'Adapter «β»',
    listeners: ['first', '二人目'],
    blocks: [
      { ...gate, sentinels: 6 },
      { name: 'B', role: 'descriptive', baseline: 'base', candidate: 'half' },
    ],
    pooled: ['A', 'B'],
    checks: [{ name: 'Quality floor', metric: 'pq', rule: 'no-worse-than-baseline', margin: 0.3 }],
    predictions: [{ text: 'It will clear.', verdict: 'clears' }],
    caveats: [houseCaveat],
  });
  const run = new Rehearsal(design).amend({ note: 'The room was quiet.' });
  run
    .act(0, { type: 'sitting-started' })
    .answer(0, winning(), 'Brighter, "airy"')
    .sit(0, winning([6, 4]));
  run.sit(1, winning([], [0])).addReserve(0, grid(['base', 'tuned'], 5, [2], { use: 'reserve' }));
  run.sit(1, winning([0, 4]), 13);
  const readings = readingsOf({ ...design, clips: run.study.clips }, 'pq', { base: 7.3, tuned: 7 });
  return run
    .amend({ readings: [readings] })
    .close('The second listener left', 'They sounded alike.')
    .unseal();
}

/** A dealt panel in which one listener is void, one fails a trap and one goes idle, and each seat is refilled. */
export function eventfulPanel(size = 6, prompts = 8): StudyRecord {
  const run = new Rehearsal(
    panel(size, { prompts, promptsEach: prompts - 2, block: { sentinels: 6 }, traps: true }),
  );
  const careful = winning();
  run.sit(0, winning([], [0])).refill(0);
  run.sit(1, (key, sitting) => (key.kind === 'trap' ? sideFor(key, false) : careful(key, sitting))).refill(1);
  run.sit(2, careful, 3).act(2, { type: 'went-idle' }).refill(2);
  for (const i of run.seats.keys()) run.sit(i, atRate(0.55 + 0.4 * run.random(), run.random));
  return run.unseal();
}
