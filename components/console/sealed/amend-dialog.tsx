import { useState, type ReactNode } from 'react';
import { FoldedCard } from '@/components/ui/card.tsx';
import { TextArea, TextField } from '@/components/ui/field.tsx';
import { SmallButton } from '@/components/ui/small-button.tsx';
import { Refusal } from '@/lib/refusal.ts';
import { runJob, send, type Progress } from '../api.ts';
import { Confirm } from '../confirm.tsx';
import { DropZone } from '../drop-zone.tsx';
import type { Picked } from '../picked-files.ts';
import { uploadAll } from '../upload.ts';
import { count } from '../words.ts';
import { Working } from '../working.tsx';
import type { StudyProps } from './study-page.tsx';

export function AmendDialog({ study, refresh, onClose }: StudyProps & { onClose(): void }): ReactNode {
  const [reserve, setReserve] = useState<Picked[]>([]);
  const [working, setWorking] = useState<{ label: string; progress: Progress }>();
  const report = (label: string) => (progress: Progress) => setWorking({ label, progress });

  async function amend(fields: FormData): Promise<void> {
    const lists = reserve.filter(({ path }) => /\.[ct]sv$/i.test(path));
    if (reserve.length && lists.length !== 1) {
      throw new Refusal('invalid', {
        cause: `The reserve has ${count(lists.length, 'clip list')}.`,
        fix: 'It needs one CSV, with the columns path, condition, prompt and seed.',
      });
    }
    const named = (file: File): Picked | undefined => (file.name ? { path: file.name, file } : undefined);
    const readings = named(fields.get('readings') as File);
    const checksText = `${fields.get('checks')}`;
    const checks = checksText.trim() ? named(new File([checksText], 'checks.yaml')) : undefined;

    const { id: scratch } = await send<{ id: string }>('POST', '/api/console/drafts', { kind: 'scratch' });
    await uploadAll(scratch, [reserve, readings ?? [], checks ?? []].flat(), report('Uploading'));
    const note = `${fields.get('note')}`.trim() || undefined;
    const request = {
      scratch,
      note,
      reserve: lists[0]?.path,
      readings: readings?.path,
      checks: checks?.path,
    };
    await runJob(`/api/console/studies/${study.study}/amend`, request, report('Filing'));
    refresh();
  }

  async function addReserve(picked: Promise<Picked[]>): Promise<void> {
    const added = await picked;
    setReserve((before) => [...new Map([...before, ...added].map((item) => [item.path, item])).values()]);
  }
  return (
    <Confirm
      title="Amend this study"
      verb="File amendment"
      onConfirm={(fields) => amend(fields).finally(() => setWorking(undefined))}
      onClose={onClose}
    >
      <p>
        <b>This cannot be undone.</b> An amendment is numbered, dated and printed in the report.
      </p>
      <TextArea label="Note" name="note" />
      <FoldedCard title="Readings and checks">
        <TextField
          type="file"
          name="readings"
          label="Readings file"
          hint="A CSV with each clip's path, then one column a metric."
        />
        <TextArea
          label="Checks"
          name="checks"
          spellCheck={false}
          placeholder="- { name: Quality floor, metric: pq, rule: no-worse-than-baseline, margin: 0.3 }"
          hint="As in a study file. After the first trial, a check is descriptive, never binding."
        />
      </FoldedCard>
      {study.phase === 'listening' && !study.panel && (
        <FoldedCard title="Reserve clips">
          <DropZone title="Drop the clips and their list" onFiles={addReserve}>
            <p>
              The list is a CSV like the study's own, with paths relative to itself. A void block is run again
              on these pairs.
            </p>
          </DropZone>
          {reserve.length > 0 && (
            <p className="text-sm">
              {count(reserve.length, 'file')} chosen.{' '}
              <SmallButton onClick={() => setReserve([])}>Clear</SmallButton>
            </p>
          )}
        </FoldedCard>
      )}
      {working && <Working {...working} />}
    </Confirm>
  );
}
