import type { Page } from '@playwright/test';
import { json } from '../../test/support/command.ts';
import { ear } from '../../test/support/ear.ts';
import { grid, smallStudy, writeStudy } from '../../test/support/studies.ts';
import { expect, expectAccessible, test } from '../support/fixtures.ts';
import { button, sitInRoom } from '../support/sit.ts';
import { answer, enter, expectTrial, startSitting, tinyStudy } from './support.ts';

const heading = (page: Page, name: string) => page.getByRole('heading', { level: 1, name });

test('leads from instructions and practice, through a rest, to thanks', async ({ page, app }) => {
  const [instructions, question, text] = [
    'Ακούστε <b>προσεκτικά</b>.',
    'どちらが好きですか？',
    '雨の夜の <i>ピアノ</i>',
  ];
  const block = { role: 'descriptive', baseline: 'base' };
  const { link } = await app.seal(
    writeStudy({
      rows: [
        ...grid(['base', 'tuned', 'other'], 1, [1], { text }),
        ...grid(['base', 'tuned'], 1, [2], { use: 'practice', text }),
      ],
      settings: {
        instructions,
        question,
        blocks: [
          { ...block, name: 'A', candidate: 'tuned' },
          { ...block, name: 'B', candidate: 'other' },
        ],
      },
    }),
  );
  const posts: string[] = [];
  page.on('request', (request) => request.method() === 'POST' && posts.push(request.url()));
  await page.goto(link);
  await expect(page.getByText(instructions)).toBeVisible();
  await button(page, 'Test sound').click();
  await expect(button(page, 'Stop sound')).toBeVisible();
  await expectAccessible(page);

  await button(page, 'Practise first').click();
  await expect(page.getByText('Practice, not scored')).toBeVisible();
  await expect(button(page, 'Choose clip 1')).toBeEnabled();
  await expectAccessible(page);
  await answer(page);
  await expect(button(page, 'Practise again')).toBeVisible();
  expect(posts).toEqual([]);

  await startSitting(page);
  await expect(heading(page, question)).toBeFocused();
  await expect(page.getByText(text)).toBeVisible();
  for (const name of ['Play clip 1', 'Play clip 2', 'Choose clip 1', 'Choose clip 2', 'Confirm']) {
    await expect(page.getByRole('button', { name })).toHaveText(name);
  }
  await button(page, 'Loop').click();
  await button(page, 'Choose clip 2').click();
  await button(page, 'Add a note').click();
  await page.keyboard.insertText('Long. '.repeat(100));
  await expect(page.getByText('A note ends at 500 characters.')).toBeVisible();
  await expectAccessible(page);
  await answer(page);

  await expect(heading(page, 'Time for a rest')).toBeFocused();
  await expect(page.getByText('Sitting 2 of 2')).toBeVisible();
  await expect(button(page, 'Test sound')).toBeEnabled();
  await expect(page.getByText(/^[0-9a-f]{64}$/)).toBeVisible();
  await expectAccessible(page);
  await startSitting(page);
  await answer(page);
  await expect(heading(page, 'Thank you for listening')).toBeFocused();
  await expectAccessible(page);
});

test('works from the keyboard alone, and sends the last choice with its note', async ({ page, app }) => {
  const { link } = await app.seal(tinyStudy({ seconds: 20, settings: { minListenSeconds: 0.2 } }));
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const slider = (name: string) => page.getByRole('slider', { name });
  await page.goto(link);
  await expect(button(page, 'Test sound')).toBeEnabled();
  await press('Tab', 'Tab', 'Tab', 'Enter');
  await expect(button(page, 'Play clip 1')).toBeEnabled();
  for (const side of ['1', '2']) {
    await press(side);
    await expect(button(page, `Play clip ${side}`)).toHaveAccessibleDescription('Heard');
  }

  await press('Space', '0', 'ArrowRight', 'i', 'ArrowRight', 'ArrowRight', 'o', 'ArrowLeft', '-', '-', '+');
  for (const [name, value] of Object.entries({
    Position: '4',
    'Loop start': '2',
    'Loop end': '6',
    Volume: '-1',
  })) {
    await expect(slider(name)).toHaveValue(value);
  }
  await press('q', 'w', 'n');
  await page.keyboard.type('1 is quite wobbly');
  const sent = page.waitForRequest('**/api/answer');
  await press('Enter', 'Enter');
  expect((await sent).postDataJSON()).toMatchObject({ choice: 2, note: '1 is quite wobbly' });
  await expectTrial(page, 2);

  await expect(button(page, 'Play clip 1')).toBeEnabled();
  await press('Tab', 'Space');
  await expect(button(page, 'Play clip 1')).toHaveAttribute('aria-pressed', 'true');
});

test('Space and Enter are still shortcuts after a click', async ({ page, app }) => {
  await enter(page, app, tinyStudy({ seconds: 20 }));
  await button(page, 'Play clip 2').click();
  await page.keyboard.press('Space');
  await expect(button(page, 'Resume')).toBeVisible();
  await button(page, 'Choose clip 1').click();
  await page.keyboard.press('Enter');
  await expectTrial(page, 2);
});

test('a listener who always picks one side waits, and the page moves on by itself', async ({ page, app }) => {
  const { study } = await enter(page, app, smallStudy({ prompts: 6, block: { sentinels: 6 } }));
  await sitInRoom(page, ear({ biasedIn: [1] }));
  await expect(heading(page, 'The next sitting is not ready yet')).toBeVisible();
  await expectAccessible(page);
  await json(['close', study, '--reason', 'No reserve'], app.place);
  await expect(heading(page, 'This study has ended')).toBeVisible();
});

test('tells a stranger where to go', async ({ page }) => {
  for (const [path, title] of [
    ['/', 'Blind listening tests'],
    ['/listen', 'Open your invitation'],
    ['/invite/mistyped', 'This link does not work'],
    ['/join/mistyped', 'There is nothing at this address'],
  ]) {
    await page.goto(path);
    await expect(heading(page, title)).toBeVisible();
    await expectAccessible(page);
  }
});
