import { hash } from 'node:crypto';
import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stringify } from 'yaml';
import { beforeAll, describe, expect, test } from 'vitest';
import { isRefusal } from '../../lib/refusal.ts';
import { seededRandom } from '../../lib/stats/random.ts';
import { findStudy, stateAt } from '../../lib/study/load.ts';
import { prepareAmendment } from '../../lib/study/prepare/amendment.ts';
import { outlineStudy } from '../../lib/study/prepare/outline.ts';
import { scoreFile } from '../../lib/study/score.ts';
import { start } from '../support/command.ts';
import { scratch, smallStudy } from '../support/studies.ts';
import { aliasBomb, badValues, mangled, nested, pathsIn, pick, withValue } from './bad-input.ts';
import { expectRefusal, finish, inStore, memoryCap, sealedPlace, timeCapMs, withEnv } from './support.ts';
import { exportFiles, verifyExport } from '../support/whole.ts';

const check = { name: 'Floor', metric: 'pq', rule: 'no-worse-than-baseline', margin: 0.3 };
const studyFile = smallStudy({
  block: { sentinels: 6, pairs: 8 },
  settings: { listeners: ['one'], loudness: { lufs: -20 }, durationSeconds: 0.5, caveats: ['None'] },
});
const dir = dirname(studyFile);
const settings = JSON.parse(readFileSync(studyFile, 'utf8'));

let sealed, state, exported;
beforeAll(async () => {
  sealed = await sealedPlace(studyFile);
  state = await inStore(sealed.place, async (store) =>
    stateAt(store.db, await findStudy(store, sealed.study)),
  );
  await sealedPlace(
    studyFile,
    async (store, { study }) => (exported = exportFiles(await finish(store, study))),
  );
});

/** An export whose manifest vouches for another record, so that the record itself gets read. */
function exportWith(record) {
  const manifest = JSON.parse(exported.get('manifest.json'));
  manifest.files['record.json'] = hash('sha256', record);
  return new Map([...exported, ['record.json', record], ['manifest.json', JSON.stringify(manifest)]]);
}

function saved(name, content) {
  writeFileSync(join(dir, name), content);
  return join(dir, name);
}

async function outline(file) {
  const { problems } = await outlineStudy(file);
  return problems.length ? 'refused' : 'read';
}

const listedBy = (file) => saved('listing.yaml', JSON.stringify({ ...settings, clips: file }));

/** For each parser: a good file, its value if it has one, the command that reads it, and that command's use case. */
const parsers = {
  'a study file': {
    value: () => settings,
    good: () => stringify(settings),
    command: (file) => ['check', file],
    read: outline,
  },
  'a clip list': {
    good: () => readFileSync(join(dir, 'clips.csv'), 'utf8'),
    command: (file) => ['check', listedBy(file)],
    read: (file) => outline(listedBy(file)),
  },
  readings: {
    good: () => `path,pq\n${state.clips.map(({ path }, i) => `${path},${i / 4}\n`).join('')}`,
    command: (file) => ['amend', sealed.study, '--readings', file],
    read: (readings) => prepareAmendment(state, { readings }),
  },
  checks: {
    value: () => [check],
    good: () => stringify([check]),
    command: (file) => ['amend', sealed.study, '--checks', file],
    read: (checks) => prepareAmendment(state, { checks }),
  },
  votes: {
    good: () => 'winner,loser,listener\na,b,one\nb,a,one\na,b,two\nb,c,two\nc,a,two\n',
    command: (file) => ['score', file],
    read: (file) => scoreFile(file),
    rounds: 30,
  },
  "an export's record": {
    value: () => JSON.parse(exported.get('record.json')),
    good: () => exported.get('record.json'),
    command(file) {
      const folder = scratch();
      for (const [name, text] of exportWith(readFileSync(file, 'utf8')))
        writeFileSync(join(folder, name), text);
      return ['verify', folder];
    },
    read: (file) => verifyExport(exportWith(readFileSync(file, 'utf8')), {}),
  },
  "an export's manifest": {
    value: () => JSON.parse(exported.get('manifest.json')),
    good: () => exported.get('manifest.json'),
    read: (file) => verifyExport(new Map([...exported, ['manifest.json', readFileSync(file, 'utf8')]]), {}),
  },
};

describe.each(Object.entries(parsers))('%s', (name, { value, good, read, rounds = 150 }) => {
  async function outcome(text) {
    try {
      return (await read(saved('input', text))) === 'refused' ? 'refused' : 'read';
    } catch (error) {
      if (isRefusal(error)) return 'refused';
      return `${error.stack.slice(0, 400)}\nfrom ${JSON.stringify(text.slice(0, 600))}`;
    }
  }

  test('is read or refused, never a fault, however it is spoiled', async () => {
    expect(await outcome(good())).toBe('read');
    const random = seededRandom(name);
    const outcomes = new Set();
    for (let round = 0; round < rounds; round++) {
      outcomes.add(await outcome(mangled(good(), random)));
      if (value)
        outcomes.add(
          await outcome(withValue(value(), pick(pathsIn(value()), random), pick(badValues, random))),
        );
    }
    outcomes.delete('read');
    expect([...outcomes]).toEqual(['refused']);
  });
});

// Each but the first lies within the size in bytes that its parser accepts.
const monsters = [
  ['a study file', 'of 3 GB', (file) => truncateSync(saved(file, ''), 3e9)],
  ['a study file', 'with an alias bomb', (file) => saved(file, aliasBomb)],
  ['a study file', 'of nested lists', (file) => saved(file, nested(490_000))],
  ['a study file', 'of nested mappings', (file) => saved(file, 'a: '.repeat(20_000))],
  [
    'a study file',
    'of 100,000 keys',
    (file) => saved(file, Array.from({ length: 1e5 }, (_, i) => `k${i}: 1`).join('\n')),
  ],
  ['checks', 'of 300,000 wrong items', (file) => saved(file, `[${'{},'.repeat(300_000)}]`)],
  ['a clip list', 'of commas alone', (file) => saved(file, Buffer.alloc(49e6, ','))],
  ['a clip list', 'of commas, just within the limit', (file) => saved(file, Buffer.alloc(1e7, ','))],
  ['a clip list', 'of short rows', (file) => saved(file, `path,condition,prompt\n${'a,b,c\n'.repeat(4e6)}`)],
  [
    'readings',
    'of 200,000 columns',
    (file) => saved(file, `path,${Array.from({ length: 2e5 }, (_, i) => `m${i}`)}\nx\n`),
  ],
  ['votes', 'with a quote that never closes', (file) => saved(file, `winner,loser\n"${'a'.repeat(49e6)}`)],
  ['votes', 'of empty lines', (file) => saved(file, Buffer.alloc(49e6, '\n'))],
  ["an export's record", 'of nested lists', (file) => saved(file, nested(1e7))],
];

test.each(monsters)(
  '%s %s is refused briefly, within the caps on memory and time',
  async (name, _, write) => {
    write('monster');
    const { child, exited, output } = start(
      parsers[name].command(join(dir, 'monster')),
      withEnv(sealed.place, memoryCap),
    );
    const timer = setTimeout(() => child.kill('SIGKILL'), timeCapMs);
    const code = await exited;
    clearTimeout(timer);
    expect(output.stderr.length).toBeLessThan(100_000);
    expectRefusal({ code, ...output }, 2, /\w\.\n$/);
  },
);
