import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { templateBlocks, withControl } from '../../protocol/templates.ts';
import { outlineStudy } from '../prepare/outline.ts';
import { changeDraft, changeSchema } from './change.ts';
import { createDraft, writeDraftFile } from './folder.ts';
import { viewDraft } from './view.ts';

let store, draft;
beforeEach(async () => {
  store = { dir: mkdtempSync(join(tmpdir(), 'earwitness-')) };
  draft = await createDraft(store, 'study');
});
afterEach(() => rmSync(store.dir, { recursive: true }));

async function change(one) {
  await changeDraft(draft, changeSchema.parse(one));
  return viewDraft(draft);
}
async function add(paths) {
  for (const path of paths) await writeDraftFile(draft, path, path);
  return change({ type: 'list-uploads' });
}
const six = (name) => [1, 2, 3, 4, 5, 6].map(name);
const folder = (name) => six((i) => `${name}/P${i}_seed7.wav`);
const names = ({ conditions }) => conditions.map(({ name }) => name);
const settings = async () => (await outlineStudy(join(draft.dir, 'study.yaml'))).settings;

test('two folders become a study with nothing to fix, whichever comes first', async () => {
  await add(six((i) => `adapter/lora_P${i}_seed7.wav`));
  const view = await add([...six((i) => `base/stock_P${i}_seed7.wav`), 'base/notes.txt']);
  expect(view.problems).toEqual([]);
  expect(view.clips.filter(({ prompt, seed }) => prompt === 'P3' && seed === '7')).toHaveLength(2);
  expect(await settings()).toMatchObject({
    title: 'adapter against base',
    blocks: [{ role: 'gate', baseline: 'base', candidate: 'adapter' }],
  });
});

test.each([
  ['a folder of folders', [[...folder('renders/base'), ...folder('renders/new')]], ['base', 'new']],
  [
    'a folder for each prompt',
    [six((i) => `base/P${i}/seed1.wav`), six((i) => `new/P${i}/seed1.wav`)],
    ['base', 'new'],
  ],
  ['folders that end alike', [folder('run1/audio'), folder('run2/audio')], ['run1', 'run2']],
  ['names like numbers', [folder('1.10'), folder('007')], ['1.10', '007']],
  ['names like formulas', [folder('=base'), folder('@new')], ['base', 'new']],
])('%s gives one condition each', async (_, drops, conditions) => {
  for (const paths of drops) await add(paths);
  const view = await viewDraft(draft);
  expect(names(view)).toEqual(conditions);
  expect(view.problems).toEqual([]);
});

test("an edited prompt survives a third folder, whose clip follows it, and the orchestrator's blocks stay", async () => {
  await add([...folder('base'), ...folder('new')]);
  const paths = ['base/P1_seed7.wav', 'new/P1_seed7.wav'];
  await change({ type: 'edit-clips', paths, prompt: 'Jazz, "slow"', seed: '007', use: 'trial', text: '' });
  const blocks = [{ name: 'X', role: 'descriptive', baseline: 'new', candidate: 'base' }];
  await change({ type: 'settings', settings: { blocks } });
  const view = await add(folder('third'));
  expect(view.clips.filter(({ prompt, seed }) => prompt === 'Jazz, "slow"' && seed === '007')).toHaveLength(
    3,
  );
  expect(view.form.blocks).toEqual(blocks);
});

test('typed text that looks like a formula is stored as text, and reads back as typed', async () => {
  await add([...folder('base'), ...folder('new')]);
  const typed = { prompt: '=1+1', seed: '-7', text: '-6 dB drums' };
  const paths = ['base/P1_seed7.wav', 'new/P1_seed7.wav'];
  const view = await change({ type: 'edit-clips', paths, use: 'trial', ...typed });
  expect(view.clips.filter(({ path }) => paths.includes(path))).toMatchObject([typed, typed]);
  expect(readFileSync(join(draft.dir, 'clips.csv'), 'utf8')).toContain(",'=1+1,-7,trial,'-6 dB drums");
});

test('the conditions chosen for traps leave the blocks, and come back once they are not', async () => {
  await add([...folder('base'), ...folder('new'), 'clean/T1.wav', 'spoiled/T1.wav']);
  const choose = (traps) => change({ type: 'settings', settings: { panel: { size: 5, traps } } });
  await choose({ right: 'base' });
  const view = await choose({ right: 'clean', wrong: 'spoiled' });
  expect(view.problems).toEqual([]);
  expect(view.clips.filter(({ use }) => use === 'trap').map(({ path }) => path)).toEqual([
    'clean/T1.wav',
    'spoiled/T1.wav',
  ]);
  expect(view.form.blocks).toMatchObject([{ baseline: 'base', candidate: 'new' }]);
});

test("a change to an uploaded study file keeps its comments, its other keys and its list's columns", async () => {
  const text =
    '# Mine\ntitle: 1.10 # kept\nclips: lists/all.csv\nblocks:\n  - { name: 007, role: descriptive, baseline: a, candidate: b }\n';
  await writeDraftFile(draft, 'study.yaml', text);
  await writeDraftFile(
    draft,
    'lists/all.csv',
    'path;condition;prompt;genre\n../a.wav;a;P;jazz\n../b.wav;b;P;jazz\n',
  );
  expect(await add(['a.wav', 'b.wav', 'stray.wav'])).toMatchObject({ problems: [], unlisted: 1 });
  await change({
    type: 'edit-clips',
    paths: ['a.wav', 'b.wav'],
    prompt: 'Q',
    seed: '',
    use: 'trial',
    text: '',
  });
  const view = await change({ type: 'settings', settings: { minListenSeconds: 2 } });
  expect(view.studyFile).toBe(`${text}minListenSeconds: 2\n`);
  expect(view.problems).toEqual([]);
  expect(view.clips[0]).toMatchObject({ prompt: 'Q', columns: { genre: 'jazz' } });
});

test('whatever is typed into the form is what the study file then says', async () => {
  await add([...folder('base'), ...folder('new')]);
  const piece = fc.constantFrom(
    'null',
    '~',
    ': ',
    '#',
    '"',
    "'",
    '\n',
    '- ',
    '[',
    '}',
    ',',
    '*a',
    '!x',
    '1.0',
    '試',
    ' ',
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { minLength: 1, maxLength: 5 }), async (pieces) => {
      const typed = pieces.join('');
      fc.pre(!!typed.trim());
      const blocks = [{ name: 'A', role: 'gate', baseline: 'base', candidate: 'new', question: typed }];
      await change({ type: 'settings', settings: { question: typed, blocks } });
      expect(await settings()).toMatchObject({
        question: typed.trim(),
        blocks: [{ question: typed.trim() }],
      });
    }),
    { seed: 1, numRuns: 150 },
  );
});

test('a list or study file that names a file outside the draft can neither show, change nor delete it', async () => {
  const outside = join(store.dir, 'outside.csv');
  const content = 'path,condition,prompt\nx.wav,secret,P\n';
  writeFileSync(outside, content);
  for (const clips of ['../../outside.csv', outside]) {
    const view = await change({ type: 'study-file', text: `title: T\nclips: ${clips}\n` });
    expect(JSON.stringify(view)).not.toContain('secret');
    await writeDraftFile(draft, 'a/x.wav', 'sound');
    await expect(change({ type: 'list-uploads', all: true })).rejects.toThrow('leads outside the draft');
  }
  await change({ type: 'study-file', text: 'title: T\nclips: clips.csv\n' });
  await writeDraftFile(draft, 'clips.csv', 'path,condition,prompt\n../../outside.csv,a,P\n');
  await change({ type: 'remove-clips', paths: ['../../outside.csv'] });
  expect(readFileSync(outside, 'utf8')).toBe(content);
});

test('a guessed title follows the blocks, and a typed one stays', async () => {
  await add([...folder('base'), ...folder('new')]);
  const compare = (baseline, candidate) =>
    change({ type: 'settings', settings: { blocks: [{ name: 'A', role: 'gate', baseline, candidate }] } });
  expect((await compare('new', 'base')).form.title).toBe('base against new');
  await change({ type: 'settings', settings: { title: 'Mine' } });
  expect((await compare('base', 'new')).form.title).toBe('Mine');
});

test('removing every clip leaves a draft that can start again', async () => {
  await add([...folder('base'), ...folder('new')]);
  await change({ type: 'remove-clips', paths: [...folder('base'), ...folder('new')] });
  expect(existsSync(join(draft.dir, folder('base')[0]))).toBe(false);
  const view = await add([...folder('old'), ...folder('newer')]);
  expect(view).toMatchObject({ problems: [], form: { title: 'newer against old' } });
});

test('a control is never guessed, and the one chosen stays as folders come, until it goes', async () => {
  const { conditions } = await add(['base', 'control', 'lora_0.5'].flatMap(folder));
  const setBlocks = (blocks) => change({ type: 'settings', settings: { blocks } });
  const candidates = ({ form }) => form.blocks.map(({ candidate }) => candidate);
  const asked = await setBlocks(templateBlocks('full', conditions));
  expect(candidates(asked)).toEqual([undefined, 'lora_0.5', 'control']);
  expect(asked.problems).toMatchObject([{ cause: 'The control has no condition yet.' }]);
  expect((await setBlocks(withControl(asked.form.blocks, 0, 'control', conditions))).problems).toEqual([]);
  expect(candidates(await add(folder('lora_1.0')))).toEqual(['control', 'lora_1.0', 'lora_0.5']);
  const left = await change({ type: 'remove-clips', paths: folder('control') });
  expect(candidates(left)).toEqual([undefined, 'lora_1.0', 'lora_0.5']);
});

test("a clip's problem names it by its path in the draft, wherever its list lies, and no other problem does", async () => {
  const files = {
    'study.yaml': `title: T\nclips: audio/all.csv\nreadings: pq.csv\nblocks:\n  - { name: A, role: descriptive, baseline: a, candidate: b }`,
    'audio/all.csv': 'path,condition,prompt\na1.wav,a,P1\nb1.wav,b,P1\nb2.wav,b,P2',
    'pq.csv': 'path,pq\na1.wav,7 dB',
    'audio/a1.wav': 'sound',
  };
  for (const [path, text] of Object.entries(files)) await writeDraftFile(draft, path, text);
  const { problems, clips } = await viewDraft(draft);
  expect(problems).toMatchObject([
    { clip: clips[2].path, where: 'audio/b2.wav', kind: 'no-partner', fix: 'Add it, or drop the pair.' },
    { clip: clips[1].path, where: 'audio/b1.wav', fix: expect.stringMatching(/or drop the pair\.$/) },
    { where: 'pq.csv, row 2', cause: expect.stringContaining('a1.wav') },
  ]);
  expect(problems[2].clip).toBeUndefined();
});

test.each([
  ['JSON', '{"title":"T","clips":"clips.csv"}'],
  ['CRLF and tight braces', 'title:  T\r\nloudness: {lufs: -20}\r\n'],
  ['a key twice', 'title: T\ntitle: T\n'],
])('saying who has heard the clips keeps the review of a study file with %s', async (_, text) => {
  const { revision } = await change({ type: 'study-file', text });
  const answered = await change({ type: 'settings', settings: { heardBefore: false } });
  expect(answered).toMatchObject({ revision, form: { heardBefore: false } });
  expect((await change({ type: 'settings', settings: { bitDepth: 24 } })).revision).not.toBe(revision);
});

test.each(['title: &a [*a]', 'blocks: [&a { name: A, more: *a }]', '&a { panel: { <<: *a } }'])(
  'a study file that contains itself is a problem, in a view that can be sent: %s',
  async (text) => {
    expect(JSON.stringify(await change({ type: 'study-file', text }))).toContain('*a contains itself');
  },
);
