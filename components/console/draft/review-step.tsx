import { useRouter } from 'next/navigation';
import { useEffect, useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button.tsx';
import { Card } from '@/components/ui/card.tsx';
import { Tick } from '@/components/ui/field.tsx';
import { isRefusal, type Problem } from '@/lib/refusal.ts';
import type { Checked } from '@/lib/study/drafts/seal.ts';
import { runJob, type Progress } from '../api.ts';
import { Confirm } from '../confirm.tsx';
import { DesignSummary } from '../design-summary.tsx';
import { Problems } from '../problems.tsx';
import { Working } from '../working.tsx';
import { DraftProblems } from './draft-problems.tsx';
import type { Mend } from './mend.tsx';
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
      <Seal editor={editor} />
    </>
  );
}

function Seal({ editor: { draft, form, set, change } }: { editor: Editor }): ReactNode {
  const router = useRouter();
  const { heardBefore } = form;
  const [confirming, setConfirming] = useState(false);
  const [progress, setProgress] = useState<Progress>();
  const [sealed, setSealed] = useState(false);

  async function seal(): Promise<void> {
    await change();
    const request = { revision: draft.revision };
    const job = runJob<{ study: string }>(`/api/console/drafts/${draft.id}/seal`, request, setProgress);
    const { study } = await job.finally(() => setProgress(undefined));
    setSealed(true);
    router.replace(`/console/studies/${study}`);
  }
  const answer = (heard: boolean) => ({
    type: 'radio',
    name: 'heard',
    checked: heardBefore === heard,
    onChange: () => set({ heardBefore: heard }),
  });
  const question = 'Has any listener heard these clips before?';
  return (
    <Card
      title={question}
      lead="That includes you, if you will listen. A clip heard under its name may be recognised."
    >
      <div role="radiogroup" aria-label={question} className="grid gap-4 sm:grid-cols-2">
        <Tick label="No, none of them" {...answer(false)} />
        <Tick
          label="Yes, or they chose the clips"
          hint="The report's sentence will say so."
          {...answer(true)}
        />
      </div>
      <div className="border-line flex flex-wrap items-center justify-end gap-4 border-t pt-5">
        {heardBefore === undefined && <p className="text-muted text-sm">Answer this to seal.</p>}
        <Button
          tone="primary"
          disabled={heardBefore === undefined || sealed}
          onClick={() => setConfirming(true)}
        >
          Seal study
        </Button>
      </div>
      {confirming && (
        <Confirm
          title="Seal this study?"
          verb="Seal for good"
          onConfirm={seal}
          onClose={() => setConfirming(false)}
        >
          <p>
            <b>This cannot be undone.</b> The clips, the design and the threshold are frozen, and each trial's
            sides are drawn and hidden. The draft is then removed.
          </p>
          <Working label="Sealing" progress={progress} />
        </Confirm>
      )}
    </Card>
  );
}
