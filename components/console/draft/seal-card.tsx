import { useRouter } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button.tsx';
import { Card } from '@/components/ui/card.tsx';
import { Tick } from '@/components/ui/field.tsx';
import { runJob, type Progress } from '../api.ts';
import { Confirm } from '../confirm.tsx';
import { Working } from '../working.tsx';
import type { Editor } from './use-draft.ts';

/** Asks the last question, and seals the draft as it was reviewed. */
export function SealCard({ editor: { draft, form, set, change } }: { editor: Editor }): ReactNode {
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
