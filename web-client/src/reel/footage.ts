import { MathUtils } from "three";
import { NONE, type TakeCursor } from "walkon-client";
import { Frame } from "../connection/frame";
import { MAX_GLIDE_TICKS, type Moment, Playback, SPEED_SPAN_TICKS } from "../connection/playback";
import type { World } from "../connection/world";
import type { Range } from "./range";

/** The two frames around the playhead, and those that speeds are measured over. */
const FRAMES_IN_HAND = 2 + 2 * SPEED_SPAN_TICKS;

export interface Playhead {
  tick: number;
  /** Where it was when last shown. */
  shown: number | null;
}

/** The playback of one scene of a take. It is wherever its playhead is put, and reads no clock. */
export class Footage extends Playback {
  /** By tick, round and round. */
  private readonly inHand: (Frame | undefined)[] = [];
  private hidden: ReadonlySet<number | undefined> = new Set();

  constructor(
    private readonly world: World,
    private readonly cursor: TakeCursor,
    private readonly span: Range,
    private readonly head: Playhead,
  ) {
    super(world.tickSeconds);
  }

  /** The tick whose clips and props are on show: the one that people are walking towards. */
  get comingTick(): number {
    return this.within(Math.ceil(this.head.tick));
  }

  hide(names: ReadonlySet<string>): void {
    this.hidden = new Set([...names].map((name) => this.world.actorNamed(name)));
    this.inHand.length = 0;
  }

  override advance(): Moment {
    const { tick, shown } = this.head;
    const step = tick - (shown ?? tick);
    this.head.shown = tick;
    const first = this.comingTick - 1 - SPEED_SPAN_TICKS;
    // In order, since a cursor is slow to go back.
    const frames = Array.from({ length: FRAMES_IN_HAND }, (_, at) => this.frameAt(first + at));
    const [from, to] = frames.slice(SPEED_SPAN_TICKS);
    return {
      tick,
      from,
      to,
      share: from === to ? 1 : Math.min(tick - from.tick, 1),
      earlier: frames[0],
      later: frames[FRAMES_IN_HAND - 1],
      seconds: Math.abs(step) * this.world.tickSeconds,
      rewinds: step < 0,
      jumped: shown === null || Math.abs(step) > MAX_GLIDE_TICKS,
    };
  }

  private within(tick: number): number {
    return MathUtils.clamp(tick, this.span.from, this.span.to);
  }

  private frameAt(wanted: number): Frame {
    const tick = this.within(wanted);
    const slot = tick % FRAMES_IN_HAND;
    const held = this.inHand[slot];
    if (held?.tick === tick) {
      return held;
    }
    const frame = held ?? new Frame(this.world.scene.actor_count);
    frame.fill(this.cursor.frameAt(tick), this.world.bounds, ++this.received);
    this.inHand[slot] = this.hidden.size > 0 ? this.withoutHidden(frame) : frame;
    return this.inHand[slot];
  }

  private withoutHidden(frame: Frame): Frame {
    return frame.translated({
      actorCount: this.world.scene.actor_count,
      object: (id) => (this.hidden.has(id) ? NONE : id),
      symbol: (index) => index,
    });
  }
}
