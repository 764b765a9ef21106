import { expect, test } from 'vitest';
import { summaryLines } from '../../cli/summary.ts';
import { panel } from '../../test/support/designs.ts';
import { Rehearsal, winning } from '../../test/support/rehearsal.ts';
import { summarise } from '../protocol/summary.ts';
import { planPanel } from '../stats/panel-plan.ts';
import { planDefaults } from '../stats/plan-request.ts';
import { buildReport } from '../../test/support/whole.ts';

function sat(design, wins) {
  const run = new Rehearsal(design);
  wins.forEach((won, i) => run.sit(i, winning([won])));
  return buildReport((wins.length < design.settings.panel.size ? run.close() : run).unseal());
}
const planned = (listeners, prompts, promptsEach?) =>
  planPanel({ ...planDefaults, listeners, prompts, promptsEach }).power;

test.each([[[6, 6, 6, 6, 5]], [[6, 6, 6, 6, 6]], [[3, 3, 3, 3, 3]], [[0, 6, 1, 5, 3]]])(
  "a panel that answered %j is quoted its design's power",
  (wins) => {
    const report = sat(panel(5), wins);
    expect(report.panel.power).toBe(planned(5, 6));
    expect(report.sentence).toMatch(
      /power 0\.4\d\d by design, for a true rate of 70% with an assumed SD of 0\.1/,
    );
    if (report.verdict !== 'clears') expect(report.sentence).toMatch(/missed 5\d% of the time/);
  },
);

test('a dealt panel that closed early is quoted the power of the listeners scored', () => {
  const { power } = sat(panel(10, { prompts: 8, promptsEach: 4 }), Array(8).fill(3)).panel;
  expect(power).toBeCloseTo(planned(8, 8, 4), 9);
});

test('the summary before sealing gives the same power', () => {
  expect(summaryLines(summarise(panel(5))).join()).toContain(
    `${planned(5, 6).toFixed(3)} at a 70% preference`,
  );
});

test('the methods cite the headphone test, and word a rule of no missed traps plainly', () => {
  const { methods } = buildReport(
    new Rehearsal(panel(5, { traps: true, headphoneCheck: true })).close().unseal(),
  );
  expect(methods).toMatch(
    /Huggins-pitch headphone test \(Milne et al\., 2021, doi:.*missing any trap trial;/,
  );
});
