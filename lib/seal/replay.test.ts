import fc from 'fast-check';
import { expect, test } from 'vitest';
import { gate, panel } from '../../test/support/designs.ts';
import { designOf, Rehearsal, winning } from '../../test/support/rehearsal.ts';
import { grid } from '../../test/support/studies.ts';
import { isRefusal } from '../refusal.ts';
import { verifyRecord } from './verify.ts';
import { buildReport, exportFiles, verifyExport } from '../../test/support/whole.ts';

const reserve = (seed) => grid(['base', 'tuned'], 5, [seed], { use: 'reserve' });
const blocks = [
  { ...gate, sentinels: 6 },
  { ...gate, name: 'B', role: 'descriptive', candidate: 'half', sentinels: 6 },
];
const rows = grid(['base', 'tuned', 'half'], 5);
const designs = [
  designOf(rows, { listeners: ['a', 'b'], blocks, pooled: ['A', 'B'] }),
  designOf([...rows, ...reserve(2)], { blocks }),
  panel(5, { prompts: 5, block: { sentinels: 6 } }),
];

/** Each is tried whether or not the protocol allows it then. */
const moves = {
  sit: (run, i) => run.sit(i, winning([4, 5])),
  sitSome: (run, i, n) => run.sit(i, winning(), n),
  sitBiased: (run, i) => run.sit(i, () => 1, 11),
  start: (run, i) => run.act(i, { type: 'sitting-started' }),
  answer: (run, i) => run.answer(i, winning()),
  rerun: (run, i) => run.rerun(i),
  idle: (run, i) => run.act(i, { type: 'went-idle' }),
  refill: (run, i) => run.refill(i),
  note: (run) => run.amend({ note: 'A note.' }),
  reserve: (run) => run.addReserve(0, reserve(10 + run.events.length)),
  close: (run) => run.close(),
  unseal: (run) => run.unseal(),
};
const likely = ['sit', 'sitSome', 'sitBiased', 'sitBiased', 'refill', 'answer'];
const move = fc.tuple(fc.constantFrom(...Object.keys(moves), ...likely), fc.nat(20), fc.nat(15));
const history = fc.tuple(
  fc.constantFrom(...designs),
  fc.nat(),
  fc.array(move, { maxLength: 25, size: 'max' }),
);
const options = { seed: 5, numRuns: 150 };

function allowed(step) {
  try {
    step();
    return true;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return false;
  }
}

const eventCount = (run) => run.seats.reduce((sum, { events }) => sum + events.length, 0);

function play([design, seed, steps], after = () => {}) {
  const run = new Rehearsal(design, seed);
  for (const [name, listener, count] of steps) {
    const before = { ...run.study, answers: eventCount(run), events: run.events.length };
    allowed(() => moves[name](run, listener % run.seats.length, count));
    after(run, before);
  }
  return run;
}

function finish(run) {
  allowed(() => run.close());
  allowed(() => run.unseal());
  return run.record();
}

test('no order of events gives a report under embargo, or reopens a study', () => {
  const holds = (run, before) => {
    if (!run.study.unsealed) expect(() => buildReport(run.record())).toThrow('do not end in an unsealing');
    else if (!run.study.closed) {
      const last = run.seats.filter(({ state }) => !state.excluded).map(({ state }) => state.sittings);
      const over = (sittings) =>
        sittings.every(({ checks }) => checks) || sittings.some((s) => s.rerun && s.checks?.void);
      expect(last.filter(over)).toHaveLength(run.study.seal.listeners.length);
    }
    if (before.closed || before.unsealed) expect(eventCount(run)).toBe(before.answers);
    if (before.unsealed) expect(run.events).toHaveLength(before.events);
  };
  fc.assert(
    fc.property(history, (steps) => void play(steps, holds)),
    { ...options, numRuns: 60 },
  );
});

test('every lawful history verifies, reruns a block at most once, and scores no partial or void block', () => {
  const seen = new Set();
  const property = fc.property(history, (steps) => {
    const files = exportFiles(finish(play(steps)));
    expect(verifyExport(files).renderedAgain).toBe(true);
    const { listeners, panel } = JSON.parse(files.get('report.json'));
    for (const { blocks, verdict } of listeners) {
      const attempts = blocks.filter(({ name }) => name === 'A');
      expect(
        ['complete', 'partial', 'not-started', 'void'].flatMap((last) => [last, `void ${last}`]),
      ).toContain(attempts.map(({ status }) => status).join(' '));
      for (const block of blocks) expect('wins' in block).toBe(block.status === 'complete');
      if (!panel) expect(verdict === 'inconclusive').toBe(attempts.at(-1).status !== 'complete');
      seen.add(`${attempts.length} ${attempts.at(-1).status}`);
    }
    if (panel)
      expect(panel.verdict === 'inconclusive').toBe(listeners.filter(({ finished }) => finished).length < 5);
  });
  fc.assert(property, options);
  expect([...seen]).toEqual(
    expect.arrayContaining(['1 complete', '1 partial', '1 void', '2 complete', '2 void']),
  );
});

test('an event that the protocol refuses fails verification, however well it is chained', () => {
  const cheats = [
    { type: 'sitting-started' },
    { type: 'rerun-scheduled', root: 'ab'.repeat(32) },
    { type: 'answered', trial: 0, commitment: 'ab'.repeat(32) },
    { type: 'went-idle' },
    { type: 'joined' },
    { type: 'reopened' },
  ];
  const property = fc.property(history, fc.constantFrom(...cheats), (steps, cheat) => {
    const run = play(steps);
    fc.pre(!allowed(() => run.act(0, cheat)));
    const seq = run.act(0, cheat, true).seats[0].events.length;
    const { problems } = verifyRecord(finish(run), run.fingerprint);
    expect(problems[0].where).toBe(`listener "${run.seats[0].name}", event ${seq}`);
  });
  fc.assert(property, options);
});

test.each([
  ['an unsealing under embargo', (run) => run.sit(0).unseal({}, true), 'study event 1', 'embargo'],
  [
    'an amendment after unsealing',
    (run) => (
      run.sit(0).sit(1).unseal(),
      run.file({ type: 'amended', amendment: { note: 'Late' }, heads: run.heads() }, true).record()
    ),
    'study event 2',
    'unsealed',
  ],
  [
    'heads that leave out an answer',
    (run) =>
      run
        .sit(0)
        .sit(1)
        .unseal({ heads: [run.heads()[0], run.seats[1].events[3].hash] }),
    'study event 1',
    'heads',
  ],
  [
    'a binding check filed after the first trial',
    (run) => {
      const checks = [{ name: 'Late', metric: 'pq', rule: 'at-most', value: 1, binding: true }];
      return run
        .sit(0)
        .file({ type: 'amended', amendment: { checks }, heads: run.heads() }, true)
        .close()
        .unseal();
    },
    'study event 1',
    'cannot be binding',
  ],
])('verification fails on %s', (_, cheat, where, cause) => {
  const run = new Rehearsal(designs[0]);
  expect(verifyRecord(cheat(run), run.fingerprint).problems).toEqual([
    { where, cause: expect.stringContaining(cause) },
  ]);
});

test('timestamps never decide order', () => {
  const run = new Rehearsal(designs[0]).sit(0);
  run.seconds = -1e6;
  expect(
    verifyRecord(run.amend({ note: 'The clock was set back.' }).sit(1).unseal(), run.fingerprint).problems,
  ).toEqual([]);
});
