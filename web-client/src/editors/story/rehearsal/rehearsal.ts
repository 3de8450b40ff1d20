import type { RehearsalReport } from "walkon-client";
import { Store } from "../../../common/store";
import type { Studio } from "../../../studio/context";

export const SEEDS = { usual: 20, most: 10_000 };

interface RehearsalState {
  seeds: number;
  /** Null unless it is under way. */
  progress: { done: number; total: number } | null;
  report: RehearsalReport | null;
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
      const report = await session.client.job(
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
    const replies = await Promise.all([
      session.ask("pause"),
      session.ask("reset", { seed }),
      session.ask("play_arc", { arc: this.arc }),
      session.ask("resume"),
    ]);
    return !replies.includes(null);
  }
}
