import 'server-only';
import type { ZodType } from 'zod';
import { explained } from '../disk.ts';
import { nestsDeeperThan } from '../json-depth.ts';
import { isRefusal, Refusal, type RefusalKind } from '../refusal.ts';
import type { WavStream } from '../study/deliver.ts';
import { isOwnOrigin } from './origin.ts';

const statuses: Record<RefusalKind, number> = {
  invalid: 400,
  unauthorised: 401,
  forbidden: 403,
  'not-found': 404,
  conflict: 409,
  'too-large': 413,
  'too-early': 425,
  'too-many': 429,
  unavailable: 503,
};

export const uncached = { 'Cache-Control': 'no-store, no-transform' };

type Handler<Params, Reply> = (request: Request, context: { params: Promise<Params> }) => Promise<Reply>;

/** Checks the origin of every change, sends what is not a Response as JSON, and turns a Refusal into its status. */
export function route<Params = object>(
  handler: Handler<Params, Response | object>,
): Handler<Params, Response> {
  return async (request, context) => {
    try {
      if (!['GET', 'HEAD'].includes(request.method) && !(await isOwnOrigin(request.headers))) {
        throw new Refusal('forbidden', { cause: 'This request came from another site.' });
      }
      const reply = await handler(request, context);
      return reply instanceof Response ? reply : Response.json(reply, { headers: uncached });
    } catch (thrown) {
      const error = explained(thrown);
      if (!isRefusal(error)) throw error;
      return Response.json({ problems: error.problems }, { status: statuses[error.kind], headers: uncached });
    }
  };
}

const deepestBody = 16;

/** A JSON body of at most `limitBytes`, validated. */
export async function readBody<Body>(
  request: Request,
  schema: ZodType<Body>,
  limitBytes = 16_384,
): Promise<Body> {
  const pieces: Uint8Array[] = [];
  let json: unknown;
  try {
    let bytes = 0;
    const body = request.body as ReadableStream<Uint8Array> & AsyncIterable<Uint8Array>;
    // Cancelling would drop the connection before the refusal is sent.
    for await (const piece of body.values({ preventCancel: true })) {
      if ((bytes += piece.length) > limitBytes)
        throw new Refusal('too-large', { cause: `The request is larger than ${limitBytes} bytes.` });
      pieces.push(piece);
    }
    const text = Buffer.concat(pieces).toString();
    if (nestsDeeperThan(text, deepestBody))
      throw new Refusal('invalid', { cause: `The request is nested over ${deepestBody} deep.` });
    json = JSON.parse(text);
  } catch (error) {
    throw isRefusal(error) ? error : new Refusal('invalid', { cause: 'The request is not whole JSON.' });
  }
  const { data, error } = schema.safeParse(json);
  if (!error) return data;
  throw new Refusal(
    'invalid',
    error.issues
      .slice(0, 20)
      .map(({ path, message }) => ({ where: path.join('.') || undefined, cause: `${message}.` })),
  );
}

/** The address is relative, so it is right behind any proxy. */
export function seeOther(path: string): Response {
  return new Response(null, { status: 303, headers: { ...uncached, Location: path } });
}

/** The store has logged a damaged clip in plain words. Next would add a stack trace for any error but an abort. */
async function* breakingOffQuietly(sound: WavStream): WavStream {
  try {
    yield* sound;
  } catch (error) {
    throw isRefusal(error) ? new DOMException(error.message, 'AbortError') : error;
  }
}

/** Sound with the same headers whatever it holds: no validator, name or date of its own. */
export function wavResponse(sound: WavStream | Uint8Array): Response {
  const streams = ReadableStream as unknown as { from(pieces: WavStream): ReadableStream };
  const body = sound instanceof Uint8Array ? sound : streams.from(breakingOffQuietly(sound));
  return new Response(body as BodyInit, { headers: { ...uncached, 'Content-Type': 'audio/wav' } });
}
