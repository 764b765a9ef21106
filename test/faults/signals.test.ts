import { readdirSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { listStudies } from '../../lib/study/status.ts';
import { start } from '../support/command.ts';
import { newPlace } from '../support/place.ts';
import { scratch, smallStudy } from '../support/studies.ts';
import { armed } from './moments.ts';
import { finish, inStore, leftovers, sealedPlace, withEnv } from './support.ts';

/** Runs a command that gets a signal at the first time that it reaches a step. */
async function stopped(args, place, step, signal) {
  const { child, exited, output } = start(args, armed(place, { step, nth: 1, exact: true }, signal));
  onTestFinished(() => void child.kill('SIGKILL'));
  return { code: await exited, ...output };
}

const expectEmpty = (place) =>
  inStore(place, async (store) => {
    expect(await leftovers(store)).toEqual([]);
    expect(await listStudies(store)).toEqual([]);
  });

test.each([
  ['composes', 'after mkdtempSync'],
  ['matches', 'after deliver a clip'],
])('Ctrl-C while the demo %s its music leaves no study and no file', async (_, step) => {
  const temporary = scratch();
  const place = withEnv(await newPlace(), { TMPDIR: temporary });
  const { code, stdout, stderr } = await stopped(['demo', '--port', '0'], place, step, 'SIGINT');
  expect([code, stdout]).toEqual([130, '']);
  expect(stderr).toMatch(/TRIPPED\nStopped\. Nothing is left half done\.\n$/);
  expect(readdirSync(temporary)).toEqual([]);
  await expectEmpty(place);
});

describe.each([
  ['SIGHUP', 129],
  ['SIGTERM', 143],
])('%s, like Ctrl-C,', (signal, exitCode) => {
  test('leaves no part of a study that was being sealed', async () => {
    const place = await newPlace();
    expect((await stopped(['seal', smallStudy()], place, 'after deliver a clip', signal)).code).toBe(
      exitCode,
    );
    await expectEmpty(place);
  });

  test('leaves no part of an export', async () => {
    const { place, study } = await sealedPlace(smallStudy(), (store, sealed) => finish(store, sealed.study));
    const out = scratch();
    const { code } = await stopped(['export', study, '--out', out], place, 'after mkdtempSync', signal);
    expect([code, readdirSync(out)]).toEqual([exitCode, []]);
  });
});
