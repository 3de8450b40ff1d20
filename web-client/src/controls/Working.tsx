import { type ReactNode, useEffect, useRef, useState } from "react";
import type { JobOptions } from "walkon-client";
import { sentence } from "../editing/wording";
import { Button, Dialog, Fault } from ".";

interface WorkingProps {
  title: string;
  /** Started once. It deals with its own result; what it throws is shown. */
  work(options: JobOptions): Promise<unknown>;
  /** The user has cancelled, or has read the fault. */
  onClose(): void;
}

/** A dialog for as long as some work takes. Closing it cancels the work. */
export function Working({ title, work, onClose }: WorkingProps): ReactNode {
  const [share, setShare] = useState<number>();
  const [fault, setFault] = useState<string>();
  const firstWork = useRef(work);
  useEffect(() => {
    const control = new AbortController();
    const onProgress = (done: number, total: number): void =>
      setShare(total > 0 ? done / total : undefined);
    firstWork
      .current({ onProgress, signal: control.signal })
      .catch((error: Error) => setFault(sentence(error.message)));
    return () => control.abort();
  }, []);
  return (
    <Dialog title={title} className="working" onClose={onClose}>
      {fault ? <Fault text={fault} /> : <progress aria-label={title} value={share} />}
      <footer>
        <Button className="outlined" onClick={onClose}>
          {fault ? "Dismiss" : "Cancel"}
        </Button>
      </footer>
    </Dialog>
  );
}
