import { MathUtils } from "three";
import {
  type ArcRun,
  World as Mirror,
  type Scene,
  type Status,
  type Take,
  type ThingState,
} from "walkon-client";
import { Subscription } from "../connection/subscription";
import { World } from "../connection/world";
import { Footage, type Playhead } from "./footage";

const SECONDS_PER_DAY = 86400;

const refuse = (): Promise<never> => Promise.reject(new Error("A take has no daemon behind it."));
const NO_DAEMON = { request: refuse, watch: refuse };

/** One scene of a take, as a world with no daemon behind it. All of it is always streamed. */
class RecordedWorld extends World {
  override readonly playback: Footage;

  constructor(
    take: Take,
    readonly recorded: Scene,
    playhead: Playhead,
  ) {
    const [east, north] = recorded.ground.size.map(Math.ceil);
    const all = new Subscription(NO_DAEMON, { area: [0, 0, east, north], rate: 0, cell_m: 1 });
    super(NO_DAEMON, new Mirror(recorded), all);
    const index = take.scenes.findIndex(({ scene }) => scene === recorded);
    const from = Math.max(take.scenes[index].tick, take.first);
    const to = (take.scenes[index + 1]?.tick ?? take.last + 1) - 1;
    this.playback = new Footage(this, take.cursor(), { from, to }, playhead);
    Object.assign(this.mirror.symbols, take.symbolsAt(from));
  }
}

/** A take, as the world that a stage shows. It has no clock: it stays where it is put. */
export class Screening {
  private readonly playhead: Playhead;
  private hidden: ReadonlySet<string>;
  private recorded: RecordedWorld;
  private things: readonly ThingState[] | null = null;

  constructor(
    readonly take: Take,
    hidden: Iterable<string> = take.hidden,
  ) {
    this.playhead = { tick: take.first, shown: null };
    this.hidden = new Set(hidden);
    this.recorded = this.openScene();
    this.placeThings();
  }

  get tick(): number {
    return this.playhead.tick;
  }

  /** The same object for as long as its scene is in force. */
  get world(): RecordedWorld {
    return this.recorded;
  }

  get arcs(): readonly ArcRun[] {
    return this.take.arcsAt(this.tick);
  }

  get status(): Status {
    const { take } = this;
    const tick = Math.floor(this.tick);
    const early = Math.min(tick, take.last - 1);
    const passed = take.clockAt(early + 1) - take.clockAt(early);
    return {
      tick,
      clock: take.clockAt(tick),
      clock_rate: MathUtils.euclideanModulo(passed, SECONDS_PER_DAY) / this.world.tickSeconds,
      paused: true,
      speed: 1,
      seed: take.seed,
      epoch: 0,
      played: false,
      viewers: 0,
    };
  }

  /** To any time, between ticks too. Nothing is decoded until it is shown. */
  seek(tick: number): void {
    this.playhead.tick = MathUtils.clamp(tick, this.take.first, this.take.last);
    if (this.take.sceneAt(this.tick) !== this.recorded.recorded) {
      this.recorded = this.openScene();
    }
    this.placeThings();
  }

  /** Leaves out these actors and no others, with all that they carry and say. */
  hide(names: Iterable<string>): void {
    this.hidden = new Set(names);
    this.recorded.playback.hide(this.hidden);
    this.things = null;
    this.placeThings();
  }

  private openScene(): RecordedWorld {
    const world = new RecordedWorld(this.take, this.take.sceneAt(this.tick), this.playhead);
    world.playback.hide(this.hidden);
    this.things = null;
    return world;
  }

  private placeThings(): void {
    const { take, world, hidden } = this;
    const tick = world.playback.comingTick;
    const things = take.thingsAt(tick);
    world.mirror.dropped = take.droppedPropsAt(tick);
    if (things !== this.things) {
      this.things = things;
      world.mirror.placeThings(things.filter(({ carrier }) => !(carrier && hidden.has(carrier))));
    }
  }
}
