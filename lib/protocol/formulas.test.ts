import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { escapingFormulas, unescaped } from './formulas.ts';

it('writes no cell that starts a formula, and every cell reads back as it was', () => {
  const texts = fc.string({ unit: fc.constantFrom(...`'=+-@\t＝1.a ,"`), minLength: 1, maxLength: 5 });
  fc.assert(
    fc.property(texts, (text) => {
      const [[cell]] = parse(stringify([[text]], escapingFormulas));
      if (Number.isNaN(Number(cell))) expect(cell).not.toMatch(/^[=+@\t＝-]/);
      expect(unescaped(cell)).toBe(text);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
