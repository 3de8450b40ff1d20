import type { Possession } from "walkon-client";
import { Latest } from "../common/latest";
import type { Session } from "../connection/session";
import type { View } from "./view";

/** To a point, along a heading in degrees, or with neither, nowhere. */
interface Walk {
  to?: readonly [number, number];
  heading?: number;
  pace?: "walk" | "run";
}

/** This page's part in the world. It keeps its actor through resets and lost connections. */
export class Player {
  private wanted: string | null = null;
  private isAsking = false;
  /** The number that this page had when it last held the actor. */
  private lastHeldAs: number | null = null;
  /** What was known when it last asked for an actor, which the next push puts right. */
  private outdated: readonly Possession[] | null = null;
  private readonly walks = new Latest<Walk & { actor: string }>((walk) =>
    this.session.ask("walk", walk),
  );

  constructor(
    private readonly session: Session,
    private readonly view: View,
  ) {
    session.subscribe(() => this.keepActor());
  }

  async play(actor: string): Promise<void> {
    if (await this.possess(actor)) {
      this.wanted = actor;
      this.view.set({ camera: "play", tool: "select", selected: null, aim: null });
    }
  }

  release(): void {
    this.leave();
    this.session.send("release");
  }

  walk(walk: Walk): void {
    const actor = this.session.get().played;
    if (actor !== null) {
      this.walks.offer({ actor, ...walk });
    }
  }

  private async possess(actor: string): Promise<boolean> {
    this.walks.cancel();
    this.outdated = this.session.get().possessed;
    this.isAsking = true;
    const reply = await this.session.ask("possess", { actor });
    this.isAsking = false;
    this.lastHeldAs = reply ? this.session.get().playerNumber : this.lastHeldAs;
    return reply !== null;
  }

  private leave(): void {
    const { camera, eyesOf } = this.view.get();
    const wasWithActor = camera === "play" || (camera === "eyes" && eyesOf === this.wanted);
    this.wanted = null;
    this.walks.cancel();
    this.view.set({ camera: wasWithActor ? "orbit" : camera, aim: null });
  }

  private keepActor(): void {
    const { wanted, session } = this;
    const { phase, world, playerNumber, possessed } = session.get();
    if (
      wanted === null ||
      this.isAsking ||
      phase !== "live" ||
      !world ||
      !possessed ||
      possessed === this.outdated
    ) {
      return;
    }
    const holder = possessed.find(({ actor }) => actor === wanted)?.player;
    if (world.actorNamed(wanted) === undefined) {
      this.leave();
    } else if (holder === undefined) {
      void this.takeBack(wanted);
    } else if (holder !== playerNumber && holder !== this.lastHeldAs) {
      // Under the old number it is only the lost connection, which the daemon will drop in time.
      this.leave();
      session.complain(`Another player has taken ${world.titleOf(wanted)}.`);
    }
  }

  private async takeBack(actor: string): Promise<void> {
    if (!(await this.possess(actor)) && this.session.get().phase === "live") {
      this.leave();
    }
  }
}
