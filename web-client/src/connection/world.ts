import { FrameDecoder } from "../../../protocol/clients/typescript/frame";
import { Playback } from "../motion/playback";
import { type DroppedProp, type Look, type Scene, type Status, titleOf } from "./protocol";

/** One joined world: its fixed scene, and what changes too often to pass through React. */
export class World {
  readonly playback: Playback;
  readonly symbols: string[];
  readonly tickSeconds: number;
  dropped: readonly DroppedProp[] = [];
  private readonly decoder: FrameDecoder;
  private readonly ids: ReadonlyMap<string, number>;

  constructor(readonly scene: Scene) {
    this.symbols = [...scene.symbols];
    this.tickSeconds = scene.tick_ms / 1000;
    this.playback = new Playback(this.tickSeconds);
    this.decoder = new FrameDecoder(scene.actor_count);
    this.ids = new Map(scene.objects.map((object, id) => [object.name, id]));
  }

  receive(message: Uint8Array): void {
    if (this.decoder.apply(message)) {
      this.playback.push(this.decoder, performance.now() / 1000);
    }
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

  /** The time of day at a tick, in seconds since midnight. */
  clockAt(tick: number, status: Status): number {
    const day = 24 * 3600;
    const seconds = status.clock + (tick - status.tick) * this.tickSeconds * status.clock_rate;
    return ((seconds % day) + day) % day;
  }
}
