import { draftStudyFile, uploadLimits } from '@/lib/protocol/upload.ts';
import { Refusal } from '@/lib/refusal.ts';
import type { Picked } from '../picked-files.ts';
import { count } from '../words.ts';

/** Paths in a study file are relative to it, so its own folder becomes the draft's. */
function rootedAt(studyFile: Picked, picked: Picked[]): Picked[] {
  const folder = studyFile.path.slice(0, studyFile.path.lastIndexOf('/') + 1);
  return picked.map(({ path, file }) => {
    if (path === studyFile.path) return { path: draftStudyFile, file };
    return { path: path.startsWith(folder) ? path.slice(folder.length) : path, file };
  });
}

/** The study files among these. Render folders often hold other YAML, such as a model's configuration. */
async function studyFilesIn(picked: Picked[]): Promise<Picked[]> {
  const found: Picked[] = [];
  for (const item of picked) {
    if (!/\.(ya?ml|json)$/i.test(item.path) || item.file.size > 5e6) continue;
    const text = await item.file.text();
    const hasKeys = ['clips', 'blocks'].every((key) =>
      new RegExp(`^${key}\\s*:|"${key}"\\s*:`, 'm').test(text),
    );
    if (hasKeys || /(^|\/)study\.ya?ml$/i.test(item.path)) found.push(item);
  }
  return found;
}

function refuse(cause: string, fix: string): never {
  throw new Refusal('invalid', { cause, fix });
}

/** Gives picked files their paths in a draft that holds these clips, or refuses them all. */
export async function filesToAdd(picked: Picked[], held: { path: string }[]): Promise<Picked[]> {
  if (!picked.length) refuse('There were no files in that.', 'Choose a folder that holds clips.');
  const [studyFile, another] = await studyFilesIn(picked);
  if (another) refuse(`Both ${studyFile.path} and ${another.path} are study files.`, 'Add only one of them.');
  const added = studyFile ? rootedAt(studyFile, picked) : picked;
  // A folder is dropped again to resume its upload, and its files count once.
  if (new Set([...held, ...added].map(({ path }) => path.normalize('NFC'))).size > uploadLimits.files)
    refuse(
      `A draft holds at most ${count(uploadLimits.files, 'file')}.`,
      'Seal a larger study from the terminal.',
    );
  return added;
}
