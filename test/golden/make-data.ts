// At each release: `npx tsx test/golden/make-data.ts VERSION` leaves a data folder mid-sitting, for every later version to finish.
import { join } from 'node:path';
import { json, serve } from '../support/command.ts';
import { Visitor } from '../support/listener.ts';
import { withStoreAt } from '../../lib/store/store.ts';
import { smallStudy } from '../support/studies.ts';

const place = { data: join(import.meta.dirname, 'data', process.argv[2]) };
const file = smallStudy({ sampleRate: 8000, block: { sentinels: 6 } });
const { study, invites } = await json(['seal', file], place);
await json(['amend', study, '--note', 'Filed before listening.'], place);
const server = await serve(place);
await (await Visitor.at(server.url, invites[0].path)).sit(undefined, 9);
await server.stop();
await withStoreAt({ dir: place.data }, ({ db }) => db.$queryRaw`PRAGMA wal_checkpoint(TRUNCATE)`);
