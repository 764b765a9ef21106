import type { Chained } from '../protocol/events.ts';
import type { Db } from './database.ts';

/** An answer as stored beside its event. */
export interface StoredAnswer {
  trial: number;
  answer: string;
}

export async function insertEvent(
  db: Db,
  chain: string,
  entry: Chained<unknown>,
  answer?: StoredAnswer,
): Promise<void> {
  await db.event.createMany({ data: { chain, seq: entry.seq, entry: JSON.stringify(entry), ...answer } });
}

/** A chain up to `seq`, each event with its encrypted answer if it has one. */
export async function eventsOf<Event>(
  db: Db,
  chain: string,
  seq: number,
): Promise<{ entry: Chained<Event>; answer: string | null }[]> {
  const rows = await db.event.findMany({
    where: { chain, seq: { lte: seq } },
    select: { entry: true, answer: true },
    orderBy: { seq: 'asc' },
  });
  return rows.map(({ entry, answer }) => ({ entry: JSON.parse(entry) as Chained<Event>, answer }));
}

export async function answerTo(db: Db, chain: string, trial: number): Promise<string | undefined> {
  const row = await db.event.findUnique({
    where: { chain_trial: { chain, trial } },
    select: { answer: true },
  });
  return row?.answer ?? undefined;
}
