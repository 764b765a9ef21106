import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Checksum } from './checksum.ts';

const key = 'ab'.repeat(32);

function checksumOf(pieces, { with: used = key, sha256 = '0'.repeat(64) } = {}) {
  const checksum = new Checksum(used);
  for (const piece of pieces) checksum.update(piece);
  return checksum.digest(sha256).toString('hex');
}

it('does not depend on how the samples are cut, and changes with any bit, the length, the hash or the key', () => {
  const samples = fc.uint8Array({ minLength: 1, maxLength: 2000, size: 'max' });
  fc.assert(
    fc.property(samples, fc.nat(), fc.nat(7), (bytes, place, bit) => {
      const at = place % bytes.length;
      const whole = checksumOf([bytes]);
      expect(checksumOf([bytes.subarray(0, at), bytes.subarray(at)])).toBe(whole);
      for (const other of [
        checksumOf([bytes.with(at, bytes[at] ^ (1 << bit))]),
        checksumOf([bytes, Uint8Array.of(0)]),
        checksumOf([bytes], { sha256: '1'.repeat(64) }),
        checksumOf([bytes], { with: `00${key.slice(2)}` }),
        checksumOf([bytes], { with: `${key.slice(2)}00` }),
      ])
        expect(other).not.toBe(whole);
    }),
    { seed: 1 },
  );
});
