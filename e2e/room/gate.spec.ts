import { expect, expectAccessible, test } from '../support/fixtures.ts';
import { button } from '../support/sit.ts';
import { answer, enter, expectTrial, hear, letSound, setHidden, tinyStudy } from './support.ts';

test('holds until each clip has sounded, and neither waiting nor seeking opens it', async ({ page, app }) => {
  await enter(page, app, tinyStudy({ seconds: 4, settings: { minListenSeconds: 1 } }));
  await page.getByRole('slider', { name: 'Position' }).fill('3.9');
  await button(page, 'Play clip 2').click();
  await letSound(page, 1.2);
  await hear(page, 'Play clip 1');
  await page.keyboard.press('q');
  await page.keyboard.press('Enter');

  await expect(button(page, 'Play clip 2')).toHaveAccessibleDescription('1 s to go');
  for (const name of ['Choose clip 1', 'Choose clip 2', 'Confirm'])
    await expect(button(page, name)).toBeDisabled();
  await hear(page, 'Play clip 2');
  await answer(page);
  await expectTrial(page, 2);
  await expect(button(page, 'Choose clip 1')).toBeDisabled();
});

test('opens after one full listen to each clip, and reports the time that each sounded', async ({
  page,
  app,
}) => {
  await enter(page, app, tinyStudy({ seconds: 0.7, settings: { minListenSeconds: 'full' } }));
  for (const name of ['Play clip 1', 'Play clip 2']) {
    await button(page, name).click();
    await expect(button(page, 'Resume')).toBeVisible();
  }
  const sent = page.waitForRequest('**/api/answer');
  await answer(page);
  expect((await sent).postDataJSON().listenedMs).toEqual([700, 700]);
  await expectTrial(page, 2);
});

test('a loop does not open a gate of the whole length, and the parts left do, in any order', async ({
  page,
  app,
}) => {
  await enter(page, app, tinyStudy({ seconds: 3, settings: { minListenSeconds: 'full' } }));
  await button(page, 'Loop').click();
  await page.getByRole('slider', { name: 'Loop end' }).fill('0.5');
  for (const name of ['Play clip 1', 'Play clip 2']) {
    await button(page, name).click();
    await letSound(page, 3.1);
  }
  await button(page, 'Pause').click();
  await expect(page.getByText('Still to hear: clip 1 from 0:00.5, clip 2 from 0:00.5.')).toBeVisible();
  await expectAccessible(page);
  await expect(button(page, 'Choose clip 1')).toBeDisabled();

  await button(page, 'Loop').click();
  await button(page, 'Play clip 1').click();
  await letSound(page, 0.8);
  await button(page, 'Play clip 2').click();
  await expect(button(page, 'Resume')).toBeVisible();
  await expect(button(page, 'Choose clip 1')).toBeDisabled();
  for (const name of ['Play clip 2', 'Play clip 1']) {
    await page.getByRole('slider', { name: 'Position' }).fill('0.4');
    await hear(page, name);
  }
  await answer(page);
  await expectTrial(page, 2);
});

for (const cause of ['the system suspends the audio', 'the page is hidden']) {
  test(`stands still while ${cause}, and sounds again on a tap`, async ({ page, app }) => {
    await enter(page, app, tinyStudy({ seconds: 8, settings: { minListenSeconds: 2 } }));
    await button(page, 'Play clip 1').click();
    await letSound(page, 0.05);
    await (cause.includes('hidden') ? setHidden(page, true) : page.evaluate(() => Howler.ctx.suspend()));
    await page.waitForTimeout(2100);
    await setHidden(page, false);

    await expect(page.getByText('The sound was interrupted')).toBeVisible();
    await expect(button(page, 'Play clip 1')).toHaveAccessibleDescription(/s to go/);
    await hear(page, 'Play clip 1');
    await expect(page.getByText('The sound was interrupted')).toBeHidden();
  });
}
