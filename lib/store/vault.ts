import {
  createCipheriv,
  createDecipheriv,
  createHmac,
  createSecretKey,
  randomFillSync,
  type KeyObject,
} from 'node:crypto';
import { Refusal } from '../refusal.ts';

const nonceBytes = 12;
const tagBytes = 16;
/** Values are padded to a multiple of this, which every key and count fits, so their lengths say nothing. */
const paddedBytes = 128;

/** Encrypts with AES-256-GCM, and derives whatever else depends on the secret. */
export class Vault {
  readonly secret: string;
  /** Recognises this secret without revealing it. */
  readonly check: string;
  /** For the checksums of stored clips. */
  readonly checksumKey: string;
  readonly #key: KeyObject;

  constructor(secret: string) {
    this.secret = secret;
    this.check = this.derive('check');
    this.checksumKey = this.derive('clip checksums');
    this.#key = createSecretKey(this.derive('encryption'), 'hex');
  }

  /** 64 hex digits that depend on the secret and the purpose alone. */
  derive(purpose: string): string {
    return createHmac('sha256', this.secret).update(purpose).digest('hex');
  }

  /** `place` names where the result is kept, so that it cannot be moved to another row. */
  encrypt(place: string, value: object): string {
    const json = JSON.stringify(value);
    const padded = Buffer.allocUnsafe(Math.ceil(Buffer.byteLength(json) / paddedBytes) * paddedBytes).fill(
      ' ',
    );
    padded.write(json);
    const nonce = randomFillSync(Buffer.allocUnsafe(nonceBytes));
    const cipher = createCipheriv('aes-256-gcm', this.#key, nonce).setAAD(Buffer.from(place));
    return Buffer.concat([nonce, cipher.update(padded), cipher.final(), cipher.getAuthTag()]).toString(
      'base64',
    );
  }

  decrypt<Value>(place: string, encrypted: string): Value {
    const bytes = Buffer.from(encrypted, 'base64');
    try {
      const decipher = createDecipheriv('aes-256-gcm', this.#key, bytes.subarray(0, nonceBytes), {
        authTagLength: tagBytes,
      });
      decipher.setAAD(Buffer.from(place)).setAuthTag(bytes.subarray(-tagBytes));
      const padded = decipher.update(bytes.subarray(nonceBytes, -tagBytes));
      decipher.final();
      return JSON.parse(padded.toString()) as Value;
    } catch {
      throw new Refusal('unavailable', {
        cause:
          'The server cannot decrypt this study: its secret is not the one it was sealed under, or the database was altered.',
        fix: 'Give every instance the same secret.',
      });
    }
  }
}
