import type { Problem } from '../refusal.ts';
import { plural } from './wording.ts';

/** What was published elsewhere, which the export must agree with. */
export interface Pins {
  fingerprint?: string;
  receipts?: string[];
}

/** A hash as it is copied from a page: perhaps in groups, perhaps in capitals. */
export function typed(hex: string): string {
  return hex.replace(/\s/g, '').toLowerCase();
}

/** A mistyped pin says nothing about the export, so it must not read as a mismatch. */
export function mistypedPins({ fingerprint, receipts = [] }: Pins): Problem[] {
  return [
    ...(fingerprint === undefined ? [] : notAHash('--fingerprint', fingerprint)),
    ...receipts.flatMap((receipt) => notAHash('--receipt', receipt)),
  ];
}

function notAHash(where: string, pin: string): Problem[] {
  const hex = typed(pin);
  if (/^[0-9a-f]{64}$/.test(hex)) return [];
  const fault = /[^0-9a-f]/.test(hex) ? 'a character that is not a hex digit' : plural(hex.length, 'digit');
  const cause = `"${pin.trim()}" has ${fault}, and all 64 hex digits are needed.`;
  return [{ where, cause, fix: 'Copy the whole of it, and nothing else.' }];
}

/** `holders` gives the listener of each receipt that has one. A record that failed has none to judge receipts by. */
export function unmetPins(pins: Pins, fingerprint: string, holders?: Map<string, string>): Problem[] {
  const another = `This export is of another seal, whose fingerprint is ${fingerprint}.`;
  const isOfSeal = pins.fingerprint === undefined || typed(pins.fingerprint) === fingerprint;
  const unheld = (pins.receipts ?? []).map(typed).filter((receipt) => holders && !holders.has(receipt));
  return [
    ...(isOfSeal ? [] : [{ where: '--fingerprint', cause: another }]),
    ...unheld.map((head) => ({
      where: '--receipt',
      cause: `No listener's chain ever had the head "${head}".`,
    })),
  ];
}
