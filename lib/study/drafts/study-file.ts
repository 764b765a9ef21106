import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseDocument, visit, type Document } from 'yaml';
import { noFindings } from '../../protocol/input/findings.ts';
import { limits } from '../../protocol/input/limits.ts';
import { readYaml } from '../../protocol/input/yaml.ts';
import { draftStudyFile } from '../../protocol/upload.ts';
import { Refusal } from '../../refusal.ts';
import { Files, given } from '../prepare/files.ts';
import { writeDraftFile, type Draft } from './folder.ts';
import { formSchema, type Form } from './form.ts';

/** Heads a study file that the console began, as against one that was uploaded. */
const heading = '# Begun in the Earwitness console. Beside its clips, it seals with "earwitness seal".';
const blank = `${heading}\n\ntitle: New study\nclips: clips.csv\n`;

export const studyFileOf = (draft: Draft): string => join(draft.dir, draftStudyFile);

export interface StudyFile {
  /** Absent until the first clips arrive. */
  text?: string;
  /** What the text says, if it is YAML. */
  value?: unknown;
  /** Absent where the text is no YAML mapping. */
  form?: Form;
  /** Whether the orchestrator brought it. */
  own: boolean;
}

export function readStudyFile(draft: Draft): StudyFile {
  const exists = existsSync(studyFileOf(draft));
  const files = new Files(noFindings(), draft.dir);
  const read = exists ? files.read(given(studyFileOf(draft), draft.dir), limits.studyFileBytes) : undefined;
  const bytes = read?.bytes ?? Buffer.from(exists ? '' : blank);
  const text = new TextDecoder().decode(bytes);
  const value = readYaml(bytes, draftStudyFile, noFindings())?.value;
  return {
    text: exists ? text : undefined,
    value,
    form: formSchema.safeParse(value).data,
    own: !text.startsWith(heading),
  };
}

/** Sets top-level keys, and removes those given as null. The other keys and their comments stay as they were. */
export async function writeSettings(draft: Draft, settings: Record<string, unknown>): Promise<void> {
  const { text = blank, form } = readStudyFile(draft);
  if (!form)
    throw new Refusal('invalid', { cause: 'The study file cannot be read.', fix: 'Mend its text first.' });
  // Every scalar is kept as text, so that a seed of 007 or a condition named 1.10 survives.
  const document: Document = parseDocument(text, {
    schema: 'failsafe',
    customTags: ['null'],
    merge: true,
    uniqueKeys: false,
  });
  for (const [key, value] of Object.entries(settings)) {
    if (value === null) document.delete(key);
    else document.set(key, nodeOf(document, value));
  }
  await writeDraftFile(draft, draftStudyFile, stringified(document));
}

function nodeOf(document: Document, value: unknown): unknown {
  const asText = JSON.stringify(value, (_, part) =>
    typeof part === 'object' || part === undefined ? part : `${part}`,
  );
  const node = document.createNode(JSON.parse(asText));
  // One line for each block or dropped pair, as people write them.
  if (Array.isArray(value)) visit(node, { Map: (_, map) => void (map.flow = true) });
  return node;
}

function stringified(document: Document): string {
  try {
    return document.toString({ lineWidth: 0 });
  } catch {
    throw new Refusal('invalid', {
      cause: 'That setting holds a YAML anchor which another one uses.',
      fix: "Change it in the study file's text.",
    });
  }
}
