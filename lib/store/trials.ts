import type { Db } from './database.ts';
import type { Trial } from './generated/sqlite/client.ts';

export type TrialRow = Trial;

const rowsAtOnce = 5000;

/** Takes the rows as they are made, and hands them over as JSON: that costs far less than binding each value. */
export async function insertTrials(db: Db, provider: string, rows: Iterable<TrialRow>): Promise<void> {
  const each = provider === 'sqlite' ? 'json_each(?)' : 'json_array_elements($1::json)';
  const sql = `INSERT INTO "Trial" ("listenerId", "position", "commitment", "tokens", "key")
    SELECT value->>0, CAST(value->>1 AS INTEGER), value->>2, value->>3, value->>4 FROM ${each}`;
  const batch: unknown[] = [];
  for (const { listenerId, position, commitment, tokens, key } of rows) {
    batch.push([listenerId, position, commitment, tokens, key]);
    if (batch.length === rowsAtOnce) await db.$executeRawUnsafe(sql, JSON.stringify(batch.splice(0)));
  }
  if (batch.length) await db.$executeRawUnsafe(sql, JSON.stringify(batch));
}

/** A listener's trials from `first` up to but not including `end`, in order. */
export function trialsBetween(db: Db, listenerId: string, first: number, end: number): Promise<TrialRow[]> {
  return db.trial.findMany({
    where: { listenerId, position: { gte: first, lt: end } },
    orderBy: { position: 'asc' },
  });
}

/** `id` must be hex digits. */
export function trialById(db: Db, listenerId: string, id: string): Promise<TrialRow | null> {
  return db.trial.findFirst({ where: { listenerId, tokens: { startsWith: id } } });
}
