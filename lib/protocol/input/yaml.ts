import { isNode, isScalar, Lexer, LineCounter, parseDocument, visit, type Document, type Scalar } from 'yaml';
import { repeats } from './collections.ts';
import type { Findings, Locate } from './findings.ts';
import { limits } from './limits.ts';
import { quoted } from './words.ts';

export interface YamlFile {
  text: string;
  /** Every scalar is the text that was typed. A key with no value is left out. */
  value: unknown;
  locate: Locate;
}

const fixes: Record<string, string> = {
  MULTIPLE_DOCS: 'Keep one study in a file.',
  BAD_DQ_ESCAPE: 'Write paths with forward slashes, or in single quotes.',
};

/** The limit that a text is past, counted on its tokens before the parser recurses or resolves anything. */
function excessOf(text: string): string | undefined {
  let [brackets, onLine, aliases, tokens] = [0, 0, 0, 0];
  for (const token of new Lexer().lex(text)) {
    if (token === '[' || token === '{') brackets++;
    else if (token === ']' || token === '}') brackets = Math.max(0, brackets - 1);
    else if (token === '-' || token === '?') onLine++;
    else if (token.endsWith('\n')) onLine = 0;
    if (brackets + onLine > limits.nesting) return `It is nested over ${limits.nesting} deep.`;
    if (++tokens > limits.yamlTokens) return 'It holds far more entries than any study has.';
    if (token.startsWith('*') && ++aliases > limits.aliases) return `It has over ${limits.aliases} aliases.`;
  }
}

/** The parser's own search for these takes quadratic time. */
function repeatedKeys(document: Document): Scalar[] {
  const found: Scalar[][] = [];
  visit(document, {
    Map(_, { items }) {
      const keys = items.map(({ key }) => key).filter(isScalar);
      found.push(repeats(keys, (key) => key.value).map(([again]) => again));
    },
  });
  return found.flat();
}

function fixFor(code: string, line: string): string {
  if (/^ *\t/.test(line)) return 'Indent with spaces, not tabs.';
  if (/[:-]\u00a0|^ *\u00a0/.test(line)) return 'Replace its no-break spaces by plain ones.';
  return fixes[code] ?? 'Check the indentation and brackets, and put quotes round text with a colon.';
}

function toValue(document: Document): unknown {
  visit(document, {
    Alias(_, alias, ancestors) {
      if (ancestors.includes(alias.resolve(document)!)) throw new Error(`*${alias.source} contains itself`);
    },
    Pair(_, { value }, ancestors) {
      if (ancestors.length > 2 * limits.nesting) throw new Error('It is nested too deeply');
      if (isScalar(value) && (value.value === null || (value.type === 'PLAIN' && value.value === '')))
        return visit.REMOVE;
    },
  });
  return document.toJS({ maxAliasCount: limits.aliases });
}

export function readYaml(bytes: Uint8Array, file: string, { problems }: Findings): YamlFile | undefined {
  const refuse = (cause: string, fix: string, where = file) => void problems.push({ where, cause, fix });
  const text = new TextDecoder().decode(bytes);
  if (/[\ufffd\0]/.test(text)) return refuse('This is not UTF-8 text.', 'Save it as UTF-8.');
  const source = text.replace(/\r\n?/g, '\n');
  const excess = excessOf(source);
  if (excess) return refuse(excess, 'Check its brackets, and write its values out plainly.');

  const lineCounter = new LineCounter();
  const at = (offset: number) => `${file}, line ${lineCounter.linePos(offset).line}`;
  const document = parseDocument(source, {
    schema: 'failsafe',
    customTags: ['null'],
    merge: true,
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: 'error',
    lineCounter,
  });
  // One slip sets off more errors on its line, which say nothing new.
  const errors = new Map(document.errors.toReversed().map((error) => [at(error.pos[0]), error]));
  const lines = source.split('\n');
  for (const [where, { code, message, pos }] of [...errors].reverse().slice(0, 20)) {
    const fix = fixFor(code, lines[lineCounter.linePos(pos[0]).line - 1]);
    refuse(`This is not valid YAML (${message.split(';')[0]}).`, fix, where);
  }
  if (errors.size) return;

  const locate: Locate = (...path) => {
    const node = document.getIn(path, true);
    if (!path.length) return file;
    return isNode(node) && node.range ? at(node.range[0]) : locate(...path.slice(0, -1));
  };
  try {
    for (const { value, range } of repeatedKeys(document))
      refuse(`${quoted(String(value))} is given twice.`, 'Keep one of them.', at(range![0]));
    return { text, value: toValue(document), locate };
  } catch (error) {
    return refuse(`This YAML cannot be used (${(error as Error).message}).`, 'Write its values out plainly.');
  }
}
