import { Store } from "../common/store";
import { Link } from "./link";
import {
  type ArcRun,
  type Joined,
  type Possession,
  PROTOCOL,
  type Push,
  type Status,
  type TraceRecord,
  type WorldSummary,
} from "./protocol";
import { World } from "./world";

export interface SessionState {
  phase: "connecting" | "live" | "reconnecting" | "refused";
  /** Why no world could be joined, when the phase is "refused". */
  refusal: string;
  worlds: readonly WorldSummary[];
  world: World | null;
  status: Status | null;
  arcs: readonly ArcRun[];
  /** The number that the daemon knows this page by. */
  playerNumber: number;
  /** Null until the daemon has said. */
  possessed: readonly Possession[] | null;
  /** The actor whom this page possesses. */
  played: string | null;
  /** The latest thing that the daemon would not do. */
  complaint: { text: string } | null;
}

/** Keeps the page joined to a world, and mirrors what the daemon says of it. */
export class Session extends Store<SessionState> {
  private readonly link = new Link({
    opened: () => this.join().catch(() => this.link.restart()),
    closed: () => this.set({ phase: "reconnecting" }),
    pushed: (push) => this.absorb(push),
    framed: (message) => this.decode(message),
  });

  /** With no name, it joins the daemon's first world. */
  constructor(private readonly wanted: string | null) {
    super({
      phase: "connecting",
      refusal: "",
      worlds: [],
      world: null,
      status: null,
      arcs: [],
      playerNumber: 0,
      possessed: null,
      played: null,
      complaint: null,
    });
  }

  start(): void {
    this.link.start();
  }

  /** Sends a request whose effect comes back as pushes. A refusal becomes a complaint. */
  send(op: string, fields: object = {}): void {
    void this.ask(op, fields);
  }

  /** Likewise, and resolves with the reply, or with null if there is none. */
  ask(op: string, fields: object): Promise<object | null> {
    return this.link.request<object>(op, fields).catch((error: Error) => {
      this.complain(error.message);
      return null;
    });
  }

  /** For a request that takes effect in the next tick, which a paused world is given at once. */
  sendNow(op: string, fields: object): void {
    this.send(op, fields);
    if (this.get().status?.paused) {
      this.send("step");
    }
  }

  complain(text: string): void {
    this.set({ complaint: { text } });
  }

  private async join(): Promise<void> {
    const response = await fetch("worlds", { cache: "no-store" });
    const { worlds }: { worlds: WorldSummary[] } = await response.json();
    this.set({ worlds });
    const name = this.choose(worlds);
    if (name === undefined) {
      const refusal = `This daemon has no world called “${this.wanted}”.`;
      this.set({ phase: "refused", refusal });
      return;
    }
    const request = { world: name, stream: "packed", protocol: PROTOCOL };
    try {
      const joined = await this.link.request<Joined>("join", request);
      const { status, arcs, player: playerNumber } = joined;
      const world = new World(this.link, joined);
      this.set({ phase: "live", world, status, arcs, playerNumber, possessed: null, played: null });
    } catch (error) {
      if (this.link.isOpen) {
        this.set({ phase: "refused", refusal: (error as Error).message });
      }
    }
  }

  /** A mistyped address is refused, but a daemon that came back with other worlds is followed. */
  private choose(worlds: readonly WorldSummary[]): string | undefined {
    const previous = this.get().world?.scene.name;
    const names = worlds.map((world) => world.name);
    const known = [this.wanted, previous].find((name) => name && names.includes(name));
    return known ?? (this.wanted === null || previous !== undefined ? names[0] : undefined);
  }

  private decode(message: Uint8Array): void {
    try {
      this.get().world?.receive(message);
    } catch (error) {
      this.complain(`A frame could not be read: ${(error as Error).message}`);
      this.link.restart();
    }
  }

  private absorb(push: Push): void {
    const { world } = this.get();
    if (!world) {
      return;
    }
    switch (push.push) {
      case "status":
        this.set({ status: push });
        break;
      case "density":
        world.density = push;
        break;
      case "arcs":
        this.set({ arcs: push.arcs });
        break;
      case "symbols":
        world.symbols.length = push.first;
        world.symbols.push(...push.symbols);
        break;
      case "dropped_props":
        world.dropped = push.props;
        break;
      case "things":
        world.placeThings(push.things);
        break;
      case "players": {
        const own = push.possessed.find(({ player }) => player === this.get().playerNumber);
        this.set({ possessed: push.possessed, played: own?.actor ?? null });
        break;
      }
      case "trace":
        for (const record of push.records) {
          this.note(world, record);
        }
        break;
    }
  }

  private note(world: World, record: TraceRecord): void {
    if (record.kind === "dropped") {
      this.complain(`${record.event} could not start: ${record.why}`);
    } else if (record.kind === "gesture" && !document.hidden) {
      world.gestures.push(record);
    }
  }
}
