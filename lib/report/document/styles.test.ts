import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fileStyles, reportStyles } from './styles.ts';

const coloursIn = (css) =>
  Object.fromEntries(
    [...css.matchAll(/(--color-[\w-]+): ([^;]+);/g)].map(([, name, value]) => [name, value]),
  );

test("the stand-alone report defines each colour that it uses, with the app's own value", () => {
  const app = coloursIn(readFileSync(new URL('../../../app/globals.css', import.meta.url), 'utf8'));
  const used = (fileStyles + reportStyles).match(/(?<=var\()--color-[\w-]+/g);
  expect(coloursIn(fileStyles)).toEqual(Object.fromEntries(used.map((name) => [name, app[name]])));
});
