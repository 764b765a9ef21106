/** One thing that stands in the way, in words for the user. */
export interface Problem {
  /** The file, and the row or key within it: `clips.csv, row 14`. */
  where?: string;
  /** A full sentence that names the thing and what is wrong with it. */
  cause: string;
  /** A full sentence that says what to do. */
  fix?: string;
  /** The clip to mend, by its path in the clip list. */
  clip?: string;
  /** The study file's key that could not be read: `blocks.0.candidate`. */
  key?: string;
  kind?: 'no-partner';
  /** Other words, for someone who has the console's buttons in place of the files. */
  inConsole?: { cause?: string; fix?: string };
}

/** Why a request was turned down. Routes map it to a status, and commands to an exit code. */
export type RefusalKind =
  | 'invalid'
  | 'unauthorised'
  | 'forbidden'
  | 'not-found'
  | 'conflict'
  | 'too-large'
  | 'too-early'
  | 'too-many'
  | 'unavailable';

export function describeProblem({ where, cause, fix }: Problem): string {
  return `${where ? `${where}: ` : ''}${cause}${fix ? ` ${fix}` : ''}`;
}

/** An expected failure, shown to the user without a stack trace. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
  readonly kind: RefusalKind;
  readonly problems: Problem[];

  constructor(kind: RefusalKind, problems: Problem | Problem[]) {
    const all = [problems].flat();
    super(all.map(describeProblem).join('\n'));
    this.kind = kind;
    this.problems = all;
  }
}

/** Goes by name, because Next bundles this class more than once. */
export function isRefusal(error: unknown): error is Refusal {
  return error instanceof Error && error.name === 'Refusal';
}
