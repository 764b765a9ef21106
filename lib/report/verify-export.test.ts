import { hash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { eventful, eventfulPanel, house } from '../../test/support/designs.ts';
import { Rehearsal, winning } from '../../test/support/rehearsal.ts';
import { isRefusal } from '../refusal.ts';
import { link } from '../seal/hash.ts';
import { verifyRecord } from '../seal/verify.ts';
import { exportFiles, verifyExport } from '../../test/support/whole.ts';

const record = eventful();
const whole = exportFiles(record);

/** Changes one file, and mends the manifest as a careful forger would. */
function forged(name, change, files = whole) {
  const text = change(files.get(name));
  const manifest = JSON.parse(files.get('manifest.json'));
  manifest.files[name] = hash('sha256', text);
  return new Map([...files, ['manifest.json', JSON.stringify(manifest)], [name, text]]);
}

const inJson = (change) => (text) => {
  const value = JSON.parse(text);
  change(value);
  return `${JSON.stringify(value, null, 2)}\n`;
};

function failures(files, pins?) {
  try {
    verifyExport(files, pins);
    return [];
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return error.problems.map(({ where }) => where);
  }
}

const swap = (items, a, b) => ([items[a], items[b]] = [items[b], items[a]]);
const flip = (owner, field) => (owner[field] = 3 - owner[field]);

function pathsIn(value, path = []) {
  const inner = value && typeof value === 'object' ? Object.keys(value) : [];
  return inner.flatMap((key) => [[...path, key], ...pathsIn(value[key], [...path, key])]);
}

const edit = (path, change) =>
  inJson((root) =>
    change(
      path.slice(0, -1).reduce((value, key) => value[key], root),
      path.at(-1),
    ),
  );

test('an untouched export verifies, for named listeners and for a panel', () => {
  expect(verifyExport(whole)).toMatchObject({
    verdict: 'clears',
    renderedAgain: true,
    fingerprintPinned: false,
  });
  expect(failures(exportFiles(eventfulPanel()))).toEqual([]);
});

describe('tampering', () => {
  test.each([
    [
      'changing an answer',
      (r) => flip(r.listeners[0].opened[3].answer, 'choice'),
      'listener "first", trial 3',
    ],
    [
      'changing a note',
      (r) => (r.listeners[0].opened[0].answer.note = 'Duller'),
      'listener "first", trial 0',
    ],
    ['changing a key', (r) => flip(r.listeners[0].opened[5].key, 'candidate'), 'listener "first", trial 5'],
    ['removing an answer', (r) => r.listeners[0].opened.splice(14, 1), 'listener "first", block B'],
    [
      'repeating an answer',
      (r) => r.listeners[0].opened.splice(2, 0, r.listeners[0].opened[2]),
      'listener "first", trial 2',
    ],
    ['reordering answers', (r) => swap(r.listeners[0].opened, 1, 2), 'listener "first", trial 1'],
    [
      'changing a closed key',
      (r) => (r.listeners[1].commitments[17] = 'ab'.repeat(32)),
      'listener "二人目", commitments',
    ],
    [
      "reordering a rerun's keys",
      (r) => swap(r.listeners[1].commitments, 20, 21),
      'listener "二人目", commitments',
    ],
    [
      "removing an answer's event",
      (r) => r.listeners[0].events.splice(4, 1),
      'listener "first", event 5 (answered)',
    ],
    ['reordering events', (r) => swap(r.listeners[0].events, 4, 5), 'listener "first", event 5 (answered)'],
    ['cutting a chain short', (r) => r.listeners[1].events.pop(), 'study event 3'],
    [
      'changing a time',
      (r) => (r.listeners[0].events[0].at = '2020-01-01T00:00:00.000Z'),
      'listener "first", event 1 (sitting-started)',
    ],
    ['removing a listener', (r) => r.listeners.pop(), 'listener "二人目"'],
    [
      'changing a threshold',
      (r) => (r.seal.blocks[0].first.gate.threshold = 4),
      'seal, block A, gate.threshold',
    ],
    ['changing a band', (r) => (r.seal.blocks[0].sentinelBand[1] = 6), 'seal, block A, sentinelBand[1]'],
    ['removing a caveat', (r) => r.seal.settings.caveats.pop(), 'seal'],
    ['changing an amendment', (r) => (r.events[0].event.amendment.note = 'Loud.'), 'study event 1 (amended)'],
    [
      "changing a reserve's threshold",
      (r) => (r.events[1].event.amendment.reserve.blocks[0].gate.threshold = 4),
      'amendment 2, reserve, gate.threshold',
    ],
    ['removing an amendment', (r) => r.events.shift(), 'study event 1 (amended)'],
    ['reordering amendments', (r) => swap(r.events, 1, 2), 'study event 2 (amended)'],
    ['removing the unsealing', (r) => r.events.pop(), 'study events'],
  ])('by %s is found and placed', (_, change, where) => {
    expect(failures(forged('record.json', inJson(change)))[0]).toBe(`record.json, ${where}`);
  });

  test.each([
    ['report.json', inJson((r) => (r.listeners[1].verdict = 'clears')), 'report.json, listeners[1].verdict'],
    [
      'report.json',
      inJson((r) => (r.listeners[0].blocks[0].wilson[0] += 1e-6)),
      'report.json, listeners[0].blocks[0].wilson[0]',
    ],
    [
      'report.json',
      inJson((r) => (r.listeners[1].blocks[0].wins = 6)),
      'report.json, listeners[1].blocks[0].wins',
    ],
    ['report.json', (text) => text.replace('{', '{"verdict": "ungated",'), 'report.json, line 1'],
    ['report.html', (text) => text.replace('lang="en"', ''), 'report.html, line 2'],
    ['report.md', (text) => text.replace('6 of 6', '7 of 7'), 'report.md, line 7'],
    ['trials.csv', (text) => text.replace(/[^\n]+\n$/, ''), 'trials.csv, line 44'],
    ['trials.csv', (text) => `${text}first\n`, 'trials.csv, line 45'],
  ])('with %s is found and placed', (name, change, where) =>
    expect(failures(forged(name, change))).toEqual([where]),
  );

  test.each(['record.json', 'report.json'])(
    'with any one value of %s is found, and crashes nothing',
    (name) => {
      const paths = pathsIn(JSON.parse(whole.get(name)));
      const remove = (owner, key) => (Array.isArray(owner) ? owner.splice(key, 1) : delete owner[key]);
      const replace = fc
        .constantFrom(null, -1, 2, 1e9, 'x', [], {}, true)
        .map((value) => (owner, key) => (owner[key] = value));
      const property = fc.property(
        fc.nat(paths.length - 1),
        fc.oneof(fc.constant(remove), replace),
        (i, change) => {
          const changed = edit(paths[i], change);
          fc.pre(changed(whole.get(name)) !== inJson(() => {})(whole.get(name)));
          expect(failures(forged(name, changed))[0]).toMatch(name);
        },
      );
      fc.assert(property, { seed: 11, numRuns: 300 });
    },
  );

  test.each([...whole.keys()])('by dropping, emptying or cutting %s is found', (name) => {
    expect(failures(new Map([...whole].filter(([other]) => other !== name)))).toEqual([name]);
    for (const text of ['', 'null', '[]', whole.get(name).slice(0, 99)]) {
      expect(failures(new Map([...whole, [name, text]]))[0]).toMatch(name);
    }
  });
});

describe('a record that was crooked before it was hashed', () => {
  const causeOf = (run, made = run.unseal()) =>
    verifyRecord(made, run.fingerprint).problems.map(({ where, cause }) => `${where}: ${cause}`)[0];

  test('cannot seal an easier threshold', () => {
    const design = house();
    design.blocks[1].first.gate.threshold = 17;
    expect(causeOf(new Rehearsal(design).sit(0))).toBe(
      'seal, block A, gate.threshold: It states 17, but 18 follows from the record.',
    );
  });

  test.each([
    ['that was already past', (run) => run.fingerprint],
    ['that never was', () => 'ab'.repeat(32)],
  ])("cannot cite a head of the study's %s", (_, cited) => {
    const run = new Rehearsal(house()).amend({ note: 'Early' }).sit(0, winning(), 2);
    const { events } = run.seats[0];
    const { at, event } = events.pop();
    events.push(link(events.at(-1), at, event, cited(run)));
    expect(causeOf(run.close())).toMatch(/event 3: It cites no head/);
  });

  test('cannot hide a void', () => {
    const run = new Rehearsal(house());
    const act = run.act.bind(run);
    run.act = (i, event) =>
      act(i, event.checks ? { ...event, checks: { ...event.checks, void: false } } : event);
    expect(causeOf(run.sit(0, winning([], [1])))).toMatch(
      'block A, checks.void: It states false, but true follows',
    );
  });

  test('cannot present a favourite pair twice', () => {
    const design = house();
    const { pairs } = design.blocks[1].first;
    const second = pairs[1];
    pairs[1] = pairs[0];
    const run = new (class extends Rehearsal {
      now() {
        pairs[1] = second;
        return super.now();
      }
    })(design);
    expect(causeOf(run.sit(0))).toMatch('block A: Its pair trials are not the sealed ones, each once.');
  });

  test.each([
    ['a void block', (run) => run.sit(0, winning([], [1]), 48).close()],
    ['a partial block', (run) => run.sit(0, winning(), 40).close()],
  ])('cannot open the pairs of %s', (_, play) => {
    const run = play(new Rehearsal(house()));
    const made = run.unseal();
    const { keys, answers } = run.seats[0];
    made.listeners[0].opened = answers.map((answer, trial) => ({ trial, key: keys[trial], answer }));
    expect(causeOf(run, made)).toMatch(/block A: It opens \d+ pair trials, where 0 must be opened/);
  });
});

describe('pins', () => {
  const { fingerprint } = JSON.parse(whole.get('manifest.json'));
  const receipt = record.listeners[1].events[12].hash;

  test('accept the published fingerprint and any head of a chain, however they were copied', () => {
    const pins = { fingerprint: fingerprint.toUpperCase(), receipts: [receipt.replace(/.{8}/g, '$& ')] };
    expect(verifyExport(whole, pins)).toMatchObject({
      fingerprintPinned: true,
      receipts: [{ receipt, listener: '二人目' }],
    });
  });

  test.each([receipt.slice(0, 12), '', `${receipt}0`, `${receipt.slice(1)}…`])(
    'ask for all 64 digits in place of "%s"',
    (pin) => {
      for (const pins of [{ fingerprint: pin }, { receipts: [pin] }])
        expect(() => verifyExport(whole, pins)).toThrow('all 64 hex digits are needed');
    },
  );

  test('refuse another seal, and a history that was written again under the same one', () => {
    const [honest, again] = [17, 18].map((wins) => new Rehearsal(house()).sit(0, winning([6, wins])));
    const files = exportFiles(again.unseal());
    expect(failures(files, { fingerprint })).toEqual(['--fingerprint']);
    expect(failures(files, { fingerprint: '' })).toEqual(['--fingerprint']);
    expect(failures(files, { fingerprint: honest.fingerprint, receipts: honest.heads() })).toEqual([
      '--receipt',
    ]);
  });
});

test("another release's renderings are checked by their hashes, and its report is still recomputed", () => {
  const older = forged('report.html', () => 'An older look', exportFiles(record, '0.0.1'));
  expect(verifyExport(older)).toMatchObject({ release: '0.0.1', renderedAgain: false });
  expect(failures(new Map([...older, ['report.md', 'Changed']]))).toEqual(['report.md']);
  expect(
    failures(
      forged(
        'report.json',
        inJson((r) => (r.sentence = 'Best.')),
        older,
      ),
    ),
  ).toEqual(['report.json, sentence']);
});
