import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Piscina } from 'piscina';
import { packageRoot } from '../install.ts';
import { mapInLanes } from '../lanes.ts';
import type { Problem } from '../refusal.ts';
import type { Outcome, Steps } from './worker.ts';

/** Past this the disk is the limit, and each thread only costs memory. */
const mostThreads = 16;

type Result<Step extends keyof Steps> = Awaited<ReturnType<Steps[Step]>>;

/** Worker threads for one job. They all live until it is closed, because each owns a spool that the others read. */
export class Pool {
  readonly #piscina: Piscina;
  #failure?: Error;

  constructor(clips: number, spoolFolder: string) {
    const threads = Math.max(1, Math.min(clips, availableParallelism(), mostThreads));
    this.#piscina = new Piscina({
      filename: join(packageRoot, 'dist', 'audio-worker.js'),
      minThreads: threads,
      maxThreads: threads,
      argv: [spoolFolder],
      execArgv: [],
      // Left alone, each heap grows by tens of megabytes over a long job, though nothing in it lives long.
      resourceLimits: { maxYoungGenerationSizeMb: 3 },
    });
    // A thread that dies while idle takes its spool along. Unheard, its error would end the whole process.
    this.#piscina.on('error', (error) => (this.#failure ??= error));
  }

  /** Gives a step's value, or the problem with its clip. Any other failure is thrown. */
  async run<Step extends keyof Steps>(
    step: Step,
    ...parameters: Parameters<Steps[Step]>
  ): Promise<{ value: Result<Step> } | { problem: Problem }> {
    const outcome: Outcome<Result<Step>> = await this.#piscina.run([step, parameters]);
    if (this.#failure) throw this.#failure;
    if ('fault' in outcome) throw Object.assign(new Error(outcome.fault.message), outcome.fault);
    return outcome;
  }

  /** Maps the items with just enough in flight to keep every thread busy. */
  map<Item, Value>(items: Item[], work: (item: Item, index: number) => Promise<Value>): Promise<Value[]> {
    return mapInLanes(items, 2 * this.#piscina.maxThreads, work);
  }

  close(): Promise<void> {
    return this.#piscina.destroy();
  }
}
