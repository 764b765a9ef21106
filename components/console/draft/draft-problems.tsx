import type { ReactNode } from 'react';
import { SmallButton } from '@/components/ui/small-button.tsx';
import type { Problem } from '@/lib/refusal.ts';
import { Problems } from '../problems.tsx';
import { count } from '../words.ts';
import type { Mend } from './mend.tsx';
import { pairRows } from './pair-rows.ts';
import type { Editor } from './use-draft.ts';

interface Props {
  editor: Editor;
  problems: Problem[];
  onMend(mend: Mend): void;
}

/** What stands in the way of sealing. A problem that names a clip comes with the ways to fix it. */
export function DraftProblems({ editor, problems, onMend }: Props): ReactNode {
  const { clips } = editor.draft;

  function fixes(problem: Problem): ReactNode {
    const clip = clips.find(({ path }) => path === problem.clip);
    if (!clip) return null;
    const row = pairRows(clips.filter(({ prompt }) => prompt === clip.prompt)).find((own) =>
      own.clips.includes(clip),
    )!;
    return (
      <span className="-ml-2 flex flex-wrap">
        <SmallButton onClick={() => onMend({ type: 'replace', clip })}>Replace file</SmallButton>
        {clip.use === 'trial' && (
          <SmallButton onClick={() => onMend({ type: 'drop', row, condition: clip.condition })}>
            Drop pair
          </SmallButton>
        )}
        <SmallButton onClick={() => onMend({ type: 'edit', row })}>Edit pair</SmallButton>
        <SmallButton onClick={() => onMend({ type: 'remove', name: clip.path, clips: [clip] })}>
          Remove file
        </SmallButton>
      </span>
    );
  }
  return (
    <Problems
      id="problems"
      title={`${count(problems.length, 'problem')} to fix before sealing`}
      problems={problems}
      fixes={fixes}
    />
  );
}
