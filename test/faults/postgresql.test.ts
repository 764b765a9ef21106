import { readdirSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { connect } from '../../lib/store/database.ts';
import { sweepPacks, withPack } from '../../lib/store/packs.ts';
import { prepareStudy } from '../../lib/study/prepare/study.ts';
import { sealDesign, sealStudy } from '../../lib/study/seal.ts';
import { Visitor } from '../support/listener.ts';
import { newPlace, postgresUrl } from '../support/place.ts';
import { smallStudy } from '../support/studies.ts';
import { finalChoices, finish, inStore, sealedPlace, served } from './support.ts';

/** Runs statements on `url`'s server, with `:name` standing for the place's database. */
async function administer(place, url, ...statements) {
  const name = new URL(place.env.DATABASE_URL).pathname.slice(1);
  const { db, close } = await connect(place.data, url);
  for (const sql of statements) await db.$executeRawUnsafe(sql.replaceAll(':name', name));
  await close();
}

describe.runIf(postgresUrl)('on PostgreSQL', () => {
  test('a listener is told when the database is away, and goes on with no restart', async () => {
    const { place, study, invites } = await sealedPlace();
    const visitor = await Visitor.at((await served(place)).url, invites[0].path);
    const view = await visitor.start();
    await administer(
      place,
      postgresUrl,
      'ALTER DATABASE :name ALLOW_CONNECTIONS false',
      `SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = ':name'`,
    );
    const refused = await visitor.answer(view, 1);
    expect([refused.status, await refused.text()]).toEqual([503, expect.stringContaining('was not saved')]);
    for (const path of ['/api/trial', view.clips[0], invites[0].path, '/api/health'])
      expect((await visitor.request(path)).status, path).toBe(503);

    await administer(place, postgresUrl, 'ALTER DATABASE :name ALLOW_CONNECTIONS true');
    expect((await visitor.answer(view, 2)).status).toBe(200);
    expect((await finalChoices(place, study))[0][0]).toBe(2);
  });

  test('a connection lost during the commit claims neither outcome, and the repeat is stored once', async () => {
    const { place, study, invites } = await sealedPlace();
    const visitor = await Visitor.at((await served(place)).url, invites[0].path);
    const view = await visitor.start();
    await administer(
      place,
      place.env.DATABASE_URL,
      `CREATE FUNCTION hang_up() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(5); RETURN NULL; END'`,
      `CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON "Event" INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION hang_up()`,
    );
    const refused = await visitor.answer(view, 2);
    expect([refused.status, await refused.text()]).toEqual([
      503,
      expect.stringContaining('may not have been saved'),
    ]);

    await administer(place, place.env.DATABASE_URL, 'DROP TRIGGER at_commit ON "Event"');
    expect((await visitor.answer(view, 2)).status).toBe(200);
    expect((await finalChoices(place, study))[0][0]).toBe(2);
  });

  test('a sweep waits for a seal that is about to commit, and leaves its clips', async () => {
    await inStore(await newPlace(), async (store) => {
      let sweeping;
      const { design } = await withPack(
        store,
        async (pack) => ({ pack, ...(await prepareStudy(smallStudy(), { pack })) }),
        ({ pack, design }, keep) =>
          sealDesign(store, design, async (db) => {
            await keep(db);
            utimesSync(dirname(pack.path), 0, 0);
            sweeping = sweepPacks(store);
            await setTimeout(300);
          }),
      );
      await sweeping;
      expect(readdirSync(join(store.dir, 'clips'))).toEqual([design.clips[0].pack]);
    });
  });

  test("a server's own defaults weaken neither the lock nor the commit, and may name another schema", async () => {
    const place = await newPlace();
    await administer(
      place,
      place.env.DATABASE_URL,
      'CREATE SCHEMA lab',
      'ALTER DATABASE :name SET search_path = lab',
      'ALTER DATABASE :name SET synchronous_commit = off',
      `ALTER DATABASE :name SET default_transaction_isolation = 'repeatable read'`,
    );
    await inStore(place, async (store) => {
      const settings = await store.write(
        'any',
        (db) => db.$queryRaw`SELECT
        current_setting('synchronous_commit') AS commit, current_setting('transaction_isolation') AS isolation`,
      );
      expect(settings).toEqual([{ commit: 'on', isolation: 'read committed' }]);
      await finish(store, (await sealStudy(store, smallStudy())).study);
    });
  });
});
