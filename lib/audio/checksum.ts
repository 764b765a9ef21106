import { createCipheriv, createHmac, type CipherGCM } from 'node:crypto';

export const checksumBytes = 32;

/**
 * Follows each clip in a pack, and says that its samples are those with a given SHA-256. Checking it takes a fifth of the
 * time of that hash, and without the key it cannot be forged. It is a GMAC, which is never shown, under an HMAC.
 */
export class Checksum {
  readonly #key: Buffer;
  readonly #gmac: CipherGCM;

  /** `key` is 64 hex digits, of which each of the two steps takes half. */
  constructor(key: string) {
    const bytes = Buffer.from(key, 'hex');
    this.#gmac = createCipheriv('aes-128-gcm', bytes.subarray(0, 16), Buffer.alloc(12));
    this.#key = bytes.subarray(16);
  }

  update(samples: Uint8Array): void {
    this.#gmac.setAAD(samples);
  }

  digest(deliveredSha256: string): Buffer {
    this.#gmac.final();
    return createHmac('sha256', this.#key).update(deliveredSha256).update(this.#gmac.getAuthTag()).digest();
  }
}
