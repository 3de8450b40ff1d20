import type { Fields } from "walkon-client";
import { Latest } from "../common/latest";
import { SPEED_SPAN_TICKS } from "../connection/playback";
import type { Session } from "../connection/session";

/** Right after a tick of a branch. */
export interface Instant {
  epoch: number;
  tick: number;
}

export interface Visit extends Instant {
  play: boolean;
  speed: number;
}

type Request = [op: "seek" | "branch", fields: Fields<"seek">];

/** This page's private way through the daemon's history. */
export class Past {
  /** The latest visit, until it is on view. */
  wanted: Visit | null = null;
  private readonly visits = new Latest<Visit>((visit) => this.travel(visit));
  private journeys = 0;
  private shownEpoch: number | null = null;

  /** `earliest` gives the first tick that can be sought. `turnBack` hears of a refused visit. */
  constructor(
    private readonly session: Session,
    private readonly earliest: () => number,
    private readonly turnBack: () => void,
  ) {}

  visit(visit: Visit): void {
    this.wanted = visit;
    this.visits.offer(visit);
  }

  /** Back to the live world. If that stands still, `rest` says where. */
  leave(rest?: Instant): Promise<boolean> {
    return this.leaveBy([...(rest ? this.runUpTo(rest) : []), ["seek", {}]]);
  }

  /** The live world goes on from a moment. */
  branch(moment: Instant): Promise<boolean> {
    return this.leaveBy([...this.runUpTo(moment), ["branch", moment]]);
  }

  /** For when the daemon has put this page back in the live world. */
  forget(): void {
    this.visits.cancel();
    this.wanted = null;
    this.shownEpoch = null;
  }

  private leaveBy(requests: Request[]): Promise<boolean> {
    this.forget();
    return this.journey(requests);
  }

  private async travel(visit: Visit): Promise<void> {
    const { epoch, tick, speed } = visit;
    const ahead = tick - (this.session.playback?.newestTick ?? Infinity);
    const isNextStep = epoch === this.shownEpoch && ahead > 0 && ahead <= SPEED_SPAN_TICKS;
    this.shownEpoch = epoch;
    const runUp = isNextStep ? [] : this.runUpTo(visit);
    const hasArrived = await this.journey([...runUp, ["seek", { epoch, tick, speed }]]);
    if (this.wanted === visit && !hasArrived) {
      this.turnBack();
    } else if (this.wanted === visit && visit.play) {
      await this.session.ask("seek", visit);
    }
    if (this.wanted === visit) {
      this.wanted = null;
    }
  }

  /** One frame alone would show everybody standing: it takes two to tell who is walking. */
  private runUpTo({ epoch, tick }: Instant): Request[] {
    const before = Math.max(tick - SPEED_SPAN_TICKS, this.earliest());
    return before < tick ? [["seek", { epoch, tick: before }]] : [];
  }

  /** Sends them all at once, and shows only where the last one ends. */
  private async journey(requests: Request[]): Promise<boolean> {
    const { session } = this;
    const journey = ++this.journeys;
    session.playback?.beginSeek();
    const replies = requests.map(([op, fields]) => session.ask(op, fields));
    const status = await replies.at(-1);
    if (journey === this.journeys) {
      session.playback?.endSeek(status?.tick);
    }
    return Boolean(status);
  }
}
