import type { Take, TakeNotes, TakeSummary } from "walkon-client";
import type { Session } from "../connection/session";
import { Screening } from "./screening";

/** After a longer wait between pictures, as in a hidden tab, the take does not rush to catch up. */
const MAX_STEP_SECONDS = 1;

export interface ViewingListener {
  moved(tick: number): void;
  ended(): void;
  annotated(notes: TakeNotes): void;
  deleted(): void;
}

/** An open take: keeps it on view, plays it by the clock, and follows its comments and hidden actors. */
export class Viewing {
  private readonly screening: Screening;
  private readonly stopHearing: () => void;
  private pace = { paused: true, speed: 1 };
  private frameRequest = 0;
  private isClosed = false;

  constructor(
    private readonly session: Session,
    file: Take,
    private notes: TakeNotes,
    private readonly listener: ViewingListener,
  ) {
    this.screening = new Screening(file, notes.hidden);
    this.stopHearing = session.onPush((push) => push.push === "takes" && this.compare(push.takes));
  }

  cue(tick: number, isPlaying: boolean, speed: number): void {
    cancelAnimationFrame(this.frameRequest);
    this.pace = { paused: !isPlaying, speed };
    this.screening.seek(tick);
    this.show();
    if (isPlaying) {
      this.playOn(performance.now());
    }
  }

  /** Sends a request that is answered with the take's notes. Resolves with whether it was granted. */
  async annotate(
    op: "take" | "comment" | "delete_comment" | "hide",
    fields: object = {},
  ): Promise<boolean> {
    const notes = await this.session.ask(op, { take: this.notes.take, ...fields });
    if (notes && notes.edition >= this.notes.edition && !this.isClosed) {
      this.notes = notes;
      this.screening.hide(notes.hidden);
      this.listener.annotated(notes);
    }
    return notes !== null;
  }

  /** For what became of the take while no push could tell of it. */
  async catchUp(): Promise<void> {
    const reply = await this.session.ask("takes", {});
    if (reply && !this.isClosed) {
      this.compare(reply.takes);
    }
  }

  close(): void {
    this.isClosed = true;
    cancelAnimationFrame(this.frameRequest);
    this.stopHearing();
    this.session.show(null);
  }

  private show(): void {
    const { world, arcs, status } = this.screening;
    this.session.show({ world, arcs, status: { ...status, ...this.pace, past: true } });
  }

  private playOn(sinceMs: number): void {
    this.frameRequest = requestAnimationFrame(() => {
      const { screening } = this;
      const nowMs = performance.now();
      const seconds = Math.min((nowMs - sinceMs) / 1000, MAX_STEP_SECONDS) * this.pace.speed;
      screening.seek(screening.tick + seconds / screening.world.tickSeconds);
      const { world, arcs } = this.session.get();
      if (world !== screening.world || arcs !== screening.arcs) {
        this.show();
      }
      this.listener.moved(Math.floor(screening.tick));
      if (screening.tick < screening.take.last) {
        this.playOn(nowMs);
      } else {
        this.listener.ended();
      }
    });
  }

  private compare(takes: readonly TakeSummary[]): void {
    const listed = takes.find(({ take }) => take === this.notes.take);
    if (listed && listed.edition > this.notes.edition) {
      void this.annotate("take");
    } else if (!listed && this.notes.name !== null) {
      this.listener.deleted();
    }
  }
}
