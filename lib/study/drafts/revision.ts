import { hash } from 'node:crypto';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { draftStudyFile } from '../../protocol/upload.ts';
import type { Draft } from './folder.ts';
import { readStudyFile } from './study-file.ts';

/**
 * Changes with anything that a review has looked at. Each file lands by a rename, and so as a new inode.
 * `heardBefore` is left out, because it is answered during the review and changes no figure.
 */
export function revisionOf(draft: Draft, files: string[]): string {
  const stamps = files
    .filter((path) => path !== draftStudyFile)
    .map((path) => {
      const file = statSync(join(draft.dir, path), { throwIfNoEntry: false });
      return [path, file?.ino, file?.size, file?.mtimeMs];
    });
  // Saving that answer may lay the whole text out afresh, so only what it says is counted.
  const { text, value, form } = readStudyFile(draft);
  const settings = form ? { ...(value as object), heardBefore: undefined } : text;
  return hash('sha256', JSON.stringify([settings, stamps]));
}
