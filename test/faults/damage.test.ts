import { hash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { sweepPacks, withPack } from '../../lib/store/packs.ts';
import { sealStudy } from '../../lib/study/seal.ts';
import { earwitness, json } from '../support/command.ts';
import { Visitor } from '../support/listener.ts';
import { newPlace, postgresUrl } from '../support/place.ts';
import { samplesOf, smallStudy } from '../support/studies.ts';
import {
  contents,
  expectRefusal,
  finalChoices,
  inStore,
  leftovers,
  sealedPlace,
  served,
  withEnv,
} from './support.ts';

test('a changed, cut or removed clip is never whole, is named, and plays again once it is restored', async () => {
  // Each clip is over a megabyte, so part of it has left the server by the time that its hash is known.
  const file = smallStudy({ prompts: 5, seconds: 6, sampleRate: 48_000, channels: 2 });
  const { place, study, invites, design } = await sealedPlace(file);
  const server = await served(place);
  const visitor = await Visitor.at(server.url, invites[0].path);
  const [url] = (await visitor.start()).clips;
  const pack = join(place.data, 'clips', design.clips[0].pack);
  const sealed = readFileSync(pack);
  const samples = samplesOf((await visitor.clips([url]))[0]);
  const start = sealed.indexOf(samples);

  const flip = (at) => writeFileSync(pack, Buffer.from(sealed).fill(sealed[at] ^ 1, at, at + 1));
  for (const damage of [
    () => flip(start),
    () => flip(start + samples.length - 1),
    () => flip(start + samples.length),
    // Another clip, whole and with its own checksum, in this one's place.
    () => writeFileSync(pack, Buffer.concat([sealed.subarray(design.clips[1].offset), sealed])),
    () => truncateSync(pack, start + samples.length - 1),
    () => rmSync(pack),
  ]) {
    damage();
    await expect(visitor.clips([url])).rejects.toThrow();
    await expect(visitor.clips([url])).rejects.toThrow(/503.*A clip was changed or removed/);
    writeFileSync(pack, sealed);
    expect(samplesOf((await visitor.clips([url]))[0]).equals(samples)).toBe(true);
  }
  expect(server.output.stderr.trim().split('\n')).toEqual([expect.stringContaining(pack)]);
  expect((await finalChoices(place, study))[0]).toHaveLength(5);
});

test('serve and status name a file of clips that is cut short or lost, before anyone listens', async () => {
  const { place, study, design } = await sealedPlace();
  const pack = join(place.data, 'clips', design.clips[0].pack);
  expect((await earwitness(['status', study], place)).stderr).toBe('');
  truncateSync(pack, readFileSync(pack).length - 1);
  expect(await earwitness(['status', study], place)).toMatchObject({
    code: 0,
    stderr: expect.stringContaining(pack),
  });
  rmSync(pack);
  const { output } = await served(place);
  await expect.poll(() => output.stderr).toContain(pack);
});

test('a clip that is read slowly, or given up, is not overwritten by those sent meanwhile', async () => {
  // Far more than a connection buffers, so that the server holds a piece while the reader waits.
  const file = smallStudy({
    prompts: 2,
    seconds: 90,
    sampleRate: 48_000,
    channels: 2,
    block: { role: 'descriptive' },
  });
  const { place, invites, design } = await sealedPlace(file);
  const visitor = await Visitor.at((await served(place)).url, invites[0].path);
  const { clips, next } = await visitor.start();
  const [slow, dropped] = await Promise.all(clips.map((url) => visitor.call(url)));
  const files = await visitor.clips(next);
  await dropped.body.cancel();
  files.push(...(await visitor.clips([clips[1], ...next])), Buffer.from(await slow.arrayBuffer()));

  const hashes = new Set(files.map((each) => hash('sha256', samplesOf(each))));
  expect(hashes).toEqual(new Set(design.clips.map((clip) => clip.deliveredSha256)));
});

test('a seal that a sweep took for abandoned is not committed without its clips', async () => {
  await inStore(await newPlace(), async (store) => {
    const sealing = withPack(
      store,
      async ({ path }) => {
        writeFileSync(path, 'samples');
        utimesSync(join(path, '..'), 0, 0);
        await sweepPacks(store);
      },
      (_, keep) => store.write('study', keep),
    );
    await expect(sealing).rejects.toThrow('was not saved');
    expect(await leftovers(store)).toEqual([]);
  });
});

test('a store that was opened empty under two secrets takes studies under the first to seal alone', async () => {
  const place = await newPlace();
  await inStore(place, async (store) => {
    await inStore(withEnv(place, { EARWITNESS_SECRET: 'x'.repeat(64) }), (other) =>
      sealStudy(other, smallStudy()),
    );
    await expect(sealStudy(store, smallStudy())).rejects.toThrow('under another secret');
    expect(await leftovers(store)).toEqual([]);
  });
});

describe('commands refuse, and leave the store untouched,', () => {
  const secretOf = ({ data }) => join(data, 'secret');

  /** Sealed by the command, which has closed the database by the time that its bytes are compared. */
  async function sealed() {
    const place = await newPlace();
    const file = smallStudy();
    const { study } = await json(['seal', file], place);
    const commands = [
      ['seal', file],
      ['serve', '--port', '0'],
      ['close', study, '--reason', 'None'],
    ];
    return { place, study, commands };
  }

  async function expectUntouched(place, commands, message) {
    const before = contents(place.data);
    for (const args of commands) expectRefusal(await earwitness(args, place), 5, message);
    expect(contents(place.data)).toEqual(before);
  }

  test('while the secret is missing or wrong', async () => {
    const { place, study, commands } = await sealed();
    const secret = readFileSync(secretOf(place), 'utf8');
    const wrong = withEnv(place, { EARWITNESS_SECRET: 'x'.repeat(64) });
    await expectUntouched(wrong, [commands[0]], /^EARWITNESS_SECRET: This is not the secret/);
    writeFileSync(secretOf(place), '');
    await expectUntouched(place, [commands[1]], /secret: This is not the secret/);
    rmSync(secretOf(place));
    await expectUntouched(place, commands, /secret: The secret is missing/);

    const status = await json(['status', study], withEnv(place, { EARWITNESS_SECRET: secret }));
    expect(status.phase).toBe('listening');
    expect(readdirSync(place.data)).not.toContain('secret');
  });

  test('when a newer version wrote it', async () => {
    const { place } = await sealedPlace(smallStudy(), async ({ db, provider }) => {
      await db.$executeRaw`INSERT INTO "Migration" VALUES ('9999-later')`;
      if (provider === 'sqlite') await db.$queryRaw`PRAGMA wal_checkpoint(TRUNCATE)`;
    });
    const commands = [['seal', smallStudy()], ['serve', '--port', '0'], ['list']];
    await expectUntouched(place, commands, /newer version of Earwitness/);
  });

  test.skipIf(postgresUrl)('when its file is no database, or was cut short', async () => {
    const { place, commands } = await sealed();
    const file = join(place.data, 'earwitness.db');
    truncateSync(file, 8192);
    await expectUntouched(place, [commands[0]], /malformed/);
    writeFileSync(file, 'Not a database. '.repeat(1000));
    await expectUntouched(place, [commands[1]], /not a database/);
  });
});
