import { expect, test } from 'vitest';
import { gate } from '../../test/support/designs.ts';
import { designOf, Rehearsal, sideFor } from '../../test/support/rehearsal.ts';
import { grid } from '../../test/support/studies.ts';
import { buildReport } from '../../test/support/whole.ts';

const design = designOf(grid(['base', 'tuned'], 12, [1, 2]), { blocks: [gate] });
const studies = 2500;

/** No preference overall. With chance `rho` a prompt's second seed goes the way of its first, which is that correlation. */
function withPromptEffects(rho) {
  return ({ study, random }) => {
    const firsts = new Map();
    return (key) => {
      const { prompt } = study.clips[key.pair[0]];
      const won = firsts.has(prompt) && random() < rho ? firsts.get(prompt) : random() < 0.5;
      firsts.set(prompt, won);
      return sideFor(key, won);
    };
  };
}

// The rates are exact, from SciPy's beta-binomial convolved over 12 prompts of 2 seeds.
test.each([
  ['prompt effects of rho 0.5', 0.03244145777716784, withPromptEffects(0.5)],
  ['prompt effects of rho 0.7', 0.04219819270464306, withPromptEffects(0.7)],
  [
    'an 85% bias to Clip 1',
    0.011327922344207784,
    ({ random }) =>
      () =>
        random() < 0.85 ? 1 : 2,
  ],
])('a listener with no preference and %s falsely clears at the exact rate', (name, exact, listener) => {
  let passes = 0;
  for (let i = 0; i < studies; i++) {
    const run = new Rehearsal(design, `${name} ${i}`);
    passes += Number(buildReport(run.sit(0, listener(run)).unseal()).verdict === 'clears');
  }
  const error = Math.sqrt((exact * (1 - exact)) / studies);
  expect(Math.abs(passes / studies - exact)).toBeLessThan(3 * error);
});
