import type { ReactNode } from 'react';
import { templateBlocks, type Template } from '@/lib/protocol/templates.ts';
import type { Form } from '@/lib/study/drafts/form.ts';
import type { Editor } from './use-draft.ts';

const templates: { id: Template; name: string; about: string; needs: number }[] = [
  { id: 'quick', name: 'Quick A/B', about: 'One listener, one sitting, one verdict.', needs: 2 },
  {
    id: 'full',
    name: 'Full design',
    about: 'A control, a gate with sentinels, then descriptive blocks.',
    needs: 3,
  },
  { id: 'panel', name: 'Panel', about: 'Many listeners from one open link, with one verdict.', needs: 2 },
  { id: 'abx', name: 'ABX', about: 'Can the two be told apart at all?', needs: 2 },
  { id: 'ranking', name: 'Ranking', about: 'Three or more conditions, put in order.', needs: 3 },
];

function nearest({ blocks = [], panel }: Form): Template {
  if (blocks.some(({ method }) => method === 'ranking')) return 'ranking';
  if (blocks.some(({ method }) => method === 'abx')) return 'abx';
  if (panel) return 'panel';
  return blocks.some(({ role }) => role === 'control') ? 'full' : 'quick';
}

export const defaultPanel = { size: 20 };

export function TemplatePicker({ editor: { draft, form, set } }: { editor: Editor }): ReactNode {
  const conditions = draft.conditions.filter(({ clips }) => clips);
  function choose(template: Template): void {
    set({
      blocks: templateBlocks(template, conditions),
      pooled: undefined,
      ...(template === 'panel'
        ? { panel: form.panel ?? defaultPanel, listeners: undefined }
        : { panel: undefined }),
    });
  }
  return (
    <div className="space-y-3">
      <div role="group" aria-label="Template" className="grid grid-cols-2 gap-3 lg:grid-cols-5">
        {templates.map(({ id, name, about, needs }) => (
          <button
            key={id}
            type="button"
            aria-pressed={nearest(form) === id}
            disabled={conditions.length < needs}
            onClick={() => nearest(form) !== id && choose(id)}
            className="border-line bg-surface aria-pressed:border-accent aria-pressed:bg-accent-wash not-disabled:hover:border-accent flex cursor-pointer flex-col gap-1 rounded-xl border p-4 text-left transition disabled:cursor-not-allowed disabled:border-dashed disabled:bg-transparent disabled:text-muted"
          >
            <span className="font-semibold">{name}</span>
            <span className="text-muted text-sm">
              {conditions.length < needs ? `Needs ${needs} or more conditions.` : about}
            </span>
          </button>
        ))}
      </div>
      <p role="status" className="text-muted text-sm">
        {form.panel
          ? 'This study is for a panel. Choosing any template but Panel goes back to named listeners.'
          : 'This study is for named listeners. Any design can have a panel: choose one under Listeners.'}
      </p>
    </div>
  );
}
