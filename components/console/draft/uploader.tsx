import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button.tsx';
import { useLeaveWarning } from '@/components/ui/use-leave-warning.ts';
import { uploadLimits } from '@/lib/protocol/upload.ts';
import type { Progress } from '../api.ts';
import { DropZone } from '../drop-zone.tsx';
import type { Picked } from '../picked-files.ts';
import { Problems } from '../problems.tsx';
import { uploadFiles, type Failure } from '../upload.ts';
import { useAction } from '../use-action.ts';
import { count } from '../words.ts';
import { Working } from '../working.tsx';
import { filesToAdd } from './files-to-add.ts';
import type { Editor } from './use-draft.ts';

export function Uploader({ editor, onBusy }: { editor: Editor; onBusy(busy: boolean): void }): ReactNode {
  const { draft } = editor;
  const { busy, problems, run } = useAction();
  const [sending, setSending] = useState<{ files: number; progress: Progress }>();
  const [failures, setFailures] = useState<Failure[]>([]);
  useLeaveWarning(busy);

  async function upload(picked: Picked[], replace: boolean): Promise<void> {
    const onProgress = (progress: Progress): void => setSending({ files: picked.length, progress });
    onBusy(true);
    setFailures([]);
    try {
      setFailures(await uploadFiles(draft.id, picked, { replace, onProgress }));
      await editor.change({ type: 'list-uploads' });
    } finally {
      setSending(undefined);
      onBusy(false);
    }
  }

  const clashes = failures.filter(({ exists }) => exists);
  const have = draft.conditions.length;
  return (
    <>
      {sending ? (
        <div className={`border-line rounded-xl border-2 border-dashed px-6 ${have < 2 ? 'py-24' : 'py-12'}`}>
          <Working label={`Uploading ${count(sending.files, 'file')}`} progress={sending.progress} />
        </div>
      ) : (
        <DropZone
          large={have < 2}
          title={['Drop your folders here', 'Now the second folder'][have] ?? 'Drop more folders here'}
          onFiles={(picked) => run(async () => upload(await filesToAdd(await picked, draft.clips), false))}
        >
          {have === 0 && (
            <p>
              One folder a condition, such as <b>base</b> and <b>adapter</b>, with matching file names. Or
              drop a study file together with its clips.
            </p>
          )}
          {have === 1 && (
            <p>
              <b>{draft.conditions[0].name}</b> has {count(draft.clips.length, 'clip')}. Add the folder to
              compare it with.
            </p>
          )}
          <p>
            WAV, AIFF, FLAC, MP3, Ogg or Opus. Up to {uploadLimits.fileBytes / 1e9} GB a file, and{' '}
            {count(uploadLimits.files, 'file')}.
          </p>
        </DropZone>
      )}
      <Problems problems={problems} />
      <Problems
        title={`${count(failures.length, 'file was', 'files were')} not added`}
        problems={failures.map(({ problem }) => problem)}
      >
        <div className="flex flex-wrap gap-2">
          {clashes.length > 0 && (
            <Button onClick={() => run(() => upload(clashes, true))}>
              Replace {count(clashes.length, 'file')}
            </Button>
          )}
          {clashes.length < failures.length && (
            <Button onClick={() => run(() => upload(failures, false))}>Try again</Button>
          )}
          <Button onClick={() => setFailures([])}>Dismiss</Button>
        </div>
      </Problems>
    </>
  );
}
