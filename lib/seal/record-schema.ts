import { z } from 'zod';
import type { Problem } from '../refusal.ts';

const hash = z.string().regex(/^[0-9a-f]{64}$/, 'Expected a SHA-256 in hex');
const index = z.int().nonnegative();
const side = z.literal([1, 2]);

const chained = z.strictObject({
  seq: index,
  at: z.iso.datetime(),
  cites: hash.optional(),
  event: z.looseObject({ type: z.string() }),
  hash,
});

const opened = z.strictObject({
  trial: index,
  key: z.strictObject({
    kind: z.enum(['pair', 'sentinel', 'trap']),
    pair: z.tuple([index, index]),
    candidate: side,
    x: side.optional(),
    salt: z.string(),
  }),
  answer: z.strictObject({
    choice: side,
    listenedMs: z.array(z.number()),
    note: z.string().optional(),
    salt: z.string(),
  }),
});

/** Strict wherever no hash would notice an added field. The reducers judge what is inside an event. */
const record = z.strictObject({
  format: z.literal(1),
  seal: z.looseObject({ scoring: z.literal(1, 'These scoring rules need a later release of Earwitness') }),
  events: z.array(chained),
  listeners: z.custom<Iterable<unknown>>(
    (value) => typeof value === 'object' && value !== null && Symbol.iterator in value,
    'Expected a list',
  ),
});

const listener = z.strictObject({
  events: z.array(chained),
  commitments: z.array(hash),
  opened: z.array(opened),
});

/** What keeps a parsed file from being a `StudyRecord`. */
export function shapeProblems(value: unknown): Problem[] {
  const { data, error } = record.safeParse(value);
  if (error) return problemsOf(error, []);
  return Array.from(data.listeners, (own, i) =>
    problemsOf(listener.safeParse(own).error, ['listeners', i]),
  ).flat();
}

function problemsOf(error: z.ZodError | undefined, place: PropertyKey[]): Problem[] {
  return (error?.issues ?? []).map(({ path, message }) => ({
    where: z.core.toDotPath([...place, ...path]),
    cause: `${message}.`,
  }));
}
