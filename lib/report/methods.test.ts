import { expect, test } from 'vitest';
import { eventful, eventfulPanel, house, panel } from '../../test/support/designs.ts';
import { Rehearsal, winning } from '../../test/support/rehearsal.ts';
import { buildReport } from '../../test/support/whole.ts';

const run = (keys?, options?) => new Rehearsal(house(keys, options));
const dropped = () => {
  const design = house();
  design.settings.dropped = [{ block: 'A', prompt: 'P13', seed: '2', reason: 'It was\nsilent' }];
  return new Rehearsal(design).sit(0).unseal();
};

test.each([
  [
    'a study that ran as sealed',
    () => run().sit(0).unseal(),
    ['A (gate) compared'],
    /designed to|rerun|closed|amendment|dropped|also needed/,
  ],
  [
    'a rerun',
    () =>
      run()
        .sit(0, winning([], [1]))
        .unseal(),
    [
      'It was void and not scored; its rerun on 12 reserve pairs, with a threshold of 10, was scored instead.',
    ],
    /\(gate\) compared/,
  ],
  [
    'a second void',
    () =>
      run()
        .sit(0, winning([], [1, 2]))
        .unseal(),
    ['was also void', '× 2 seeds). It was never answered.'],
    /instead|\(descriptive\) compared/,
  ],
  [
    'a void without a reserve',
    () =>
      run({}, { reserve: false })
        .sit(0, winning([], [1]))
        .close()
        .unseal(),
    ['had no rerun', 'closed early'],
    /instead/,
  ],
  ['dropped pairs', dropped, ['we dropped P13, seed 2, from block A ("It was silent")'], /\n/],
  [
    'listeners who fared differently',
    eventful,
    [
      'For 二人目, it was void',
      '5 reserve pairs chosen after the void',
      'stopped after 2 pairs',
      "mean pq to be no more than 0.3 below the baseline's",
      '3 amendments (2 after the first trial)',
      '"The second listener left."',
    ],
    /For first/,
  ],
  [
    'exclusions',
    eventfulPanel,
    [
      '6 listeners finished',
      '3 were excluded (1 for a void block, 1 for missed traps and 1 for an idle seat)',
      'was tested',
    ],
    /closed/,
  ],
  [
    'a panel that fell short',
    () => new Rehearsal(panel(10)).sit(0).close().unseal(),
    ['1 listener finished, short of', 'was to be tested'],
    /cells was tested|\) compared/,
  ],
])('the methods paragraph is true of %s', (_, record, says, neverSays) => {
  const { methods } = buildReport(record());
  for (const words of says) expect(methods).toContain(words);
  expect(methods).not.toMatch(neverSays);
});
