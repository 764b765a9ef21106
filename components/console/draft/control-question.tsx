import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card.tsx';
import { Tick } from '@/components/ui/field.tsx';
import { withControl } from '@/lib/protocol/templates.ts';
import type { Editor } from './use-draft.ts';

const question = 'Which condition should make no difference?';

/** Asked for each control block, because only the orchestrator can know. */
export function ControlQuestion({ editor: { draft, form, set } }: { editor: Editor }): ReactNode {
  const { blocks = [] } = form;
  const conditions = draft.conditions.filter(({ clips }) => clips);
  return blocks.map(({ name, role, baseline, candidate }, i) => {
    if (role !== 'control') return null;
    const choose = (control: string): void => set({ blocks: withControl(blocks, i, control, conditions) });
    return (
      <Card
        key={i}
        title={question}
        lead={`Block ${name} is a control: it plays this condition against ${baseline ?? 'its baseline'} and expects no preference, as with a placebo or a second render of the baseline. A weaker dose of a real treatment is no control. If you have none, choose Quick A/B.`}
      >
        <div role="radiogroup" aria-label={question} className="flex flex-wrap gap-x-8 gap-y-3">
          {conditions
            .filter((condition) => condition.name !== baseline)
            .map(({ name: own }) => (
              <Tick
                key={own}
                type="radio"
                name={`control-${i}`}
                label={own}
                checked={own === candidate}
                onChange={() => choose(own)}
              />
            ))}
        </div>
      </Card>
    );
  });
}
