import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { requireListener } from '../../../../../lib/web/listener.ts';

const clips = JSON.parse(process.env.BARE_CLIPS ?? '[]') as string[];
let sent = 0;

/** The same session check and the same stream as a clip, and nothing else. */
export async function GET(): Promise<Response> {
  await requireListener();
  const file = createReadStream(clips[sent++ % clips.length], { highWaterMark: 1 << 20 });
  return new Response(Readable.toWeb(file) as ReadableStream, { headers: { 'Content-Type': 'audio/wav' } });
}
