import type { JobOptions } from "walkon-client";
import { sizeInWords } from "../common/words";

/** The longest that the page is kept waiting, where the work can be divided so finely. */
const SLICE_MS = 25;
const REPORT_EVERY_MS = 100;
/** Before this, the pace is anyone's guess. */
const ESTIMATE_AFTER_MS = 2000;

export interface Progress {
  label: string;
  /** From 0 to 1, or null where the end is not known. */
  share: number | null;
  /** Of this part of the work. */
  secondsLeft?: number;
  /** The latest picture made. */
  picture?: HTMLCanvasElement;
}

/** Long work on the page's own thread: it lets the page go on, says how far it is, and can be cancelled. */
export class Effort {
  private breathedAt = 0;
  private reportedAt = 0;

  constructor(
    private readonly signal: AbortSignal,
    private readonly onProgress: (progress: Progress) => void,
  ) {}

  /** Throws once the work is cancelled. */
  readonly breathe = async (): Promise<void> => {
    if (performance.now() - this.breathedAt > SLICE_MS) {
      await nextTask();
      this.breathedAt = performance.now();
    }
    this.signal.throwIfAborted();
  };

  /** Counts from 0 to below `count`, as the progress of one part of the work. */
  async *count(label: string, count: number, picture?: HTMLCanvasElement): AsyncGenerator<number> {
    const startedAt = performance.now();
    this.reportedAt = -Infinity;
    for (let index = 0; index < count; index++) {
      const spentMs = performance.now() - startedAt;
      const secondsLeft =
        spentMs > ESTIMATE_AFTER_MS ? ((count - index) * spentMs) / index / 1000 : undefined;
      this.report({ label, share: index / count, secondsLeft, picture });
      await this.breathe();
      yield index;
    }
  }

  /** Says what comes next, and lets the page show that before work which cannot be divided. */
  async announce(label: string): Promise<void> {
    this.reportedAt = -Infinity;
    this.report({ label, share: null });
    await new Promise((resolve) => setTimeout(resolve, 2 * SLICE_MS));
    this.signal.throwIfAborted();
  }

  /** For a part of the work that the daemon does. Without a total, it counts bytes. */
  job(label: string): JobOptions {
    return {
      signal: this.signal,
      onProgress: (done, total) =>
        this.report(
          total > 0
            ? { label, share: done / total }
            : { label: `${label}: ${sizeInWords(done)}`, share: null },
        ),
    };
  }

  private report(progress: Progress): void {
    if (!this.signal.aborted && performance.now() - this.reportedAt > REPORT_EVERY_MS) {
      this.reportedAt = performance.now();
      this.onProgress(progress);
    }
  }
}

/** Unlike a timer, a message is not held back while the tab is hidden. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}
