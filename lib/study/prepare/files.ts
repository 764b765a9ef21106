import { existsSync, readdirSync, readFileSync, realpathSync, statSync, type Stats } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { Findings } from '../../protocol/input/findings.ts';
import type { Problem } from '../../refusal.ts';

/** A path as a user wrote it, the folder that it is relative to, and the place to cite. */
export interface Reference {
  path: string;
  from: string;
  where?: string;
  /** What to do if it does not exist, where there is more to say than to correct the path. */
  ifAbsent?: Omit<Problem, 'cause'>;
}

/** A file named by the caller. An uploaded one, which lies `within` some folder, is cited by its name alone. */
export function given(file: string, within?: string): Reference {
  return within ? { path: basename(file), from: dirname(file) } : { path: file, from: '.' };
}

function isInside(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return steps.split(sep)[0] !== '..' && !isAbsolute(steps);
}

/** Finds and reads the files that a study names. What cannot be had becomes a problem, and gives undefined. */
export class Files {
  private readonly findings: Findings;
  private readonly within?: string;
  private readonly listings = new Map<string, Map<string, string>>();

  /** No path may lead outside `within`, by `..` or by a link. */
  constructor(findings: Findings, within?: string) {
    this.findings = findings;
    this.within = within && resolve(within);
  }

  /** The path on disk. */
  find(reference: Reference, kind: 'file' | 'folder' = 'file'): string | undefined {
    const { path, from } = reference;
    const outside = () =>
      this.refuse(reference, "leads outside the study's folder", 'Name a file that came with the study.');
    const written = resolve(from, path.replaceAll('\\', '/'));
    if (this.within && !isInside(this.within, written)) return outside();
    let found: string, stats: Stats;
    try {
      found = this.respelled(written);
      if (this.within && !isInside(realpathSync.native(this.within), realpathSync.native(found)))
        return outside();
      stats = statSync(found);
    } catch (error) {
      return this.unreadable(reference, error);
    }
    if (kind === 'file' ? stats.isFile() : stats.isDirectory()) return found;
    return this.refuse(reference, `is not a ${kind}`, 'Correct the path.');
  }

  read(reference: Reference, maxBytes: number): { bytes: Buffer; folder: string } | undefined {
    const found = this.find(reference);
    if (!found) return;
    try {
      if (statSync(found).size <= maxBytes) return { bytes: readFileSync(found), folder: dirname(found) };
      return this.refuse(
        reference,
        `is over the limit of ${maxBytes / 1e6} MB`,
        'Check that it is the right file.',
      );
    } catch (error) {
      return this.unreadable(reference, error);
    }
  }

  /** The names in a folder. */
  list(reference: Reference): string[] | undefined {
    const found = this.find(reference, 'folder');
    try {
      return found === undefined ? undefined : readdirSync(found);
    } catch (error) {
      return this.unreadable(reference, error);
    }
  }

  /** The disk's own spelling of a path whose accents may be stored in another Unicode form. */
  private respelled(path: string): string {
    if (path.normalize('NFC') === path.normalize('NFD') || existsSync(path)) return path;
    const folder = this.respelled(dirname(path));
    const names =
      this.listings.get(folder) ?? new Map(readdirSync(folder).map((name) => [name.normalize('NFC'), name]));
    this.listings.set(folder, names);
    return join(folder, names.get(basename(path).normalize('NFC')) ?? basename(path));
  }

  private unreadable(reference: Reference, error: unknown): undefined {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR')
      return this.refuse(reference, 'does not exist', 'Correct the path.', reference.ifAbsent);
    return this.refuse(reference, `cannot be read (${code})`, 'Check its name and permissions.');
  }

  private refuse({ path, where }: Reference, cause: string, fix: string, more?: Partial<Problem>): undefined {
    this.findings.problems.push({ where, cause: `${path} ${cause}.`, fix, ...more });
  }
}
