import fs, { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { uploadLimits } from '../../protocol/upload.ts';
import { isRefusal } from '../../refusal.ts';
import { receiveBatch } from './batch.ts';
import { createDraft, draftFiles, findDraft } from './folder.ts';
import { receiveFile } from './upload.ts';

let store, draft;
beforeEach(async () => {
  store = { dir: mkdtempSync(join(tmpdir(), 'earwitness-')) };
  draft = await createDraft(store, 'study');
});
afterEach(() => rmSync(store.dir, { recursive: true }));

const put = (path, text, replace = false) =>
  receiveFile(draft, { path, bytes: text.length, body: [Buffer.from(text)], replace });
const everyFile = () =>
  readdirSync(store.dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

test.each([
  '../x.wav',
  'a/../../x.wav',
  '/x.wav',
  'C:/x.wav',
  '..\\x.wav',
  'a//x.wav',
  '.lock',
  'a\0.wav',
  '',
])('the name %j is refused, and nothing is written', async (path) => {
  await expect(put(path, 'sound')).rejects.toThrow(/^The name /);
  expect(everyFile()).toEqual([]);
});

test('any name either lands inside the draft or is refused in words', async () => {
  const part = fc.constantFrom('..', '.', '/', '\\', 'a', 'b', 'é', '試', ' ', '%2e', ':', 'x'.repeat(130));
  await fc.assert(
    fc.asyncProperty(fc.array(part, { maxLength: 7 }), async (parts) => {
      await put(parts.join(''), 'sound').catch((error) => expect(isRefusal(error), error).toBe(true));
    }),
    { seed: 1, numRuns: 400 },
  );
  expect(everyFile().length).toBeGreaterThan(20);
  expect(everyFile().sort()).toEqual((await draftFiles(draft)).map((path) => join(draft.dir, path)).sort());
});

test("a Mac's decomposed name is the same file as the composed one", async () => {
  await put('cafe\u0301/x.wav', 'one');
  await expect(put('caf\u00e9/x.wav', 'two')).rejects.toThrow('already holds a different');
  expect(await draftFiles(draft)).toEqual(['caf\u00e9/x.wav']);
});

test('the same file may come twice, but another takes its name only on request', async () => {
  await put('a/x.wav', 'one');
  await put('a/x.wav', 'one');
  await expect(put('a/x.wav', 'two')).rejects.toMatchObject({ kind: 'conflict' });
  expect(readFileSync(join(draft.dir, 'a/x.wav'), 'utf8')).toBe('one');
  await put('a/x.wav', 'two', true);
  expect(readFileSync(join(draft.dir, 'a/x.wav'), 'utf8')).toBe('two');
});

test('a replacement that is cut off, short or overlong leaves the old file and no litter', async () => {
  await put('x.wav', 'old');
  function* broken() {
    yield Buffer.from('new');
    throw new Error('aborted');
  }
  for (const body of [broken(), [Buffer.from('new')], [Buffer.from('far too long')]]) {
    await expect(receiveFile(draft, { path: 'x.wav', bytes: 6, body, replace: true })).rejects.toThrow(
      'did not arrive whole',
    );
  }
  expect(everyFile().map((file) => readFileSync(file, 'utf8'))).toEqual(['old']);
});

test('a file past the limit is refused before a byte is read', async () => {
  const body = { [Symbol.iterator]: () => expect.unreachable() };
  const upload = { path: 'x.wav', bytes: uploadLimits.fileBytes + 1, body };
  await expect(receiveFile(draft, upload)).rejects.toMatchObject({ kind: 'too-large' });
});

test("a draft's id cannot name another folder", () => {
  expect(existsSync(join(store.dir, 'drafts', '..'))).toBe(true);
  expect(() => findDraft(store, '..')).toThrow('sealed or deleted');
});

test('an upload that fails while a slow disk is still opening its file leaves no litter either', async () => {
  const { open } = fs;
  const slow = vi.spyOn(fs, 'open').mockImplementation((...args) => void setTimeout(open, 50, ...args));
  const overlong = { path: 'x.wav', bytes: 1, body: [Buffer.from('too long')] };
  await expect(receiveFile(draft, overlong)).rejects.toThrow('did not arrive whole');
  slow.mockRestore();
  await new Promise((resolve) => setTimeout(resolve, 300));
  expect(everyFile()).toEqual([]);
});

test('files sent in one body come apart as they were, however the body is cut up', async () => {
  const contents = fc.array(fc.uint8Array({ maxLength: 20 }), { minLength: 1, maxLength: 5 });
  await fc.assert(
    fc.asyncProperty(contents, fc.integer({ min: 1, max: 50 }), async (sent, step) => {
      const whole = Buffer.concat(sent);
      const body = Array.from({ length: Math.ceil(whole.length / step) }, (_, i) =>
        whole.subarray(i * step, (i + 1) * step),
      );
      const files = sent.map(({ length }, i) => ({ path: `${i}.wav`, bytes: length }));
      await receiveBatch(draft, { files, body, replace: true });
      expect(files.map(({ path }) => new Uint8Array(readFileSync(join(draft.dir, path))))).toEqual(sent);
    }),
    { seed: 1, numRuns: 100 },
  );
});

test.each(['onetw', 'onetwo!'])('of two files in the body %j, only the whole one is kept', async (text) => {
  const files = ['a.wav', 'b.wav'].map((path) => ({ path, bytes: 3 }));
  await expect(receiveBatch(draft, { files, body: [Buffer.from(text)] })).rejects.toThrow(
    'b.wav did not arrive whole',
  );
  expect(everyFile().map((file) => readFileSync(file, 'utf8'))).toEqual(['one']);
});
