import { backUp } from '../lib/study/backup.ts';
import { storePlace } from '../lib/study/open.ts';
import { print, warn, type Common } from './output.ts';
import { skipWasmOptimiser } from './wasm.ts';

export async function run(dir: string, options: Common): Promise<void> {
  skipWasmOptimiser();
  const { folder, studies } = await backUp(storePlace(options.data), dir);
  warn([
    {
      cause: 'This backup holds the secret, which opens every key and the console.',
      fix: 'Keep it from the listeners.',
    },
  ]);
  print(options, { folder, studies, holdsSecret: true }, () => [
    `Backed up ${studies.length} ${studies.length === 1 ? 'study' : 'studies'} to ${folder}.`,
  ]);
}
