import type { BlockSettings, Role } from './settings.ts';

/** A condition, and how many clips it has for trials. */
export interface Condition {
  name: string;
  clips: number;
}

const templates = ['quick', 'full', 'panel', 'abx', 'ranking'] as const;
export type Template = (typeof templates)[number];

/** A block as a study file states it. */
export type BlockEntry = {
  name: string;
  method?: BlockSettings['method'];
  role?: Role;
  baseline?: string;
  candidate?: string;
  conditions?: string[];
  sentinels?: number;
  question?: string;
};

/**
 * A first guess at the blocks, from the conditions' names. The orchestrator sees it and can change it.
 * No name shows that a condition is inert, so until `control` is given its block has no candidate, and cannot be sealed.
 */
export function templateBlocks(template: Template, conditions: Condition[], control?: string): BlockEntry[] {
  if (conditions.length < 2) return [];
  const rest = conditions.toSorted((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  const take = (pattern: RegExp): Condition =>
    rest.splice(
      Math.max(
        0,
        rest.findIndex(({ name }) => pattern.test(name)),
      ),
      1,
    )[0];
  if (template === 'ranking') {
    return [{ name: 'R', method: 'ranking', role: 'descriptive', conditions: rest.map(({ name }) => name) }];
  }

  const baseline = take(/(^|[^a-z])(base|ref|orig|before|old|stock|vanilla)/i).name;
  const controlled = template === 'full' && rest.length > 1;
  const at = controlled ? rest.findIndex(({ name }) => name === control) : -1;
  const inert = at < 0 ? undefined : rest.splice(at, 1)[0];
  const most = Math.max(...rest.map(({ clips }) => clips));
  const [gate] = rest.splice(
    rest.findLastIndex(({ clips }) => clips === most),
    1,
  );
  const block = (name: string, role: Role, candidate?: Condition): BlockEntry => ({
    name,
    ...(template === 'abx' && { method: 'abx' }),
    role,
    baseline,
    ...(candidate && { candidate: candidate.name }),
  });
  const sentinels = template === 'full' && { sentinels: Math.min(12, Math.max(6, gate.clips >> 1)) };
  return [
    ...(controlled ? [block('T', 'control', inert)] : []),
    { ...block('A', 'gate', gate), ...sentinels },
    ...rest.map((condition, i) => block(i ? `B${i + 1}` : 'B', 'descriptive', condition)),
  ];
}

export function controlIn(blocks: BlockEntry[]): string | undefined {
  return blocks.find(({ role }) => role === 'control')?.candidate;
}

/** The template that gives exactly these blocks, if nobody has edited them since. */
export function templateOf(blocks: BlockEntry[], conditions: Condition[]): Template | undefined {
  const keys = [
    ...new Set([
      'method',
      'sentinels',
      'candidate',
      'conditions',
      'baseline',
      'role',
      'name',
      ...blocks.flatMap(Object.keys),
    ]),
  ];
  const stated = JSON.stringify(blocks, keys);
  return templates.find(
    (name) => JSON.stringify(templateBlocks(name, conditions, controlIn(blocks)), keys) === stated,
  );
}

/** Names the candidate of the control block at `index`. Blocks that nobody has edited are dealt again around it. */
export function withControl(
  blocks: BlockEntry[],
  index: number,
  control: string,
  conditions: Condition[],
): BlockEntry[] {
  return templateOf(blocks, conditions) === 'full'
    ? templateBlocks('full', conditions, control)
    : blocks.with(index, { ...blocks[index], candidate: control });
}
