import { expect, test } from 'vitest';
import { filesToAdd } from './files-to-add.ts';

const file = new File([], 'x.wav');
const folder = (name) => Array.from({ length: 12_000 }, (_, i) => ({ path: `${name}/${i}.wav`, file }));

test("a large folder may be dropped again, but not a second that passes the draft's limit", async () => {
  expect(await filesToAdd(folder('base'), folder('base'))).toHaveLength(12_000);
  await expect(filesToAdd(folder('tuned'), folder('base'))).rejects.toThrow('at most 20,000 files');
});
