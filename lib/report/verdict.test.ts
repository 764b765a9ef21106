import { describe, expect, test } from 'vitest';
import { gate, house, houseReserve, panel, readingsOf } from '../../test/support/designs.ts';
import { designOf, Rehearsal, winning } from '../../test/support/rehearsal.ts';
import { grid } from '../../test/support/studies.ts';
import { missingReadings } from './checks.ts';
import { buildReport } from '../../test/support/whole.ts';

const floor = { name: 'Quality floor', metric: 'pq', rule: 'no-worse-than-baseline', margin: 0.3 };
const ceiling = { name: 'Memorisation', metric: 'similarity', rule: 'at-most', value: 0.92 };
const pq = (candidate, base = 7.3) => readingsOf(house(), 'pq', { base, 'adapter-1.0': candidate });
const checked = (checks, ...readings) => new Rehearsal(house({ checks }, { readings }));
const plain = (options?) => new Rehearsal(house({}, options));
const descriptive = designOf(grid(['base', 'tuned'], 8), { blocks: [{ ...gate, role: 'descriptive' }] });

describe('a named listener', () => {
  test.each([
    ['clears', 'wins at the threshold', () => plain().sit(0, winning([6, 18]))],
    ['clears', 'a binding check that passes', () => checked([floor], pq(7.1)).sit(0)],
    ['clears', 'a non-binding check that fails', () => checked([{ ...floor, binding: false }], pq(2)).sit(0)],
    ['clears', 'a non-binding check without readings', () => checked([{ ...floor, binding: false }]).sit(0)],
    ['clears', 'a control outside its band', () => plain().sit(0, winning([12, 18]))],
    ['clears', '10 of 12 in a rerun', () => plain().sit(0, winning([6, 0, 10], [1]))],
    ['clears', 'a close after the gate', () => plain().sit(0, winning(), 50).close()],
    ['does-not-clear', 'one win too few', () => plain().sit(0, winning([6, 17]))],
    [
      'does-not-clear',
      '9 of 12 in a rerun, after a void sweep',
      () => plain().sit(0, winning([6, 24, 9], [1])),
    ],
    ['does-not-clear', 'a binding check that fails', () => checked([floor], pq(6.999)).sit(0)],
    [
      'does-not-clear',
      'too few wins and passing checks',
      () => checked([floor], pq(9)).sit(0, winning([6, 17])),
    ],
    ['does-not-clear', 'too few wins and missing readings', () => checked([floor]).sit(0, winning([6, 17]))],
    ['does-not-clear', 'one check failed and one unread', () => checked([floor, ceiling], pq(1)).sit(0)],
    ['inconclusive', 'only missing readings in the way', () => checked([floor]).sit(0)],
    ['inconclusive', 'a close before the gate', () => plain().sit(0, winning(), 12).close()],
    ['inconclusive', 'a close one trial short of a sweep', () => plain().sit(0, winning(), 47).close()],
    [
      'inconclusive',
      'a partial gate and a failed check',
      () => checked([floor], pq(1)).sit(0, winning(), 20).close(),
    ],
    [
      'inconclusive',
      'a void with no reserve',
      () =>
        plain({ reserve: false })
          .sit(0, winning([], [1]))
          .close(),
    ],
    [
      'inconclusive',
      'a partial rerun',
      () =>
        plain()
          .sit(0, winning([], [1]), 60)
          .close(),
    ],
    ['inconclusive', 'a second void', () => plain().sit(0, winning([], [1, 2]))],
    ['ungated', 'no gate block', () => new Rehearsal(descriptive).sit(0)],
    ['ungated', 'no gate block and a close', () => new Rehearsal(descriptive).close()],
  ])('gets %s for %s', (verdict, _, run) => {
    const report = buildReport(run().unseal());
    expect([report.verdict, report.listeners[0].verdict]).toEqual([verdict, verdict]);
    expect(report.clauses.length > 0 && report.clauses.every(({ held }) => held)).toBe(verdict === 'clears');
  });

  test('has the blocks that outside scripts rely on, with unrounded numbers', () => {
    const [{ name, blocks, pooled }] = buildReport(
      plain()
        .sit(0, winning([6, 18, 12]))
        .unseal(),
    ).listeners;
    expect(name).toBe('operator');
    expect(blocks).toMatchObject([
      { name: 'T', role: 'control', status: 'complete', wins: 6, band: [3, 9], outside: false },
      { name: 'A', role: 'gate', status: 'complete', heard: 24, n: 24, wins: 18, threshold: 18 },
      { name: 'B', role: 'descriptive', status: 'complete', n: 24, wins: 12 },
    ]);
    const closeTo = (ends) => ends.map((end) => expect.closeTo(end, 12));
    expect(blocks[1].wilson).toEqual(closeTo([0.5510055599484599, 0.88000633771405]));
    expect(pooled).toEqual({
      blocks: ['A', 'B'],
      n: 48,
      wins: 30,
      wilson: closeTo([0.4836276351921526, 0.747847332391318]),
    });
  });

  test('has a rerun after its void block, under the same name, and no later block after a second void', () => {
    const statuses = (biased) =>
      buildReport(plain().sit(0, winning([], biased)).unseal()).listeners[0].blocks.map((block) => [
        block.name,
        block.status,
        block.wins,
      ]);
    expect(statuses([1]).slice(1)).toEqual([
      ['A', 'void', undefined],
      ['A', 'complete', 12],
      ['B', 'complete', 24],
    ]);
    expect(statuses([1, 2]).slice(2)).toEqual([
      ['A', 'void', undefined],
      ['B', 'not-started', undefined],
    ]);
  });

  test('gives only the number heard of a partial block, and pools nothing', () => {
    const [{ blocks, pooled }] = buildReport(plain().sit(0, winning(), 55).close().unseal()).listeners;
    expect(blocks[2]).toEqual({ name: 'B', role: 'descriptive', attempt: 1, status: 'partial', heard: 7 });
    expect(pooled).toBeUndefined();
  });

  test('has a verdict of their own, and the first is the primary one', () => {
    const run = new Rehearsal(house({ listeners: ['a', 'b'] })).sit(1).sit(0, winning([6, 3]));
    const { verdict, listeners } = buildReport(run.unseal());
    expect([verdict, ...listeners.map((own) => own.verdict)]).toEqual([
      'does-not-clear',
      'does-not-clear',
      'clears',
    ]);
  });
});

test('an early unsealing asks for a reserve only where a listener waits for one', () => {
  const fix = (run) => {
    try {
      run.unseal();
    } catch ({ problems: [problem] }) {
      expect(problem.cause).toContain('embargo');
      return problem.fix;
    }
  };
  expect(fix(plain({ reserve: false }).sit(0, winning([], [1])))).toContain('with a reserve, or close');
  expect(fix(plain())).toContain('Wait for the listeners');
});

describe('a check', () => {
  const result = (check, ...readings) =>
    buildReport(
      checked([check], ...readings)
        .sit(0)
        .unseal(),
    ).checks[0];
  const similarity = (first) => {
    const readings = readingsOf(house(), 'similarity', { 'adapter-1.0': 0.1 });
    readings.values[0][1] = first;
    return readings;
  };

  test.each([
    ['passed', 'exactly at the margin', floor, pq(7)],
    ['passed', 'at a margin that binary arithmetic misses', { ...floor, margin: 0.1 }, pq(0.7, 0.8)],
    ['failed', 'a hair past the margin', floor, pq(6.99999999999)],
    ['failed', 'higher where lower is wanted', { ...floor, better: 'lower' }, pq(7.61)],
    ['passed', 'lower where lower is wanted', { ...floor, better: 'lower' }, pq(1e-7)],
    ['passed', 'one clip at the limit', ceiling, similarity(0.92)],
    ['failed', 'one clip over the limit, whatever the mean', ceiling, similarity(0.9201)],
    [
      'failed',
      'one clip under a least value',
      { ...ceiling, rule: 'at-least', value: 0.1 },
      similarity(0.09),
    ],
    [
      'failed',
      'one clip over the limit and the rest unread',
      ceiling,
      { ...similarity(1), values: similarity(1).values.slice(0, 1) },
    ],
    ['missing', 'one clip unread', floor, { ...pq(9), values: pq(9).values.slice(1) }],
  ])('is %s with %s', (expected, _, check, readings) =>
    expect(result(check, readings).result).toBe(expected),
  );

  test('is not tested across two instruments', () => {
    const [base, adapter] = [{ base: 7 }, { 'adapter-1.0': 9 }].map((values) =>
      readingsOf(house(), 'pq', values),
    );
    expect(result(floor, { ...base, instrument: 'v1' }, { ...adapter, instrument: 'v2' }).result).toBe(
      'missing',
    );
  });

  test('covers the clips of a rerun, and names those that are unread', () => {
    const run = new Rehearsal(
      house(
        { checks: [floor] },
        {
          reserve: false,
          readings: [readingsOf(house({}, { reserve: false }), 'pq', { base: 7, 'adapter-1.0': 8 })],
        },
      ),
    );
    expect(missingReadings(run.study)).toEqual([]);
    run
      .sit(0, winning([], [1]))
      .addReserve(1, houseReserve)
      .sit(0);
    expect(missingReadings(run.study, [run.seats[0].state])[0].cause).toContain('base/P01_seed3.wav');
    expect(buildReport(run.unseal()).verdict).toBe('inconclusive');
  });

  test.each([
    ['does-not-clear', 9, 6, 'passed', 'failed'],
    ['does-not-clear', 6.9, 9, 'failed', 'passed'],
    ['clears', 7, 7.1, 'passed', 'passed'],
  ])(
    'of a mean gives %s for %s in a void attempt and %s in its rerun',
    (verdict, first, rerun, ...results) => {
      const readings = pq(first);
      readings.values = readings.values.map(([path, value]) => [
        path,
        /^adapter.*seed3/.test(path) ? rerun : value,
      ]);
      const report = buildReport(
        checked([floor], readings)
          .sit(0, winning([], [1]))
          .unseal(),
      );
      expect(report.verdict).toBe(verdict);
      const { detail } = report.clauses.at(-1);
      expect(detail).toContain(`Void first attempt, 24 pairs (${results[0]}): Mean pq is ${first} `);
      expect(detail).toContain(`Rerun, 12 pairs (${results[1]}): Mean pq is ${rerun} `);
      expect(report.readings).toMatchObject([
        { attempt: 1, pairs: 24, candidate: expect.closeTo(first) },
        { attempt: 2, pairs: 12, candidate: expect.closeTo(rerun) },
      ]);
    },
  );

  test('does not have its metric called not binding because a descriptive check shares it', () => {
    const strict = { ...floor, name: 'Strict', margin: 0, binding: false };
    const notes = (checks) => buildReport(checked(checks, pq(7.1)).sit(0).unseal()).notes.join();
    expect(notes([strict])).toContain('not binding');
    expect(notes([floor, strict])).not.toContain('not binding');
  });

  test('holds up an unsealing only if it is binding', () => {
    expect(missingReadings(checked([floor, { ...ceiling, binding: false }]).study)).toHaveLength(1);
  });

  test('marks the predictions that are tied to it or to the verdict, and no others', () => {
    const predictions = [
      'It will sound warmer.',
      { text: 'a', verdict: 'clears' },
      { text: 'b', verdict: 'does-not-clear' },
      { text: 'c', check: floor.name },
      { text: 'd', check: floor.name, passes: false },
    ];
    const marks = (...readings) =>
      buildReport(
        new Rehearsal(house({ checks: [floor], predictions }, { readings })).sit(0).unseal(),
      ).predictions.map(({ result }) => result);
    expect(marks(pq(1))).toEqual([undefined, 'miss', 'hit', 'miss', 'hit']);
    expect(marks(pq(8))).toEqual([undefined, 'hit', 'miss', 'hit', 'miss']);
    expect(marks()).toEqual([undefined, 'undecided', 'undecided', 'undecided', 'undecided']);
  });
});

describe('a panel', () => {
  const sat = (design, finishers, wins = (i) => 5 + (i % 2)) => {
    const run = new Rehearsal(design);
    for (let i = 0; i < finishers; i++) run.sit(i, winning([wins(i)]));
    return buildReport(
      (finishers < design.settings.panel.size ? run.sit(finishers, winning(), 2).close() : run).unseal(),
    );
  };

  test.each([
    ['clears', 'a strong preference', () => sat(panel(10), 10)],
    ['clears', 'a close at its minimum', () => sat(panel(10), 8)],
    ['does-not-clear', 'an even split', () => sat(panel(10), 10, () => 3)],
    [
      'does-not-clear',
      'a pooled 40 of 60 that rests on a few listeners',
      () => sat(panel(10), 10, (i) => (i < 6 ? 6 : 1)),
    ],
    ['inconclusive', 'a close under its minimum', () => sat(panel(10), 7)],
    ['inconclusive', 'missing readings', () => sat(panel(10, { keys: { checks: [floor] } }), 10)],
    ['ungated', 'no gate', () => sat(panel(10, { block: { role: 'descriptive' } }), 10)],
  ])('gets %s for %s, and its listeners get none', (verdict, _, run) => {
    const report = run();
    expect([report.verdict, report.panel.verdict]).toEqual([verdict, verdict]);
    expect(JSON.stringify(report.listeners)).not.toMatch(/"(verdict|sentence|threshold)"/);
  });

  test('gives no figure under its minimum', () => {
    expect(sat(panel(10), 7).panel).toMatchObject({ complete: 7, mean: null, t: null, p: null, blocks: [] });
  });

  test('matches an independent computation of the listener × prompt test', () => {
    // prettier-ignore
    const table = [[1, 1, 1, 2, 2, 1, 2, 1], [1, 2, 2, 2, 2, 2, 1, 1], [0, 1, 1, 0, 2, 2, 1, 2], [2, 1, 2, 0, 1, 1, 1, 2], [2, 2, 1, 2, 2, 2, 1, 2], [2, 1, 1, 1, 1, 1, 2, 1]];
    const run = new Rehearsal(
      designOf(grid(['base', 'tuned'], 8, [1, 2]), { panel: { size: 6 }, blocks: [gate] }),
    );
    for (const [i, wins] of table.entries()) {
      run.sit(i, ({ pair, candidate }) => {
        const { prompt, seed } = run.study.clips[pair[0]];
        return Number(seed) <= wins[Number(prompt.slice(1)) - 1] ? candidate : 3 - candidate;
      });
    }
    expect(buildReport(run.unseal()).panel).toMatchObject({
      mean: expect.closeTo(0.6979166666666666, 9),
      t: expect.closeTo(3.9966800381608762, 9),
      df: 5,
      p: expect.closeTo(0.005178750635372066, 9),
    });
  });
});
