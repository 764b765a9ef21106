import { nestsDeeperThan } from '../json-depth.ts';
import { Refusal } from '../refusal.ts';

/** Several times what any file of an export needs. */
const deepest = 64;

/** Parses JSON from outside, or refuses it. */
export function parsed(bytes: Buffer, where: string): unknown {
  const text = bytes.toString();
  if (nestsDeeperThan(text, deepest))
    throw new Refusal('invalid', { where, cause: `It is malformed: it is nested over ${deepest} deep.` });
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Refusal('invalid', { where, cause: `It is not JSON (${(error as Error).message}).` });
  }
}

/** Parses a record but for its listeners, who are parsed one at a time whenever they are gone through. */
export function parsedRecord(bytes: Buffer, where: string): unknown {
  const record = parsed(outline(bytes), where) as Record<string, unknown> | null;
  if (!record?.listeners) return record;
  function* items(field: string, listed: unknown[]) {
    for (const [i, item] of listed.entries())
      yield Array.isArray(item) ? parsed(bytes.subarray(...item), `${where}, ${field}[${i}]`) : item;
  }
  const { events, listeners } = record;
  return {
    ...record,
    ...(Array.isArray(events) && { events: [...items('events', events)] }),
    ...(Array.isArray(listeners) && {
      listeners: { [Symbol.iterator]: () => items('listeners', listeners) },
    }),
  };
}

const [quote, backslash, openList, closeList, openObject, closeObject] = Buffer.from('"\\[]{}');

/** A JSON object in whose own lists each list or object is replaced by its place in the bytes: `[start, end]`. */
function outline(bytes: Buffer): Buffer {
  const pieces: Buffer[] = [];
  let [depth, inList, start, copied] = [0, false, 0, 0];
  for (let at = 0; at < bytes.length && depth <= deepest; at++) {
    const byte = bytes[at];
    if (byte === quote) {
      while (++at < bytes.length && bytes[at] !== quote) if (bytes[at] === backslash) at++;
    } else if (byte === openList || byte === openObject) {
      if (++depth === 2) inList = byte === openList;
      if (depth === 3) start = at;
    } else if ((byte === closeList || byte === closeObject) && depth-- === 3 && inList) {
      pieces.push(bytes.subarray(copied, start), Buffer.from(`[${start},${(copied = at + 1)}]`));
    }
  }
  return Buffer.concat([...pieces, bytes.subarray(copied)]);
}
