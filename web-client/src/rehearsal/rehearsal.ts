import { Store } from "../common/store";
import { runJob } from "../connection/jobs";
import type { Studio } from "../studio/context";

export const SEEDS = { usual: 20, most: 10_000 };

export type Spread = Record<"min" | "p10" | "median" | "p90" | "max", number>;

/** The result of a `rehearse` job. */
export interface Report {
  done: number;
  failed: { seed: number; why: string }[];
  seconds?: Spread;
  histogram?: { from: number; width: number; counts: number[] };
  causes: { why: string; seeds: { seed: number; t: number }[] }[];
  beats: { beat: number; title?: string; done: number; seconds?: Spread }[];
  pins: { step: string; at: number; started: number; late: number; seconds?: Spread }[];
}

interface RehearsalState {
  seeds: number;
  /** Null unless it is under way. */
  progress: { done: number; total: number } | null;
  report: Report | null;
  /** Of the world that the report is about. */
  rev: number;
  fault: string | null;
}

const rehearsals = new Map<string, Rehearsal>();

/** The latest rehearsal of one arc. It goes on, and is kept, whatever the page shows meanwhile. */
export class Rehearsal extends Store<RehearsalState> {
  private running: AbortController | null = null;

  private constructor(
    private readonly studio: Studio,
    readonly arc: string,
  ) {
    super({ seeds: SEEDS.usual, progress: null, report: null, rev: 0, fault: null });
  }

  static of(studio: Studio, arc: string): Rehearsal {
    const rehearsal = rehearsals.get(arc) ?? new Rehearsal(studio, arc);
    rehearsals.set(arc, rehearsal);
    return rehearsal;
  }

  async start(): Promise<void> {
    const { session, draft } = this.studio;
    const { seeds } = this.get();
    this.running = new AbortController();
    this.set({ progress: { done: 0, total: seeds }, fault: null });
    await draft.settled();
    const { rev } = draft.get();
    try {
      const report = await runJob<Report>(
        session,
        "rehearse",
        { arc: this.arc, seeds },
        {
          signal: this.running.signal,
          onProgress: (done, total) => this.set({ progress: { done, total } }),
        },
      );
      this.set({ progress: null, ...(report && { report, rev }) });
    } catch (error) {
      this.set({ progress: null, fault: (error as Error).message });
    }
  }

  cancel(): void {
    this.running?.abort();
  }

  /** Plays a seed in the live world. The pause lets the arc start, as it did, before the first tick. */
  async open(seed: number): Promise<boolean> {
    const { session } = this.studio;
    const requests = [
      ["pause", {}],
      ["reset", { seed }],
      ["play_arc", { arc: this.arc }],
      ["resume", {}],
    ] as const;
    const replies = await Promise.all(requests.map(([op, fields]) => session.ask(op, fields)));
    return !replies.includes(null);
  }
}
