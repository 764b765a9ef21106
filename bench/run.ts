import { fork } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism, cpus } from 'node:os';
import { withScratch, type Bench, type Row } from './harness.ts';
import { markdownTable } from './table.ts';

const benches: Record<string, () => Promise<{ run: Bench }>> = {
  room: () => import('./room.ts'),
  server: () => import('./server.ts'),
  audio: () => import('./audio.ts'),
  commands: () => import('./commands.ts'),
  export: () => import('./export.ts'),
  sweep: () => import('./sweep.ts'),
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(benches);
const unknown = names.filter((name) => !Object.hasOwn(benches, name));
if (unknown.length > 0) {
  console.error(
    `No bench is called ${unknown.join(' or ')}. Choose from: ${Object.keys(benches).join(', ')}.`,
  );
  process.exit(2);
}

// Each bench gets a process of its own. One that had loaded a browser's driver would be a slower client for the next.
if (process.send) {
  const found = await withScratch((await benches[names[0]]()).run);
  await new Promise((sent) => process.send!(found, sent));
  process.exit();
}

const rows: Row[] = [];
for (const name of names) {
  console.error(`Running ${name}…`);
  const child = fork(import.meta.filename, [name]).on('message', (found: Row[]) => {
    rows.push(...found);
    console.error(markdownTable(found));
  });
  // The other benches' minutes of work are still worth printing.
  if ((await once(child, 'close'))[0] !== 0) process.exitCode = 1;
}
console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}\n`);
console.log(markdownTable(rows));
