import type { Chained } from '../protocol/events.ts';
import type { Problem } from '../refusal.ts';
import { fingerprintOf, genesis, link, type Head } from './hash.ts';
import { rosterOf, type StudyRecord } from './record.ts';
import { placeOf } from './replay-listener.ts';

/** Checks that the seal gives `fingerprint`, and that every chain runs unbroken from it. */
export function chainProblems(record: StudyRecord, fingerprint: string): Problem[] {
  const found = fingerprintOf(record.seal);
  const roster = rosterOf(record);
  const changed = { where: 'seal', cause: `Its fingerprint is ${found}, not ${fingerprint}.` };
  return [
    ...(found === fingerprint ? [] : [changed]),
    ...breaksIn(record.events, genesis(fingerprint), 'study event'),
    ...Array.from(record.listeners, ({ events }, i) => {
      if (!roster[i]) return [];
      const { enrolment } = roster[i];
      return breaksIn(events, genesis(fingerprint, enrolment.name), `${placeOf(enrolment)}, event`);
    }).flat(),
  ];
}

/** Each entry is checked against the one written before it, so that one change is reported once. */
function breaksIn(chain: Chained<{ type: string }>[], start: Head, place: string): Problem[] {
  return chain.flatMap(({ seq, at, event, cites, hash }, i) => {
    const expected = link(chain[i - 1] ?? start, at, event, cites);
    if (seq === expected.seq && hash === expected.hash) return [];
    const cause =
      seq === expected.seq
        ? 'Its hash does not follow from its content and the event before it.'
        : `It is numbered ${seq} where ${expected.seq} is due, so an event was removed or moved.`;
    return { where: `${place} ${i + 1} (${event.type})`, cause };
  });
}

/** For each receipt, the listener whose chain had that head at some point, if any had. */
export function holdersOf(record: StudyRecord, fingerprint: string, receipts: string[]): Map<string, string> {
  const holders = new Map<string, string>();
  if (!receipts.length) return holders;
  const names = rosterOf(record).map(({ enrolment }) => enrolment.name);
  for (const { events } of record.listeners) {
    const name = names.shift()!;
    const heads = new Set([genesis(fingerprint, name), ...events].map(({ hash }) => hash));
    for (const receipt of receipts) if (heads.has(receipt)) holders.set(receipt, name);
  }
  return holders;
}
