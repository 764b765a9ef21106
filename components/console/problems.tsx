'use client';
import type { ReactNode } from 'react';
import { Paged } from '@/components/ui/paged.tsx';
import { describeProblem, type Problem } from '@/lib/refusal.ts';

interface Props {
  problems: Problem[];
  id?: string;
  title?: string;
  /** For problems that stand in nobody's way. */
  mild?: boolean;
  /** Buttons that fix one problem in place. */
  fixes?(problem: Problem): ReactNode;
  children?: ReactNode;
}

export function Problems({ problems, id, title, mild, fixes, children }: Props): ReactNode {
  if (!problems.length) return null;
  return (
    <div
      id={id}
      role={mild ? 'note' : 'alert'}
      className={`space-y-3 rounded-xl p-4 sm:px-6 ${mild ? 'bg-sunken' : 'bg-alert-wash'}`}
    >
      {title && <p className={`font-semibold ${mild ? '' : 'text-alert'}`}>{title}</p>}
      <Paged items={problems} noun={mild ? 'notes' : 'problems'} size={6} textOf={describeProblem}>
        {(shown) => (
          <ul className="space-y-3 text-sm">
            {shown.map((problem, i) => (
              <li key={i}>
                {problem.where && <span className="text-muted block text-xs">{problem.where}</span>}
                {problem.cause} <span className="text-muted">{problem.fix}</span>
                {fixes?.(problem)}
              </li>
            ))}
          </ul>
        )}
      </Paged>
      {children}
    </div>
  );
}
