import type { IncomingMessage, ServerResponse } from 'node:http';
import { giveBack, isBorrowed } from '../lib/pieces.ts';

/** Refuses a path that is not valid percent-encoding, which Next answers with a 500. Returns whether it did. */
export function refuseBadPath(request: IncomingMessage, response: ServerResponse): boolean {
  try {
    decodeURIComponent(request.url!.split('?')[0]);
    return false;
  } catch {
    response
      .writeHead(400, { 'Content-Type': 'text/plain' })
      .end('This address is garbled. Copy it again, whole.\n');
    return true;
  }
}

/** Node discards a body that nobody began to read. One that was refused part-way would stall its connection for good. */
export function discardUnreadBody(request: IncomingMessage, response: ServerResponse): void {
  response.once('finish', () => {
    if (!request.complete) request.removeAllListeners('readable').removeAllListeners('data').resume();
  });
}

/** Gives each piece of a clip back once the system has taken its bytes, which a route of Next's cannot know. */
export function reuseSentPieces(_: IncomingMessage, response: ServerResponse): void {
  const write = response.write.bind(response) as (...args: unknown[]) => boolean;
  response.write = (chunk: unknown, ...rest: unknown[]) =>
    isBorrowed(chunk) ? write(chunk, (error?: Error) => error || giveBack(chunk)) : write(chunk, ...rest);
}
