import { FrameDecoder, NONE } from "../../../protocol/clients/typescript/frame";
import { objectsById } from "../../../protocol/clients/typescript/scene";
import type { Bounds, Point } from "../common/geometry";
import { isSame } from "../editing/json";
import { Playback } from "../motion/playback";
import type { Thing } from "../set/looks";
import type { Link } from "./link";
import type { Mind } from "./mind";
import {
  type Density,
  type DroppedProp,
  type GestureRecord,
  type Inspection,
  type Joined,
  type Look,
  type Offer,
  type Scene,
  type Status,
  type ThingState,
  titleOf,
} from "./protocol";
import type { Subscription } from "./subscription";

/** One joined world: its scene until the next edit, and what changes too often to pass through React. */
export class World {
  readonly scene: Scene;
  readonly bounds: Bounds;
  readonly playback: Playback;
  readonly symbols: string[];
  readonly tickSeconds: number;
  /** The actors who have a title of their own, as extras do not. */
  readonly characters: readonly number[];
  readonly hasPalette: boolean;
  /** Those that the stage has yet to show. */
  readonly gestures: GestureRecord[] = [];
  dropped: readonly DroppedProp[] = [];
  /** By id. It is replaced whenever any of them changes. */
  things: ReadonlyMap<number, ThingState> = new Map();
  /** Null until only part of the world has been streamed. */
  density: Density | null = null;
  private readonly decoder: FrameDecoder;
  private readonly ids: ReadonlyMap<string, number>;
  /** The scene's objects as they were sent, with a family as one entry. */
  private readonly entries: Scene["objects"];

  constructor(
    private readonly link: Link,
    sent: Joined["scene"],
    /** It outlasts edits. */
    readonly subscription: Subscription,
    earlier?: World,
  ) {
    // Most edits leave the objects alone, and there may be a great many.
    const same = isSame(sent.objects, earlier?.entries) ? earlier : undefined;
    const scene = { ...sent, objects: same?.scene.objects ?? objectsById(sent.objects) };
    this.entries = sent.objects;
    const [right, top] = scene.ground.size;
    this.scene = scene;
    this.bounds = { left: 0, bottom: 0, right, top };
    this.symbols = [...scene.symbols];
    this.tickSeconds = scene.tick_ms / 1000;
    this.playback = new Playback(this.tickSeconds);
    this.decoder = new FrameDecoder(scene.actor_count);
    this.ids = same?.ids ?? new Map(scene.objects.map((object, id) => [object.name, id]));
    this.characters = sent.objects
      .filter((entry) => entry.kind === "actor" && entry.title && !("count" in entry))
      .flatMap(({ name }) => this.ids.get(name) ?? []);
    this.hasPalette = Object.keys(scene.palette ?? {}).length > 0;
  }

  /** The world after an edit. It takes over the frames in hand, so that nobody skips a step. */
  edited(scene: Joined["scene"], cellMetres: number): World {
    const next = new World(this.link, scene, this.subscription, this);
    this.subscription.regrid(cellMetres, this.bounds, next.bounds);
    next.dropped = this.dropped;
    next.density = this.density;
    next.placeThings([...this.things.values()].filter(({ name }) => next.ids.has(name)));
    const symbols = this.symbols.map((symbol) => next.symbols.indexOf(symbol));
    next.playback.takeOver(this.playback, {
      actorCount: scene.actor_count,
      object: (id) => next.idOf(this.scene.objects[id]?.name ?? null) ?? NONE,
      symbol: (index) => symbols[index] ?? NONE,
    });
    return next;
  }

  receive(message: Uint8Array): void {
    const { decoder, playback, subscription } = this;
    if (decoder.apply(message)) {
      subscription.noteFrame();
      playback.stride = 1 / (subscription.rate * this.tickSeconds);
      playback.push(decoder, subscription.area, performance.now() / 1000);
    }
  }

  placeThings(things: readonly ThingState[]): void {
    this.things = new Map(things.map((thing) => [this.idOf(thing.name) ?? -1, thing]));
  }

  /** Nowhere, for a loose thing that is not in the world. */
  placeOfThing(id: number): Point | undefined {
    const { loose, at } = this.scene.objects[id];
    const state = loose ? this.things.get(id) : undefined;
    return loose ? state && [state.x, state.y] : at;
  }

  /** Null if the daemon does not answer. */
  inspect(object: string): Promise<Inspection | null> {
    return this.link.request<{ object: Inspection }>("inspect", { object }).then(
      (reply) => reply.object,
      () => null,
    );
  }

  /** If the daemon does not know the event, the mind's `event` says so. */
  async why(object: string, event?: string): Promise<Mind | null> {
    try {
      return (await this.link.request<{ mind: Mind }>("why", { object, event })).mind;
    } catch (error) {
      const mind = event === undefined ? null : await this.why(object);
      return (
        mind && {
          ...mind,
          event: { event: event ?? "", can: false, why: (error as Error).message },
        }
      );
    }
  }

  offers(actor: string, object?: string): Promise<Offer[]> {
    return this.link.request<{ offers: Offer[] }>("offers", { actor, object }).then(
      (reply) => reply.offers,
      () => [],
    );
  }

  idOf(name: string | null): number | undefined {
    return name === null ? undefined : this.ids.get(name);
  }

  actorNamed(name: string | null): number | undefined {
    const id = this.idOf(name);
    return id !== undefined && id < this.scene.actor_count ? id : undefined;
  }

  titleOf(name: string): string {
    const id = this.idOf(name);
    return id === undefined ? name : titleOf(this.scene.objects[id]);
  }

  lookOf(id: number): Look {
    const object = this.scene.objects[id];
    return { ...this.scene.types[object.type]?.look, ...object.look };
  }

  thingOf(object: number): Thing {
    return { ...this.scene.objects[object], look: this.lookOf(object), object };
  }

  /** The time of day at a tick, in seconds since midnight. */
  clockAt(tick: number, status: Status): number {
    const day = 24 * 3600;
    const seconds = status.clock + (tick - status.tick) * this.tickSeconds * status.clock_rate;
    return ((seconds % day) + day) % day;
  }
}
