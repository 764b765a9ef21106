import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { clipUses } from '../../protocol/input/clip-list.ts';
import { limits } from '../../protocol/input/limits.ts';
import { counted } from '../../protocol/input/words.ts';
import { draftStudyFile, uploadLimits } from '../../protocol/upload.ts';
import { Refusal } from '../../refusal.ts';
import { readClips, unlistedClips } from './clip-list.ts';
import { draftFiles, writeDraftFile, type Draft } from './folder.ts';
import { formSchema } from './form.ts';
import { withUploads } from './propose.ts';
import { relist, retitle, withTraps } from './relist.ts';
import { readStudyFile, writeSettings } from './study-file.ts';

const paths = z.array(z.string()).transform((all) => new Set(all));
const use = z.enum(clipUses);

export const changeSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('settings'), settings: z.partialRecord(formSchema.keyof(), z.unknown()) }),
  z.object({ type: z.literal('study-file'), text: z.string().max(limits.studyFileBytes) }),
  /** An orchestrator's own list is left alone, unless `all` is set. */
  z.object({ type: z.literal('list-uploads'), all: z.boolean().optional() }),
  z.object({ type: z.literal('remove-clips'), paths }),
  z.object({ type: z.literal('mark-clips'), paths, use }),
  z.object({
    type: z.literal('edit-clips'),
    paths,
    prompt: z.string().trim().min(1, 'A clip needs a prompt'),
    seed: z.string().trim(),
    use,
    text: z.string().trim(),
  }),
]);

export type Change = z.input<typeof changeSchema>;
export type ReadChange = z.output<typeof changeSchema>;

/** The caller holds the draft's lock. */
export async function changeDraft(draft: Draft, change: ReadChange): Promise<void> {
  if (change.type === 'study-file') return writeDraftFile(draft, draftStudyFile, change.text);
  const list = readClips(draft);
  const { form, own, text: studyFile } = readStudyFile(draft);
  switch (change.type) {
    case 'settings':
      await writeSettings(draft, change.settings);
      await retitle(draft, form);
      return relist(draft, list, withTraps(list.clips, form, readStudyFile(draft).form));
    case 'list-uploads': {
      const added = own && !change.all ? [] : unlistedClips(await draftFiles(draft), list);
      if (list.clips.length + added.length > uploadLimits.files && added.length) {
        const cause = `A draft holds at most ${counted(uploadLimits.files, 'clip')}.`;
        throw new Refusal('too-large', { cause, fix: 'Seal a larger study from the terminal.' });
      }
      const clips = added.length ? withUploads(list.clips, added) : list.clips;
      // A clip list that came without a study file is all new.
      return relist(draft, studyFile === undefined ? { ...list, clips: [] } : list, clips);
    }
    case 'edit-clips': {
      const { prompt, seed, use, text } = change;
      const retold = text !== (list.clips.find(({ path }) => change.paths.has(path))?.text ?? '');
      const edited = list.clips.map((clip) => {
        if (change.paths.has(clip.path)) return { ...clip, prompt, seed, use, text };
        return retold && clip.prompt === prompt ? { ...clip, text } : clip;
      });
      return relist(draft, list, edited);
    }
    case 'mark-clips': {
      const marked = list.clips.map((clip) =>
        change.paths.has(clip.path) ? { ...clip, use: change.use } : clip,
      );
      return relist(draft, list, marked);
    }
    case 'remove-clips': {
      const kept = list.clips.filter(({ path }) => !change.paths.has(path));
      await relist(draft, list, kept);
      // Only what is really in the draft is deleted, whatever a list may name.
      const gone = (await draftFiles(draft)).filter(
        (path) => change.paths.has(path) || (!kept.length && path === list.file),
      );
      for (const path of gone) await rm(join(draft.dir, path));
    }
  }
}
