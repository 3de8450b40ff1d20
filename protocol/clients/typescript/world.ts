import { FrameDecoder } from "./frame.ts";
import { Motion } from "./motion.ts";
import type { Push } from "./pushes.ts";
import { type Look, objectsById, type Scene, type SceneObject } from "./scene.ts";
import type { Density, DroppedProp, ThingState } from "./state.ts";

/** A copy of one actor in one frame. Metres, and degrees anticlockwise from east. */
export interface Actor {
  id: number;
  name: string;
  x: number;
  y: number;
  /** Metres a second. */
  vx: number;
  vy: number;
  heading: number;
  clip: string;
  /** As `Motion` has it. */
  phase: number;
  posture?: string;
  prop?: string;
  speech?: string;
  /** An object's name. */
  gaze?: string;
  level?: string;
}

/** One scene and all that is in it now. An edit that changes the scene makes a new one. */
export class World {
  /** By id, with each member of a family by itself. The actors come first. */
  readonly objects: SceneObject[];
  /** The latest frame, as typed arrays by id. */
  readonly crowd: FrameDecoder;
  readonly motion: Motion;
  /** What the crowd's labels index. It changes in place. */
  readonly symbols: string[];
  /** By id. It is replaced whenever any of them changes. */
  things: ReadonlyMap<number, ThingState> = new Map();
  dropped: readonly DroppedProp[] = [];
  /** Null until only part of the world has been streamed. */
  density: Density | null = null;
  private readonly ids: ReadonlyMap<string, number>;

  /** `earlier` is the same world before an edit. */
  constructor(
    readonly scene: Scene,
    earlier?: World,
  ) {
    // Most edits leave the objects alone, and a family may be very large.
    const isSame = JSON.stringify(scene.objects) === JSON.stringify(earlier?.scene.objects);
    const same = isSame ? earlier : undefined;
    this.objects = same?.objects ?? objectsById(scene.objects);
    this.ids = same?.ids ?? new Map(this.objects.map(({ name }, id) => [name, id]));
    this.crowd = new FrameDecoder(scene.actor_count);
    this.motion = new Motion(scene.actor_count);
    this.symbols = [...scene.symbols];
    if (earlier) {
      this.dropped = earlier.dropped;
      this.density = earlier.density;
      this.placeThings([...earlier.things.values()]);
    }
  }

  idOf(name: string): number | undefined {
    return this.ids.get(name);
  }

  /** An object's look, laid over that of its type. */
  lookOf(id: number): Look {
    const object = this.objects[id];
    return { ...this.scene.types[object.type]?.look, ...object.look };
  }

  /** Nothing, for one who is not in the latest frame. */
  actor(name: string): Actor | undefined {
    const id = this.idOf(name);
    return id !== undefined && this.crowd.present[id] ? this.describe(id) : undefined;
  }

  /** All who are in the latest frame. For a large crowd, read the arrays of `crowd` instead. */
  actors(): Actor[] {
    return Array.from(this.crowd.ids.subarray(0, this.crowd.count), (id) => this.describe(id));
  }

  placeThings(things: readonly ThingState[]): void {
    this.things = new Map(
      things.flatMap((thing) => {
        const id = this.idOf(thing.name);
        return id === undefined ? [] : [[id, thing]];
      }),
    );
  }

  /** Returns whether that message completed a frame. Throws if it is malformed. */
  receive(message: Uint8Array, rate: number): boolean {
    const isComplete = this.crowd.apply(message);
    if (isComplete) {
      this.motion.follow(this.crowd, this.symbols, rate);
    }
    return isComplete;
  }

  absorb(push: Push): void {
    if (push.push === "symbols") {
      this.symbols.length = push.first;
      for (const symbol of push.symbols) {
        this.symbols.push(symbol);
      }
    } else if (push.push === "things") {
      this.placeThings(push.things);
    } else if (push.push === "dropped_props") {
      this.dropped = push.props;
    } else if (push.push === "density") {
      this.density = push;
    }
  }

  private describe(id: number): Actor {
    const { crowd, motion, symbols, objects } = this;
    return {
      id,
      name: objects[id].name,
      x: crowd.x[id],
      y: crowd.y[id],
      vx: motion.vx[id],
      vy: motion.vy[id],
      heading: crowd.heading[id],
      clip: symbols[crowd.clip[id]],
      phase: motion.phase[id],
      posture: symbols[crowd.posture[id]],
      prop: symbols[crowd.prop[id]],
      speech: symbols[crowd.speech[id]],
      gaze: objects[crowd.gaze[id]]?.name,
      level: this.scene.levels[crowd.level[id]],
    };
  }
}
