import { createHash } from 'node:crypto';
import { closeSync, createReadStream, fsyncSync, mkdirSync, mkdtempSync, openSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from './refusal.ts';

const full = { cause: 'The disk is full.', fix: 'Free some space, or write to another disk.' };
const locked = {
  cause: 'This folder cannot be written to.',
  fix: 'Check its permissions, or choose another.',
};
const taken = { cause: 'A file stands where a folder is needed.', fix: 'Choose another folder.' };
const tooLarge = { cause: 'This disk does not allow so large a file.', fix: 'Write to another disk.' };
const diskProblems: Record<string, typeof full | undefined> = {
  ENOSPC: full,
  EDQUOT: full,
  EFBIG: tooLarge,
  EACCES: locked,
  EPERM: locked,
  EROFS: locked,
  EEXIST: taken,
  ENOTDIR: taken,
};

/** A failure to write, in the user's words; any other error as it is. */
export function explained(error: unknown, where?: string): unknown {
  const problem = diskProblems[(error as NodeJS.ErrnoException).code ?? ''];
  return problem ? new Refusal('unavailable', { where, ...problem }) : error;
}

/** Gives `work` a private folder inside `parent`, which is gone afterwards however the work ends, Ctrl-C included. */
export async function withFolder<Result>(
  parent: string,
  prefix: string,
  work: (folder: string) => Promise<Result>,
): Promise<Result> {
  mkdirSync(parent, { recursive: true });
  const folder = mkdtempSync(join(parent, prefix));
  const remove = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  process.on('exit', remove);
  try {
    return await work(folder);
  } finally {
    process.off('exit', remove);
    remove();
  }
}

/** Makes a folder's new entries survive a power cut. Windows cannot, and need not. */
export function syncFolder(path: string): void {
  if (process.platform === 'win32') return;
  const handle = openSync(path, 'r');
  try {
    fsyncSync(handle);
  } finally {
    closeSync(handle);
  }
}

export async function sha256OfFile(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const piece of createReadStream(path)) hash.update(piece);
  return hash.digest('hex');
}
