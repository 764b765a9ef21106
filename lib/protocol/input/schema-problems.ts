import { z } from 'zod';
import type { Problem } from '../../refusal.ts';
import { distinct } from './collections.ts';
import type { Locate } from './findings.ts';
import { counted, inWords, nearest, quoted, suggest } from './words.ts';

type Issue = z.core.$ZodIssue;

const kinds: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a mapping of keys to values',
  record: 'a mapping of keys to values',
};

export function valueAt(root: unknown, path: PropertyKey[]): unknown {
  return path.reduce((value, key) => (value as Record<PropertyKey, unknown> | undefined)?.[key], root);
}

/** Replaces a union's issue by those of the one alternative that has the value's shape. */
export function plainIssues(issues: Issue[]): Issue[] {
  return issues.flatMap((issue) => {
    if (issue.code !== 'invalid_union') return issue;
    const isOtherShape = ({ code, path }: Issue) => !path.length && /invalid_(type|value)/.test(code);
    const fitting = issue.errors.find((errors) => !errors.some(isOtherShape));
    return fitting
      ? plainIssues(fitting.map((inner) => ({ ...inner, path: [...issue.path, ...inner.path] })))
      : issue;
  });
}

/** The schemas that may stand at a path, without their wrappers. */
function schemasAt(schema: z.core.$ZodType, path: PropertyKey[]): z.core.$ZodType[] {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault)
    return schemasAt(schema.unwrap(), path);
  if (schema instanceof z.ZodPipe) return schemasAt(schema.in, path);
  if (schema instanceof z.ZodUnion) return schema.options.flatMap((option) => schemasAt(option, path));
  if (!path.length) return [schema];
  if (schema instanceof z.ZodArray) return schemasAt(schema.element, path.slice(1));
  const inner = schema instanceof z.ZodObject && schema.shape[path[0] as string];
  return inner ? schemasAt(inner, path.slice(1)) : [];
}

function keysAt(schema: z.ZodType, path: PropertyKey[]): string[] {
  const keys = schemasAt(schema, path).flatMap((at) =>
    at instanceof z.ZodObject ? Object.keys(at.shape) : [],
  );
  return distinct(keys).filter((key) => key !== '$schema');
}

function choicesAt(schema: z.ZodType, path: PropertyKey[]): string[] {
  return schemasAt(schema, path).flatMap((at) => [...(at._zod.values ?? [])].map(String));
}

function subjectOf(path: PropertyKey[]): string {
  const last = path.at(-1);
  if (last === undefined) return 'The file';
  return typeof last === 'number' ? `Item ${last + 1} of "${String(path.at(-2))}"` : quoted(String(last));
}

function expectedBy(issue: Issue): string {
  if (issue.code === 'invalid_union') return inWords(issue.errors.flat().map(expectedBy), 9, 'or');
  if (issue.code === 'invalid_value')
    return inWords(
      issue.values.map((value) => JSON.stringify(value)),
      9,
      'or',
    );
  return issue.code === 'invalid_type' ? (kinds[issue.expected] ?? issue.expected) : 'something else';
}

function boundOf(issue: z.core.$ZodIssueTooBig | z.core.$ZodIssueTooSmall): string {
  const low = issue.code === 'too_small';
  const bound = Number(low ? issue.minimum : issue.maximum);
  const side = issue.inclusive ? (low ? 'at least' : 'at most') : low ? 'above' : 'below';
  const unit = { string: 'character', array: 'item' }[issue.origin as string];
  return unit ? `must have ${side} ${counted(bound, unit)}` : `must be ${side} ${bound}`;
}

function unknownKey(key: string, value: unknown, known: string[]): Problem {
  if (known.includes(key))
    return {
      cause: `${quoted(key)} does not go with this method or rule.`,
      fix: 'Remove it, or change that.',
    };
  const cause = `${quoted(key)} is not a known key.`;
  if (value === null && !nearest(key, known))
    return { cause, fix: 'Inside braces a comma ends a value: quote text, and write decimals with a point.' };
  return { cause, fix: suggest(key, known) };
}

function wrongValue(issue: Issue, value: unknown, schema: z.ZodType): Problem {
  const subject = subjectOf(issue.path);
  const choices =
    issue.code === 'invalid_value' ? issue.values.map(String) : distinct(choicesAt(schema, issue.path));
  if (value === undefined)
    return { cause: `${subject} is missing.`, fix: choices.length ? suggest('', choices) : 'Add it.' };
  if (issue.code === 'too_big' || issue.code === 'too_small')
    return { cause: `${subject} ${boundOf(issue)}.`, fix: 'Change it.' };
  if (issue.code === 'custom' || issue.code === 'invalid_format')
    return { cause: `${subject} ${issue.message}.`, fix: 'Change it.' };
  if (issue.code === 'invalid_key') return { cause: `${subject} is no usable name.`, fix: 'Rename it.' };
  const typed = typeof value === 'string' ? value : undefined;
  const found =
    typed === undefined
      ? value === null
        ? 'empty'
        : kinds[Array.isArray(value) ? 'array' : 'object']
      : quoted(typed);
  if (choices.length) return { cause: `${subject} cannot be ${found}.`, fix: suggest(typed ?? '', choices) };
  const expected = expectedBy(issue);
  const fixes: Record<string, string> = {
    [kinds.string]: 'Put quotes round text that holds a colon or starts with a bracket.',
    [kinds.number]: 'Write it with a decimal point and no unit.',
    [kinds.array]: 'Write it in square brackets, or start each item with "- ".',
  };
  return { cause: `${subject} must be ${expected}, not ${found}.`, fix: fixes[expected] ?? 'Change it.' };
}

/** Past this many, the file is hardly a study file at all. */
const mostListed = 200;

/** Puts zod's issues into the user's words, in the order of the file's lines. */
export function schemaProblems(issues: Issue[], schema: z.ZodType, root: unknown, locate: Locate): Problem[] {
  const faults = plainIssues(issues).flatMap((issue) =>
    issue.code === 'unrecognized_keys'
      ? issue.keys.map((key) => ({ issue, path: [...issue.path, key] }))
      : { issue: issue as Issue, path: issue.path },
  );
  const problems: (Problem & { where: string })[] = faults.slice(0, mostListed).map(({ issue, path }) => {
    const value = valueAt(root, path);
    const isKey = issue.code === 'unrecognized_keys';
    const problem = isKey
      ? unknownKey(String(path.at(-1)), value, keysAt(schema, issue.path))
      : wrongValue(issue, value, schema);
    return { where: locate(...path), key: path.join('.'), ...problem };
  });
  problems.sort((a, b) => a.where.localeCompare(b.where, 'en', { numeric: true }));
  if (faults.length > mostListed)
    problems.push({
      where: locate(),
      cause: `It has ${counted(faults.length - mostListed, 'more problem')}.`,
      fix: 'Check that it is the right file.',
    });
  return problems;
}
