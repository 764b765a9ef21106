import { useEffect, useState, type ReactNode } from 'react';
import { Card } from '@/components/ui/card.tsx';
import { isRefusal, type Problem } from '@/lib/refusal.ts';
import type { Checked } from '@/lib/study/drafts/seal.ts';
import { runJob, type Progress } from '../api.ts';
import { DesignSummary } from '../design-summary.tsx';
import { Problems } from '../problems.tsx';
import { Working } from '../working.tsx';
import { DraftProblems } from './draft-problems.tsx';
import type { Mend } from './mend.tsx';
import { SealCard } from './seal-card.tsx';
import { retryMs, type Editor } from './use-draft.ts';

interface Props {
  editor: Editor;
  onMend(mend: Mend): void;
}

const starting: Progress = { done: 0, total: 0 };

/** Checks the draft as it is saved, and again after each fix. */
export function ReviewStep({ editor, onMend }: Props): ReactNode {
  if (editor.unsaved.some((key) => key !== 'heardBefore')) {
    if (!editor.saveProblems.length) return <Checking progress={starting} />;
    return <Card title="Not checked yet" lead="The clips are checked once your last change is saved." />;
  }
  return <Review key={editor.draft.revision} editor={editor} onMend={onMend} />;
}

function Checking({ progress }: { progress: Progress }): ReactNode {
  return (
    <Card
      title="Checking the clips"
      lead="Each one is decoded, measured and matched in loudness, just as sealing will do."
    >
      <Working label="Measuring" progress={progress} />
    </Card>
  );
}

function Review({ editor, onMend }: Props): ReactNode {
  const { id } = editor.draft;
  const [progress, setProgress] = useState(starting);
  const [outcome, setOutcome] = useState<Checked | { problems: Problem[] }>();
  const [unanswered, setUnanswered] = useState(false);
  useEffect(() => {
    let pause: ReturnType<typeof setTimeout>;
    let left = false;
    function onProgress(now: Progress): void {
      setUnanswered(false);
      setProgress(now);
    }
    function check(): void {
      runJob<Checked>(`/api/console/drafts/${id}/check`, {}, onProgress).then(setOutcome, (error) => {
        if (isRefusal(error) && error.kind !== 'unavailable') return setOutcome({ problems: error.problems });
        setUnanswered(true);
        if (!left) pause = setTimeout(check, retryMs);
      });
    }
    check();
    return () => {
      left = true;
      clearTimeout(pause);
    };
  }, [id]);

  if (!outcome && unanswered)
    return (
      <Card
        title="Not checked yet"
        lead="The server did not answer. The clips are checked as soon as it does."
      />
    );
  if (!outcome) return <Checking progress={progress} />;
  if ('problems' in outcome)
    return <DraftProblems editor={editor} problems={outcome.problems} onMend={onMend} />;
  return (
    <>
      <Card title="What you are about to seal">
        <DesignSummary summary={outcome.summary} />
      </Card>
      <Problems mild title="Worth knowing" problems={outcome.warnings} />
      <SealCard editor={editor} />
    </>
  );
}
