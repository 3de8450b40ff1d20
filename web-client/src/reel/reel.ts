import type { Branch, Chart, Mark, Take, TakeNotes } from "walkon-client";
import { Store } from "../common/store";
import type { Session } from "../connection/session";
import type { Subscription } from "../connection/subscription";
import { isSame } from "../editing/json";
import { type TakeCue, takeInAddress } from "./links";
import { type Instant, Past } from "./past";
import type { Range } from "./range";
import { nextMark } from "./spans";
import { Survey } from "./survey";
import { timecode } from "./times";
import { Viewing } from "./viewing";

export interface ReelState {
  mode: "live" | "past" | "take";
  /** The branch on the timeline. */
  epoch: number;
  first: number;
  marks: readonly Mark[];
  branches: readonly Branch[];
  /** False in a world that is too large for the daemon to keep its past. */
  hasPast: boolean;
  /** From the in point to the out point. */
  range: Range | null;
  /** These two are this page's own, and count only in the past and in a take. */
  isPlaying: boolean;
  speed: number;
  take: (TakeNotes & { file: Take }) | null;
  /** The take that is being fetched. */
  opening: TakeCue | null;
  /** The moment that an author has asked to replay to, until that is over. */
  replaying: Instant | null;
}

const FOLLOW_MS = 50;
const NO_MARKS = { first: 0, marks: [], range: null };

/** Where in time this page is: in the live world, in its past or in a take. Times are ticks. */
export class Reel extends Store<ReelState> {
  /** Apart, since it changes at every tick. */
  readonly playhead = new Store({ tick: 0, last: 0 });
  /** Of the open take. */
  viewing: Viewing | null = null;
  private readonly past: Past;
  private readonly survey: Survey;
  private joined: Subscription | undefined;
  private wasLivePaused = false;

  constructor(private readonly session: Session) {
    super({
      mode: "live",
      epoch: 0,
      ...NO_MARKS,
      branches: [],
      hasPast: true,
      isPlaying: false,
      speed: 1,
      take: null,
      opening: takeInAddress(),
      replaying: null,
    });
    this.past = new Past(
      session,
      () => this.get().first,
      () => this.goLive(),
    );
    this.survey = new Survey(
      session,
      () => (this.get().mode === "past" ? this.get().epoch : undefined),
      (chart) => this.viewing || this.adopt(chart),
    );
    session.subscribe(() => this.followSession());
    session.onActWhileAway = () => {
      this.goLive();
      session.inform("That acts on the live world, so you are back in it.");
    };
    setInterval(() => this.followPicture(), FOLLOW_MS);
  }

  get tick(): number {
    return this.playhead.get().tick;
  }

  get isOnLiveBranch(): boolean {
    const { mode, epoch, branches } = this.get();
    return mode === "live" || (mode === "past" && epoch === (branches.at(-1)?.epoch ?? epoch));
  }

  /** Stops there. */
  seek(tick: number): void {
    this.cue(tick, false);
  }

  /** To the nearest mark that way. */
  skip(way: 1 | -1): void {
    const { marks, first } = this.get();
    const tick = nextMark(marks, this.tick, way) ?? (way < 0 ? first : undefined);
    if (tick !== undefined) {
      this.seek(tick);
    }
  }

  /** From the playhead, or from the start if that is at the end. */
  play(): void {
    const { tick, last } = this.playhead.get();
    this.cue(tick < last ? tick : this.get().first, true);
  }

  pause(): void {
    this.cue(this.tick, false);
  }

  setSpeed(speed: number): void {
    this.set({ speed });
    if (this.get().isPlaying) {
      this.cue(this.tick, true);
    }
  }

  /** Looks into a branch, as near to the same moment as its own part comes. */
  lookInto({ epoch, from, last }: Branch): void {
    if (this.enterPast()) {
      this.set({ epoch, ...NO_MARKS });
      this.playhead.set({ last });
      this.seek(Math.max(this.tick, from));
    }
  }

  goLive(): void {
    const { mode, branches } = this.get();
    const live = branches.at(-1);
    this.becomeLive();
    if (mode === "past") {
      const isAtRest = live && this.wasLivePaused;
      void this.past.leave(isAtRest ? { epoch: live.epoch, tick: live.last } : undefined);
    }
  }

  /** Shows the live world, which has come to stand at that moment. */
  arriveLive(rest: Instant): void {
    this.becomeLive();
    void this.past.leave(rest);
  }

  /** Everyone's live world goes on from that moment, as a new branch. */
  async resumeFrom(instant: Instant): Promise<void> {
    const { session } = this;
    this.becomeLive();
    if (await this.past.branch(instant)) {
      const { status, world } = session.get();
      const time = timecode(instant.tick * (world?.tickSeconds ?? 0), 2);
      const pace = status?.paused ? " It is paused." : "";
      session.inform(`The world goes on from ${time} as branch ${status?.epoch}.${pace}`);
    } else {
      await this.past.leave();
    }
  }

  /** With a tick it stops there, and with none it plays. */
  openTake(take: number, tick?: number): void {
    if (this.isFreeToLeave()) {
      this.set({ opening: { take, tick } });
    }
  }

  showTake(file: Take, notes: TakeNotes, tick?: number): void {
    const { session } = this;
    const { first, last, marks } = file;
    this.goLive();
    this.viewing = new Viewing(session, file, notes, {
      moved: (tick) => tick !== this.tick && this.playhead.set({ tick }),
      ended: () => this.seek(last),
      annotated: (notes) => this.set({ take: { ...notes, file } }),
      deleted: () => {
        this.goLive();
        session.inform("The take has been deleted.");
      },
    });
    this.set({ mode: "take", first, marks, range: null, take: { ...notes, file }, opening: null });
    this.playhead.set({ last });
    session.set({ isAway: true });
    this.cue(tick ?? first, tick === undefined);
  }

  /** Puts the in point or the out point at the playhead. */
  markRange(end: keyof Range): void {
    const { first, range } = this.get();
    const { tick, last } = this.playhead.get();
    const from = end === "from" ? tick : range && range.from < tick ? range.from : first;
    const to = end === "to" ? tick : range && range.to > tick ? range.to : last;
    this.set({ range: from < to ? { from, to } : null });
  }

  /** The marked range, else the arc at or before the playhead, else all. */
  usualSpan(): Range & { arc?: string } {
    const { first, range, marks } = this.get();
    const { tick, last } = this.playhead.get();
    const arcs = marks.filter((mark) => mark.kind === "arc");
    const arc = arcs.findLast(({ from }) => from <= tick) ?? arcs[0];
    if (range || !arc) {
      return range ?? { from: first, to: last };
    }
    return { from: Math.max(arc.from, first), to: arc.to ?? last, arc: arc.arc };
  }

  private cue(wanted: number, isPlaying: boolean): void {
    if (this.get().mode === "live" && !this.enterPast()) {
      return;
    }
    const { first, epoch, speed } = this.get();
    const tick = Math.max(Math.min(Math.round(wanted), this.playhead.get().last), first);
    this.set({ isPlaying });
    this.playhead.set({ tick });
    if (this.viewing) {
      this.viewing.cue(tick, isPlaying, speed);
    } else {
      this.past.visit({ epoch, tick, play: isPlaying, speed });
    }
  }

  private isFreeToLeave(): boolean {
    const { played, world, phase } = this.session.get();
    if (played !== null) {
      this.session.inform(`Release ${world?.titleOf(played)} to leave the live world.`);
    }
    return played === null && phase === "live";
  }

  /** Returns whether this page is free to. */
  private enterPast(): boolean {
    const { session } = this;
    const { status } = session.get();
    if (!this.isFreeToLeave()) {
      return false;
    }
    if (this.get().mode === "live") {
      this.wasLivePaused = status?.paused ?? false;
      this.set({ epoch: status?.epoch ?? 0 });
    }
    this.set({ mode: "past" });
    session.set({ isAway: true });
    void this.survey.refresh();
    return true;
  }

  private becomeLive(): void {
    const { viewing } = this;
    this.viewing = null;
    this.past.forget();
    this.set({ mode: "live", isPlaying: false, take: null, ...(viewing && NO_MARKS) });
    viewing?.close();
    this.session.set({ isAway: false });
    void this.survey.refresh();
  }

  private adopt({ epoch, first, last, marks, branches }: Chart): void {
    const was = this.get();
    const news = { epoch, first: first ?? 0, hasPast: first !== null, marks, branches };
    const changes = Object.entries(news).filter(
      ([key, value]) => !isSame(value, was[key as keyof typeof news]),
    );
    if (changes.length > 0) {
      this.set({ ...Object.fromEntries(changes), range: epoch === was.epoch ? was.range : null });
    }
    if (was.mode === "past") {
      this.playhead.set({ last });
    }
  }

  private followSession(): void {
    const { liveWorld, status } = this.session.get();
    const { mode, isPlaying } = this.get();
    if (liveWorld?.subscription !== this.joined) {
      this.joined = liveWorld?.subscription;
      this.rejoin();
    } else if (mode === "past" && isPlaying && status?.paused && !this.past.wanted) {
      this.set({ isPlaying: false });
    }
  }

  /** An open take plays on without the daemon, but a visit to the past ends with its socket. */
  private rejoin(): void {
    if (this.viewing) {
      void this.viewing.catchUp();
      return;
    }
    const wasInThePast = this.get().mode === "past";
    this.becomeLive();
    if (wasInThePast) {
      this.session.inform("The connection was lost, so you are back in the live world.");
    }
  }

  private followPicture(): void {
    const { mode } = this.get();
    const { playback } = this.session;
    const was = this.playhead.get();
    const tick = mode === "live" ? playback?.newestTick : playback?.shownTick;
    if (tick === undefined || this.past.wanted || this.viewing) {
      return;
    }
    const whole = Math.round(tick);
    const last = mode === "live" ? whole : Math.max(was.last, whole);
    if (whole !== was.tick || last !== was.last) {
      this.playhead.set({ tick: whole, last });
    }
  }
}
