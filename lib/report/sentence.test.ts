import { expect, test } from 'vitest';
import {
  eventfulPanel,
  gate,
  house,
  houseCaveat,
  houseReserve,
  panel,
  readingsOf,
} from '../../test/support/designs.ts';
import { designOf, Rehearsal, winning } from '../../test/support/rehearsal.ts';
import { grid } from '../../test/support/studies.ts';
import { buildReport, exportFiles } from '../../test/support/whole.ts';

const sat = (wins, keys = {}, options = {}) =>
  new Rehearsal(house(keys, options)).sit(0, winning(wins)).unseal();
const small = (block, wins, conditions = ['base', 'tuned']) =>
  new Rehearsal(designOf(grid(conditions, 12), { blocks: [block] })).sit(0, winning([wins])).unseal();
const panelAt = (wins) => {
  const run = new Rehearsal(panel(8));
  for (const i of run.seats.keys()) run.sit(i, winning([wins + (i % 2)]));
  return run.unseal();
};
const template = '{listener} took {k}/{n} [{lo}, {hi}], over {threshold} at {power}; control {control}.';
const metric = (binding) => [
  { checks: [{ name: 'Floor', metric: 'pq', rule: 'no-worse-than-baseline', margin: 0.3, binding }] },
  { readings: [readingsOf(house(), 'pq', { base: 7, 'adapter-1.0': 6 })] },
];
const noLargeEffect = "no large effect detected in the candidate's favour";
const baselineMore = 'chose the baseline more often';

test.each([
  [
    'a pass gives every required element',
    () => sat([6, 18]),
    [
      'operator',
      '18 of 24',
      'blind, loudness-matched and order-randomised',
      '0.551–0.880',
      'assuming independent trials',
      '12 prompts × 2 seeds',
      'threshold of 18',
      'power 0.389',
      houseCaveat,
      '2027-01-04',
      'control block T gave 6 of 12, inside',
    ],
    ['heard or chosen', 'not been measured'],
  ],
  [
    'a study without a control says so',
    () => small(gate, 12),
    ["the harness's null has not been measured"],
    [],
  ],
  [
    'clips heard before are owned up to',
    () => sat([6, 18], { heardBefore: true }),
    ['had heard or chosen the clips'],
    [],
  ],
  [
    'a control outside its band stands beside a pass',
    () => sat([10, 18]),
    ['10 of 12, outside its band of 3–9'],
    [],
  ],
  [
    'a control outside its band stands beside a miss',
    () => sat([2, 12]),
    ['2 of 12, outside its band of 3–9'],
    [],
  ],
  [
    'a miss says how often 70% would be missed',
    () => sat([6, 17]),
    [noLargeEffect, '70% would be missed 61% of the time', houseCaveat],
    [baselineMore, 'clears'],
  ],
  [
    'an interval wholly under one half names the baseline',
    () => sat([6, 7]),
    [noLargeEffect, baselineMore],
    [],
  ],
  ['an interval that touches one half does not', () => sat([6, 8]), [noLargeEffect], [baselineMore]],
  [
    'a miss never takes the registered sentence',
    () => sat([6, 17], { sentence: template }),
    [noLargeEffect],
    ['took'],
  ],
  [
    'a failed binding check is named, and is no miss by ear',
    () => sat([6, 24], { ...metric(true)[0], sentence: template }, metric(true)[1]),
    ['does not clear', '"Floor" failed'],
    [noLargeEffect, 'took'],
  ],
  ['missing readings are named', () => sat([6, 24], metric(true)[0]), ['inconclusive', '"Floor"'], []],
  [
    'a partial gate gives no count',
    () =>
      new Rehearsal(house())
        .sit(0, winning([5]), 31)
        .close()
        .unseal(),
    ['inconclusive', 'the study was closed after', 'pairs of block A'],
    ['Wilson', 'of 24'],
  ],
  [
    'a second void gives no count',
    () => new Rehearsal(house()).sit(0, winning([], [1, 2])).unseal(),
    ['void twice', 'inconclusive'],
    ['Wilson', 'of 24'],
  ],
  [
    'a rerun has its own threshold',
    () => new Rehearsal(house()).sit(0, winning([6, 0, 10], [1])).unseal(),
    ['10 of 12', 'threshold of 10', 'first attempt was void', '12 prompts × 1 seed'],
    ['afterwards'],
  ],
  [
    'a reserve added after the void is owned up to',
    () =>
      new Rehearsal(house({}, { reserve: false }))
        .sit(0, winning([], [1]))
        .addReserve(1, houseReserve)
        .sit(0)
        .unseal(),
    ['chosen afterwards'],
    [],
  ],
  [
    'a reserve added before the void is not late',
    () =>
      new Rehearsal(house({}, { reserve: false }))
        .addReserve(1, houseReserve)
        .sit(0, winning([], [1]))
        .unseal(),
    ['reserve clips'],
    ['afterwards'],
  ],
  [
    'an ungated count has no threshold',
    () => small({ ...gate, role: 'descriptive' }, 12),
    ['12 of 12', 'no verdict'],
    ['threshold', 'clears'],
  ],
  [
    'an ABX pass claims no preference',
    () => small({ ...gate, method: 'abx' }, 10),
    ['ABX', 'told tuned from base in 10 of 12', 'clears'],
    ['chose', 'preference'],
  ],
  [
    'an ABX miss claims no sameness',
    () => small({ ...gate, method: 'abx' }, 0),
    ['no large effect detected in telling the two apart'],
    ['baseline', 'favour'],
  ],
  [
    'a ranking gives worths and no verdict',
    () => small({ name: 'R', method: 'ranking', conditions: ['a', 'b', 'c'] }, 24, ['a', 'b', 'c']),
    ['Bradley–Terry', '36 trials', 'no verdict'],
    ['NaN', 'Infinity'],
  ],
  [
    'a panel gives its t test and its exclusions',
    eventfulPanel,
    ['a panel of 6 listeners', '95% t interval', 't(5)', '3 more were excluded'],
    ['Wilson'],
  ],
  [
    "a panel's miss says how often 70% would be missed",
    () => panelAt(3),
    [noLargeEffect, 'would be missed'],
    [baselineMore],
  ],
  ["a panel's interval under one half names the baseline", () => panelAt(0), [baselineMore], []],
])('%s', (_, record, says, neverSays) => {
  const files = exportFiles(record());
  const { sentence } = JSON.parse(files.get('report.json'));
  for (const words of says) expect(sentence).toContain(words);
  for (const words of neverSays) expect(sentence).not.toContain(words);
  expect(files.get('report.md')).toContain(sentence);
  for (const name of ['report.md', 'report.html'])
    expect(files.get(name)).not.toMatch(/\bbetter\b|no effect|undefined|NaN/i);
});

test('a pass takes the registered sentence, and keeps its own beside it', () => {
  const report = buildReport(sat([6, 18], { sentence: template }));
  expect(report.sentence).toBe(
    'operator took 18/24 [0.551, 0.880], over 18 at 0.389; control 6 of 12, inside its band of 3–9.',
  );
  expect(report.standardSentence).toContain(houseCaveat);
});

test('a pass never reads "better", even if the seal asks it to', () => {
  const design = house();
  design.settings.sentence = 'It is Better.';
  expect(buildReport(new Rehearsal(design).sit(0).unseal()).sentence).toContain('24 of 24');
});

test('a miss names no threshold but the sealed one', () => {
  const thresholds = exportFiles(sat([6, 17]))
    .get('report.md')
    .matchAll(/(?:threshold of|needs|clear at) (\d+)|(\d+) needed/g);
  expect(new Set([...thresholds].map(([, before, after]) => before ?? after))).toEqual(new Set(['18']));
});

test('descriptive and pooled results have no threshold, p-value or verdict', () => {
  const [{ blocks, pooled }] = buildReport(sat([6, 24, 24])).listeners;
  expect(JSON.stringify([blocks[2], pooled])).not.toMatch(/"(threshold|p|verdict|power)"/);
});

test.each([
  ['block order is confounded', () => sat([]), /confounded.*sitting order.*fatigue/, true],
  ['block order is confounded, with one block', () => small(gate, 12), /confounded/, false],
  [
    'pooling confirms nothing',
    () => sat([]),
    /A \+ B, contains A and shares A's baseline clips, so it confirms nothing/,
    true,
  ],
  [
    'clips are heard in several blocks',
    () => sat([]),
    /24 clips in more than one block \(T, A and B\)/,
    true,
  ],
  [
    'the metric failed, where the ear cleared',
    () => sat([6, 18], ...metric(false)),
    /pq.*the metric failed/,
    true,
  ],
  [
    'the metric failed, where the ear agreed with it',
    () => sat([6, 17], ...metric(false)),
    /metric failed/,
    false,
  ],
  ['the control is a finding about the harness', () => sat([10]), /finding about the harness/, true],
])('whether the notes say that %s', (_, record, pattern, said) => {
  expect(buildReport(record()).notes.some((note) => pattern.test(note))).toBe(said);
});

test('an earlier study is shown beside this one, and those that share clips are listed', () => {
  const earlier = {
    fingerprint: 'ab'.repeat(32),
    title: 'First try',
    verdict: 'does-not-clear',
    sentence: 'It fell short.',
  };
  const sharedClips = [
    { fingerprint: 'cd'.repeat(32), title: 'Pilot', sealedAt: '2026-12-01T00:00:00.000Z', clips: 7 },
  ];
  const record = new Rehearsal(house({ replicates: earlier.fingerprint }))
    .sit(0)
    .unseal({ replicates: earlier, sharedClips });
  expect(exportFiles(record).get('report.md')).toMatch(
    /no longer blind[^]*never pooled[^]*> It fell short\.[^]*\| Pilot \| 2026-12-01 \| 7 \|/,
  );
});

test('a view of one prompt has no interval, and the others resample prompts', () => {
  const run = new Rehearsal(house());
  const otherwise = winning();
  run.sit(0, (key, sitting) => {
    if (key.kind !== 'pair') return otherwise(key, sitting);
    return ['P01', 'P02', 'P03', 'P12'].includes(run.study.clips[key.pair[0]].prompt)
      ? key.candidate
      : 3 - key.candidate;
  });
  // Six prompts, half of them swept: the 2.5% points of Binomial(6, 1/2) / 6.
  expect(buildReport(run.unseal()).listeners[0].blocks[1].views).toEqual([
    { column: 'genre', value: 'jazz', n: 12, wins: 6, prompts: 6, interval: [1 / 6, 5 / 6] },
    { column: 'genre', value: 'folk', n: 10, wins: 0, prompts: 5, interval: [0, 0] },
    { column: 'genre', value: 'δημοτικά', n: 2, wins: 2, prompts: 1, interval: null },
  ]);
});
