import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { Refusal } from '../refusal.ts';
import { hashedFiles, manifestFile } from '../report/export-files.ts';
import type { Pins } from '../report/pins.ts';
import { verifyExport, type Verification } from '../report/verify-export.ts';

/** About 800,000 answers, and just under the longest text that Node can hold, which a malformed file is read as. */
const mostBytes = 500_000_000;

/** Verifies the export in a folder. It opens no database and needs no secret. */
export async function verifyFolder(dir: string, pins: Pins = {}): Promise<Verification> {
  if (!(await stat(dir).catch(() => undefined))?.isDirectory()) {
    const fix = 'Name the folder that "earwitness export" wrote, or unzip the download into one.';
    throw new Refusal('invalid', { where: dir, cause: 'It is not a folder.', fix });
  }
  const files = new Map<string, Buffer>();
  for (const name of [manifestFile, ...hashedFiles]) {
    const found = await stat(join(dir, name)).catch(() => undefined);
    if (!found?.isFile()) continue;
    if (found.size > mostBytes) {
      throw new Refusal('too-large', { where: name, cause: `It is larger than ${mostBytes / 1e6} MB.` });
    }
    files.set(name, await readFile(join(dir, name)));
  }
  return verifyExport(files, pins);
}
