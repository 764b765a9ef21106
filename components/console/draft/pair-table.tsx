import { useMemo, type ReactNode } from 'react';
import { Badge } from '@/components/ui/badge.tsx';
import { Paged } from '@/components/ui/paged.tsx';
import { SmallButton } from '@/components/ui/small-button.tsx';
import { Table } from '@/components/ui/table.tsx';
import type { Mend } from './mend.tsx';
import { pairRows, rowName, type PairRow } from './pair-rows.ts';
import type { Editor } from './use-draft.ts';

export function PairTable({ editor, onMend }: { editor: Editor; onMend(mend: Mend): void }): ReactNode {
  const { draft, form, set } = editor;
  const rows = useMemo(() => pairRows(draft.clips), [draft.clips]);
  const conditions = draft.conditions.map(({ name }) => name);
  const { dropped = [] } = form;
  const dropsOf = (row: PairRow): typeof dropped =>
    dropped.filter(({ prompt, seed = row.seed }) => prompt === row.prompt && seed === row.seed);
  const isLone = ({ clips, use }: PairRow): boolean =>
    conditions.length > 1 && clips.length < 2 && use !== 'sentinel';
  const needy = new Set(draft.problems.filter(({ kind }) => kind === 'no-partner').map(({ clip }) => clip));
  const isBlocking = (row: PairRow): boolean =>
    row.clips.some(({ path }) => needy.has(path)) || (row.use === 'practice' && isLone(row));
  const urgency = (row: PairRow): number => (isBlocking(row) ? 2 : Number(isLone(row)));

  function badge(row: PairRow): ReactNode {
    if (isBlocking(row)) return <Badge tone="alert">needs a partner</Badge>;
    if (dropsOf(row).length) return <Badge>dropped</Badge>;
    return isLone(row) && <Badge>unpaired, left out</Badge>;
  }

  function line(row: PairRow): ReactNode {
    const drops = dropsOf(row);
    const kept = dropped.filter((drop) => !drops.includes(drop));
    return (
      <tr key={`${row.clips[0].path} ${row.use}`}>
        <th scope="row">
          {row.prompt} {row.use !== 'trial' && <Badge>{row.use}</Badge>} {badge(row)}
          {drops.length > 0 && (
            <span className="text-muted block text-xs font-normal">{drops[0].reason}</span>
          )}
        </th>
        <td>{row.seed}</td>
        {conditions.map((name) => {
          const path = row.clips.find(({ condition }) => condition === name)?.path;
          return (
            <td key={name} title={path} className="text-muted max-w-56 truncate">
              {path?.split('/').at(-1) ?? '–'}
            </td>
          );
        })}
        <td className="bg-surface sticky right-0 text-right whitespace-nowrap">
          <SmallButton aria-label={`Edit ${rowName(row)}`} onClick={() => onMend({ type: 'edit', row })}>
            Edit
          </SmallButton>
          {drops.length ? (
            <SmallButton
              aria-label={`Restore ${rowName(row)}`}
              onClick={() => set({ dropped: kept.length ? kept : undefined })}
            >
              Restore
            </SmallButton>
          ) : (
            <SmallButton
              aria-label={`Drop ${rowName(row)}`}
              disabled={row.use !== 'trial'}
              onClick={() => onMend({ type: 'drop', row })}
            >
              Drop
            </SmallButton>
          )}
        </td>
      </tr>
    );
  }

  return (
    <Paged
      items={rows.toSorted((a, b) => urgency(b) - urgency(a))}
      noun="pairs"
      size={12}
      textOf={(row) => [rowName(row), row.use, ...row.clips.map(({ path }) => path)].join(' ')}
    >
      {(shown) => (
        <Table label="Pairs" columns={['Prompt', 'Seed', ...conditions]} actions>
          {shown.map(line)}
        </Table>
      )}
    </Paged>
  );
}
