import { expect } from '@playwright/test';
import type { Store } from '../../lib/store/store.ts';
import { markOf } from '../../lib/study/invitations.ts';
import type { World } from './twins.ts';

/** What differs between any two runs. Each leaves its length behind, so that sizes are still compared. */
const accidents = {
  cookie: /Fe26\.2\*[\w*~-]+/g,
  time: /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z|\w{3}, \d\d \w{3} \d{4} \d\d:\d\d:\d\d GMT/g,
  draft: /scratch-[0-9a-f]{16}/g,
  "Next's request id": /(?<="\$L\w+\\?",\\?")[\w-]{21}(?=[vm]\\?",)/g,
};

export const hexRun = /\b[0-9a-f]{32,}\b/g;

export function withoutAccidents(text: string, world: World): string {
  return Object.entries(accidents).reduce(
    (rest, [name, pattern]) => rest.replace(pattern, (found) => `<${name} of ${found.length}>`),
    text.replaceAll(new URL(world.url).host, '<host>').replaceAll(world.place.data, '<data>'),
  );
}

/** A store's fingerprints, receipts and links. */
async function identifiers({ db }: Store): Promise<Set<string | null>> {
  const studies = await db.study.findMany({ select: { fingerprint: true, openLink: true } });
  const listeners = await db.listener.findMany({ select: { invitation: true, cursor: true } });
  const events = await db.event.findMany({ where: { entry: { contains: '"checks"' } } });
  return new Set([
    ...studies.flatMap(({ fingerprint, openLink }) => [fingerprint, openLink]),
    ...listeners.flatMap(({ invitation, cursor }) => [
      invitation,
      markOf(invitation),
      JSON.parse(cursor).head.hash,
    ]),
    ...events.map(({ entry }) => JSON.parse(entry).hash),
  ]);
}

/** Hides what may differ between twins. Any other hash is left to be compared, since it could be a clip's or a side's. */
export async function masked(text: string, world: World): Promise<string> {
  const known = text.match(hexRun) && (await identifiers(world.store));
  return withoutAccidents(text, world).replace(hexRun, (found) =>
    known?.has(found) ? `<id of ${found.length}>` : found,
  );
}

/** Shows only the first difference, because a page is one very long line. */
export function expectSame([one, two]: string[], claim: string): void {
  if (one === two) return;
  let at = 0;
  while (one[at] === two[at]) at++;
  const around = (text: string) => text.slice(Math.max(0, at - 300), at + 300);
  expect(around(two), claim).toBe(around(one));
}

/** A response as text. Of a WAV file's samples and closing random bytes, only the number is kept. */
export function transcribe(status: number, headers: [string, string][], body: Buffer): string {
  const lines = [status, ...headers.map(([name, value]) => `${name}: ${value}`), ''];
  if (body.toString('latin1', 0, 4) !== 'RIFF') return [...lines, body.toString('latin1')].join('\n');
  for (let at = 12; at < body.length;) {
    const [id, size] = [body.toString('latin1', at, at + 4), body.readUInt32LE(at + 4)];
    const end = at + 8 + size + (size % 2);
    lines.push(`${id} of ${size} ${['data', 'JUNK'].includes(id) ? '' : body.subarray(at + 8, end).join()}`);
    at = end;
  }
  return [...lines, `${body.length} bytes, declared as ${body.readUInt32LE(4)}`].join('\n');
}
