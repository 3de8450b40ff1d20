import {
  type ArcRun,
  Client,
  Disconnected,
  type Fields,
  type Given,
  type Joined,
  type LinkedFile,
  type Op,
  type Possession,
  type Push,
  type Reply,
  type Status,
  type TraceRecord,
  type WorldSummary,
} from "walkon-client";
import { Store } from "../common/store";
import { Admission, type Standing } from "./admission";
import type { Playback } from "./playback";
import { hasRole } from "./roles";
import { Subscription } from "./subscription";
import { World } from "./world";

/** The requests that act on the live world, whatever this page is looking at. */
const LIVE_ACTS = new Set([
  ...["pause", "resume", "step", "speed", "reset", "play_arc", "stop", "command"],
  ...["possess", "walk", "touch", "grasp", "carry", "drop", "add", "draw"],
]);

const UNAVAILABLE = 503;

/** What is on view: the daemon's world, now or in the past, or else a take's. */
export interface Showing {
  world: World | null;
  status: Status | null;
  arcs: readonly ArcRun[];
}

export interface SessionState extends Showing, Standing {
  /** While it is "reconnecting": whether a relay answers, but the world's daemon does not. */
  isOwnerLost: boolean;
  /** The present one, for editors. It stays as it was for as long as the past is on view. */
  liveWorld: World | null;
  /** Whether the past or a take is on view. */
  isAway: boolean;
  file: LinkedFile | null;
  /** The number that the daemon knows this page by. */
  playerNumber: number;
  /** Null until the daemon has said. */
  possessed: readonly Possession[] | null;
  /** The actor whom this page possesses. */
  played: string | null;
  /** The latest thing that the daemon would not do, or else news of what it did. */
  complaint: { text: string; isNews?: boolean } | null;
}

/** Keeps the page joined to a world, and mirrors what the daemon says of it. */
export class Session extends Store<SessionState> {
  private readonly hearers = new Set<(push: Push) => void>();
  private told: Showing = { world: null, status: null, arcs: [] };
  private showsTake = false;
  /** Called before anything acts on the live world while that is not on view. */
  onActWhileAway = (): void => {};
  readonly client = new Client(new URL("ws", location.href), () => this.admission.enter());
  /** For requests whose refusals the caller deals with. */
  readonly link = this.client.link;
  readonly admission: Admission;

  constructor(wanted: string | null, staysOut: boolean) {
    super({
      phase: "connecting",
      isOwnerLost: false,
      isChoosing: false,
      refusal: "",
      you: null,
      worlds: [],
      world: null,
      status: null,
      arcs: [],
      liveWorld: null,
      isAway: false,
      file: null,
      playerNumber: 0,
      possessed: null,
      played: null,
      complaint: null,
    });
    this.admission = new Admission(this, wanted, staysOut);
    const { client } = this;
    client.on("joined", (joined) => this.arrive(joined));
    client.on("lost", ({ kind, message }) => {
      this.set({ phase: "reconnecting", isOwnerLost: kind === "owner" });
      if (kind === "garbled") {
        this.complain(message);
      }
    });
    client.on("request", (op) => this.get().isAway && LIVE_ACTS.has(op) && this.onActWhileAway());
    client.on("push", (push) => this.absorb(push));
    client.on("frame", () => this.told.world?.noteFrame());
  }

  /** Of the daemon's frames, whether of the present or the past. */
  get playback(): Playback | undefined {
    return this.told.world?.playback;
  }

  start(): void {
    this.client.open();
    // The browser knows long before the link's probes would.
    addEventListener("offline", () => this.link.restart());
  }

  /** Returns the way to stop hearing. */
  onPush(hear: (push: Push) => void): () => void {
    this.hearers.add(hear);
    return () => this.hearers.delete(hear);
  }

  /** Puts a take on view, or with null, what the daemon has been telling meanwhile. */
  show(take: Showing | null): void {
    this.showsTake = take !== null;
    this.playback?.cut();
    this.set(take ?? this.told);
  }

  /** Sends a request whose effect comes back as pushes. A refusal becomes a complaint. */
  send<Name extends Op>(op: Name, ...fields: Given<Fields<Name>>): void {
    void this.ask(op, ...fields);
  }

  /** Likewise, and resolves with the reply, or with null if there is none. */
  ask<Name extends Op>(op: Name, ...fields: Given<Fields<Name>>): Promise<Reply<Name> | null> {
    return this.link.request(op, ...fields).catch((error: Error) => {
      this.complain(error.message);
      return null;
    });
  }

  /** For a request that takes effect in the next tick, which an author gives a paused world. */
  sendNow<Name extends Op>(op: Name, ...fields: Given<Fields<Name>>): void {
    const { status, isAway, you } = this.get();
    this.send(op, ...fields);
    if (status?.paused && !isAway && hasRole(you, "author")) {
      this.send("step");
    }
  }

  complain(text: string): void {
    this.set({ complaint: { text } });
  }

  inform(text: string): void {
    this.set({ complaint: { text, isNews: true } });
  }

  /** An HTTP request that shows the token. */
  httpGet(address: string, signal?: AbortSignal): Promise<Response> {
    return fetch(address, { cache: "no-store", headers: this.admission.headers, signal });
  }

  async fetch<Body>(address: string): Promise<Body> {
    const response = await this.httpGet(address);
    if (response.status === UNAVAILABLE) {
      throw new Disconnected((await response.text()).trim(), "owner");
    }
    if (!response.ok) {
      throw new Error(response.statusText);
    }
    return response.json();
  }

  async listWorlds(): Promise<readonly WorldSummary[]> {
    const { worlds } = await this.fetch<{ worlds: WorldSummary[] }>("worlds");
    this.set({ worlds });
    return worlds;
  }

  private mirror(news: Partial<Showing>, rest: Partial<SessionState> = {}): void {
    this.told = { ...this.told, ...news };
    const isPast = this.get().isAway && !this.showsTake;
    const { world: liveWorld } = this.told;
    this.set({ ...(!this.showsTake && news), ...(!isPast && { liveWorld }), ...rest });
  }

  private arrive(joined: Joined): void {
    const { client } = this;
    const { you, status, arcs, player: playerNumber } = joined;
    const world = new World(client, client.world, new Subscription(client, joined));
    this.mirror(
      { world, status, arcs },
      {
        phase: "live",
        liveWorld: world,
        you,
        playerNumber,
        possessed: null,
        played: null,
        file: null,
      },
    );
  }

  private absorb(push: Push): void {
    const { world } = this.told;
    if (!world) {
      return;
    }
    for (const hear of this.hearers) {
      hear(push);
    }
    switch (push.push) {
      case "scene":
        this.mirror({ world: world.edited(this.client.world, push.cell_m) });
        break;
      case "file":
        this.set({ file: push });
        break;
      case "deleted": {
        const { name } = world.scene;
        const worlds = this.get().worlds.filter((other) => other.name !== name);
        this.set({ phase: "refused", refusal: `The world “${name}” has been deleted.`, worlds });
        break;
      }
      case "status":
        this.mirror({ status: push });
        break;
      case "arcs":
        this.mirror({ arcs: push.arcs });
        break;
      case "players": {
        const { playerNumber, isAway } = this.get();
        const own = push.possessed.find(({ player }) => player === playerNumber && !isAway);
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
    if (record.kind === "dropped" && !this.get().isAway) {
      this.complain(`${record.event} could not start: ${record.why}`);
    } else if (record.kind === "gesture" && !document.hidden) {
      world.gestures.push(record);
    }
  }
}
