import { useEffect, useRef, useState, type ChangeEvent, type ReactNode } from 'react';
import { Button } from '@/components/ui/button.tsx';
import { droppedFrom, pickedFrom, type Picked } from './picked-files.ts';

interface Props {
  title: string;
  /** Takes the room of a first screen. */
  large?: boolean;
  onFiles(picked: Promise<Picked[]>): void;
  children: ReactNode;
}

export function DropZone({ title, large, onFiles, children }: Props): ReactNode {
  const [over, setOver] = useState(false);
  const zone = useRef<HTMLDivElement>(null);
  const folderInput = useRef<HTMLInputElement>(null);
  const fileInput = useRef<HTMLInputElement>(null);

  // Where a page has one zone, a drop that misses it still counts: the browser would otherwise leave for the file.
  useEffect(() => {
    function onDrag(event: DragEvent): void {
      const target = event.target as Element;
      const meant = zone.current!.closest('dialog')
        ? zone.current!.contains(target)
        : !target.closest('dialog');
      if (!meant || !event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setOver(event.type === 'dragover');
      if (event.type === 'drop') onFiles(droppedFrom(event.dataTransfer));
    }
    const mounted = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, onDrag, { signal: mounted.signal });
    return () => mounted.abort();
  }, [onFiles]);

  function onChange({ target }: ChangeEvent<HTMLInputElement>): void {
    onFiles(Promise.resolve(pickedFrom(target.files)));
    target.value = '';
  }
  return (
    <div
      role="group"
      aria-label={title}
      ref={zone}
      className={`space-y-3 rounded-xl border-2 border-dashed px-4 text-center transition ${large ? 'py-16 sm:py-24' : 'py-6'} ${over ? 'border-accent bg-accent-wash' : 'border-line'}`}
    >
      <p className={`font-semibold tracking-tight ${large ? 'text-xl' : ''}`}>{title}</p>
      <div className="text-muted mx-auto max-w-xl space-y-2 text-sm">{children}</div>
      <div className="flex flex-wrap justify-center gap-2 pt-1">
        <Button tone={large ? 'primary' : 'quiet'} onClick={() => folderInput.current!.click()}>
          Choose a folder
        </Button>
        <Button onClick={() => fileInput.current!.click()}>Choose files</Button>
      </div>
      <input
        ref={folderInput}
        hidden
        type="file"
        aria-label="Folder to add"
        onChange={onChange}
        {...{ webkitdirectory: '' }}
      />
      <input ref={fileInput} hidden type="file" aria-label="Files to add" onChange={onChange} multiple />
    </div>
  );
}
