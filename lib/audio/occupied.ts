import { lstatSync, statSync } from 'node:fs';
import { sha256OfFile } from '../disk.ts';

/** Whether moving the file `staged` to `path` would lose what is there. A link that leads nowhere counts. */
export async function isOccupied(path: string, staged: string): Promise<boolean> {
  if (!lstatSync(path, { throwIfNoEntry: false })) return false;
  const there = statSync(path, { throwIfNoEntry: false });
  if (!there?.isFile() || there.size !== statSync(staged).size) return true;
  const [old, fresh] = await Promise.all([path, staged].map(sha256OfFile));
  return old !== fresh;
}
