import {
  type Client,
  type Density,
  type DroppedProp,
  type GestureRecord,
  type Inspection,
  type Look,
  type Mind,
  type World as Mirror,
  NONE,
  type Offer,
  type Scene,
  type SceneObject,
  type Status,
  type Supply,
  type ThingState,
  titleOf,
} from "walkon-client";
import type { Bounds, Point } from "../common/geometry";
import { Playback } from "./playback";
import type { Subscription } from "./subscription";

/** One joined world: its scene until the next edit, and what changes too often to pass through React. */
export class World {
  readonly scene: Scene;
  readonly bounds: Bounds;
  readonly playback: Playback;
  readonly tickSeconds: number;
  /** The actors who have a title of their own, as extras do not. */
  readonly characters: readonly number[];
  /** The palette's things. Its actors are for engines to spawn. */
  readonly supplies: readonly [name: string, Supply][];
  readonly hasPalette: boolean;
  /** Those who are there from the start. */
  readonly headcount: number;
  /** Those that the stage has yet to show. */
  readonly gestures: GestureRecord[] = [];

  constructor(
    private readonly client: Pick<Client, "request">,
    /** What the client library keeps of it. */
    readonly mirror: Mirror,
    /** It outlasts edits. */
    readonly subscription: Subscription,
  ) {
    const scene = { ...mirror.scene, objects: mirror.objects };
    const [right, top] = scene.ground.size;
    this.scene = scene;
    this.bounds = { left: 0, bottom: 0, right, top };
    this.tickSeconds = scene.tick_ms / 1000;
    this.playback = new Playback(this.tickSeconds);
    this.characters = mirror.scene.objects
      .filter((entry) => entry.kind === "actor" && entry.title && !("count" in entry))
      .flatMap(({ name }) => mirror.idOf(name) ?? []);
    this.supplies = Object.entries(scene.palette ?? {}).filter(
      ([, { type }]) => !scene.types[type].is.includes("actor"),
    );
    this.hasPalette = this.supplies.length > 0;
    this.headcount = mirror.objects.filter(
      ({ kind, absent }) => kind === "actor" && !absent,
    ).length;
  }

  get symbols(): readonly string[] {
    return this.mirror.symbols;
  }

  get things(): ReadonlyMap<number, ThingState> {
    return this.mirror.things;
  }

  get dropped(): readonly DroppedProp[] {
    return this.mirror.dropped;
  }

  get density(): Density | null {
    return this.mirror.density;
  }

  /** The world after an edit. It takes over the frames in hand, so that nobody skips a step. */
  edited(mirror: Mirror, cellMetres: number): World {
    const next = new World(this.client, mirror, this.subscription);
    this.subscription.regrid(cellMetres, this.bounds, next.bounds);
    const symbols = this.symbols.map((symbol) => next.symbols.indexOf(symbol));
    next.playback.takeOver(this.playback, {
      actorCount: mirror.scene.actor_count,
      object: (id) => next.idOf(this.scene.objects[id]?.name ?? null) ?? NONE,
      symbol: (index) => symbols[index] ?? NONE,
    });
    return next;
  }

  noteFrame(): void {
    const { mirror, playback, subscription } = this;
    subscription.noteFrame();
    playback.stride = 1 / (subscription.rate * this.tickSeconds);
    playback.push(mirror.crowd, subscription.area, performance.now() / 1000);
  }

  /** Nowhere, for a loose thing that is not in the world. */
  placeOfThing(id: number): Point | undefined {
    const { loose, at } = this.scene.objects[id];
    const state = loose ? this.things.get(id) : undefined;
    return loose ? state && [state.x, state.y] : at;
  }

  /** Null if the daemon does not answer. */
  inspect(object: string): Promise<Inspection | null> {
    return this.client.request("inspect", { object }).then(
      (reply) => reply.object,
      () => null,
    );
  }

  /** If the daemon does not know the event, the mind's `event` says so. */
  async why(object: string, event?: string): Promise<Mind | null> {
    try {
      return (await this.client.request("why", { object, event })).mind;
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
    return this.client.request("offers", { actor, object }).then(
      (reply) => reply.offers,
      () => [],
    );
  }

  idOf(name: string | null): number | undefined {
    return name === null ? undefined : this.mirror.idOf(name);
  }

  objectNamed(name: string | null): SceneObject | undefined {
    return this.scene.objects[this.idOf(name) ?? -1];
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
    return this.mirror.lookOf(id);
  }

  thingOf(object: number): SceneObject & { look: Look; object: number } {
    return { ...this.scene.objects[object], look: this.lookOf(object), object };
  }

  /** The time of day at a tick, in seconds since midnight. */
  clockAt(tick: number, status: Status): number {
    const day = 24 * 3600;
    const seconds = status.clock + (tick - status.tick) * this.tickSeconds * status.clock_rate;
    return ((seconds % day) + day) % day;
  }
}
