import type { Moment } from "../connection/playback";
import type { World } from "../connection/world";
import type { Poses } from "./poses";

const ASK_EVERY_TICKS = 10;
const MAX_OPEN_QUESTIONS = 8;

/** Asks the daemon for people who are not streamed, so that a camera can go to them. */
export class Whereabouts {
  private readonly askedAt = new Map<number, number>();
  private readonly found = new Set<number>();
  private readonly open = new Set<number>();

  constructor(
    private readonly world: World,
    private readonly poses: Poses,
  ) {}

  /** Whether the poses say where somebody is, at least roughly. */
  knows(actor: number): boolean {
    return this.poses.has(actor) || this.found.has(actor);
  }

  /** Returns whether an answer is still to come. */
  track(actors: readonly number[], { tick, jumped }: Moment): boolean {
    if (jumped) {
      this.askedAt.clear();
      this.found.clear();
    }
    for (const actor of actors) {
      const isDue = Math.abs(tick - (this.askedAt.get(actor) ?? -Infinity)) >= ASK_EVERY_TICKS;
      const isFree = !this.open.has(actor) && this.open.size < MAX_OPEN_QUESTIONS;
      if (this.poses.has(actor)) {
        this.found.delete(actor);
        this.askedAt.delete(actor);
      } else if (isDue && isFree) {
        this.askedAt.set(actor, tick);
        void this.ask(actor);
      }
    }
    return this.open.size > 0;
  }

  private async ask(actor: number): Promise<void> {
    this.open.add(actor);
    const report = await this.world.inspect(this.world.scene.objects[actor].name);
    this.open.delete(actor);
    if (report && !this.poses.has(actor)) {
      this.poses.assume(actor, [report.x, report.y]);
      this.found.add(actor);
    }
  }
}
