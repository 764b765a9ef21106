import type { Problem } from '../../refusal.ts';
import { pathInDraft } from './clip-list.ts';
import type { Form } from './form.ts';

const noControl: Problem = {
  cause: 'The control has no condition yet.',
  fix: 'Under Design, say which one should make no difference, or choose Quick A/B.',
};

/** Problems as the console shows them. Each `clip` becomes a path within the draft, and stands in for its row. */
export function inConsoleWords(problems: Problem[], { blocks = [], clips: list }: Form = {}): Problem[] {
  const unchosen = blocks.flatMap(({ role, candidate }, i) =>
    role === 'control' && !candidate ? `blocks.${i}.candidate` : [],
  );
  return problems.map(({ inConsole, ...problem }) => {
    if (problem.key && unchosen.includes(problem.key)) return noControl;
    const worded = { ...problem, ...inConsole };
    if (!problem.clip) return worded;
    const clip = typeof list === 'string' ? pathInDraft(list, problem.clip) : problem.clip;
    return { ...worded, clip, where: worded.cause.includes(clip) ? undefined : clip };
  });
}
