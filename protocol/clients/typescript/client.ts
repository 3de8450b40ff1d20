import { Emitter } from "./emitter.ts";
import { Disconnected, type ErrorCode, Refused } from "./errors.ts";
import { Link } from "./link.ts";
import type { Fields, Given, Jobs, KeyedOp, Op, Reply } from "./ops.ts";
import type { Push } from "./pushes.ts";
import type { Joined, Watched } from "./reports.ts";
import type { ArcRun, Status } from "./state.ts";
import { World } from "./world.ts";

export const PROTOCOL = 1;

/** Asking again would not help. A world that is missing, though, may be on its way back. */
const FINAL_REFUSALS: readonly ErrorCode[] = ["unauthorized", "forbidden", "unsupported"];

/** The fields of `join`. `stream` is `packed` by default. */
export type Entry = Omit<Fields<"join">, "scene" | "protocol">;

export interface ClientEvents {
  /** After each join, and so after each reconnection. Nobody is possessed then. */
  joined: Joined;
  /** The link has dropped, or another try has failed. The client goes on trying. */
  lost: Disconnected;
  /** For good: by `close`, by a refusal to join, or because the world has been deleted. */
  closed: Error;
  /** A packed frame is complete. */
  frame: World;
  /** Once the client's own state has followed it. */
  push: Push;
  /** Just before it is sent. What a listener requests goes first. */
  request: Op;
}

export interface JobOptions {
  onProgress?(done: number, total: number): void;
  signal?: AbortSignal;
}

/** Stays joined to one world, and mirrors what the daemon says of it. */
export class Client extends Emitter<ClientEvents> {
  state: "closed" | "connecting" | "live" = "closed";
  /** The reply to the last `join`. It and the next three are there from the first join on. */
  joined!: Joined;
  world!: World;
  /** As last pushed. The tick of the latest frame is `world.crowd.tick`. */
  status!: Status;
  arcs!: readonly ArcRun[];
  readonly link: Link;
  private rate = 0;
  private closure: Error = new Disconnected("The client has not been opened.");
  private readonly keyStem = [Math.random(), Math.random()].map(digitsOf).join("");
  private keyCount = 0;
  private lastEdit: Promise<unknown> = Promise.resolve();

  /** Resolves once it has joined. Only this first try is not repeated: its failure rejects. */
  static async connect(address: string | URL, entry: Entry): Promise<Client> {
    const client = new Client(address, entry);
    client.open();
    await client.next("joined").catch((error) => {
      client.close();
      throw error;
    });
    return client;
  }

  /** In place of an entry it takes a function, which is called on each new socket to `join`. */
  constructor(
    address: string | URL,
    private entry: Entry | (() => Promise<void>),
  ) {
    super();
    this.link = new Link(address, {
      opened: () => (typeof this.entry === "function" ? this.entry() : this.enter(this.entry)),
      closed: (why) => this.lose(why),
      requesting: (op) => this.emit("request", op),
      pushed: (push) => this.absorb(push),
      framed: (message) => this.decode(message),
    });
  }

  /** Connects, and keeps trying for as long as it takes. */
  open(): void {
    if (this.state === "closed") {
      this.state = "connecting";
      this.link.connect();
    }
  }

  close(why: Error = new Disconnected("The client has been closed.")): void {
    if (this.state !== "closed") {
      this.state = "closed";
      this.closure = why;
      this.link.close();
      this.emit("closed", why);
    }
  }

  /** Leaves the world for another. A refusal changes nothing. */
  async join(entry: Entry): Promise<Joined> {
    const fields = { stream: "packed", ...entry, protocol: PROTOCOL } as const;
    const joined = await this.link.request("join", fields);
    this.remember(entry, ({ token }) => ({ token }));
    this.joined = joined;
    this.world = new World(joined.scene);
    this.status = joined.status;
    this.arcs = joined.arcs;
    this.rate = joined.rate;
    this.state = "live";
    this.emit("joined", joined);
    return joined;
  }

  /** Changes the area or the rate of the frames, for later connections too. */
  async watch(fields: Fields<"watch">): Promise<Watched> {
    const watched = await this.link.request("watch", fields);
    this.rate = watched.rate;
    this.remember(fields, (entry) => entry);
    return watched;
  }

  /** Rejects with `Refused`, or with `Disconnected` unless the client is live until the reply. */
  request<Name extends Exclude<Op, "join" | "watch">>(
    op: Name,
    ...fields: Given<Fields<Name>>
  ): Promise<Reply<Name>> {
    return this.state === "live"
      ? this.link.request(op, ...fields)
      : Promise.reject(new Disconnected("Not connected to the daemon."));
  }

  /**
   * Makes a revision exactly once and in its turn, however often the link drops meanwhile. It rejects
   * only with a refusal, or when the client closes.
   */
  edit<Name extends KeyedOp>(
    op: Name,
    ...[fields]: Given<Omit<Fields<Name>, "key"> & { key?: string }>
  ): Promise<Reply<Name>> {
    const key = fields?.key ?? `${this.keyStem}-${++this.keyCount}`;
    const keyed = structuredClone({ ...fields, key }) as Fields<Name>;
    const edit = this.lastEdit.then(() => this.insist(op, keyed));
    this.lastEdit = edit.catch(() => undefined);
    return edit;
  }

  /** Resolves with the job's result, or with null if it was cancelled. */
  async job<Name extends keyof Jobs>(
    op: Name,
    fields: Fields<Name>,
    { onProgress, signal }: JobOptions = {},
  ): Promise<Jobs[Name] | null> {
    const { job } = await this.request<keyof Jobs>(op, fields as Fields<keyof Jobs>);
    const cancel = (): void => void this.request("cancel", { job }).catch(() => undefined);
    signal?.addEventListener("abort", cancel);
    if (signal?.aborted) {
      cancel();
    }
    try {
      for (;;) {
        const push = await this.next("push");
        if (push.push !== "job" || push.job !== job) {
          continue;
        }
        if (push.state === "failed") {
          throw new Refused(push.error.code, push.error.message);
        }
        if (push.state !== "running") {
          return push.state === "done" ? (push.result as Jobs[Name]) : null;
        }
        onProgress?.(push.done, push.total);
      }
    } finally {
      signal?.removeEventListener("abort", cancel);
    }
  }

  /** The next such event that passes the test. Rejects if the link drops or closes first. */
  next<Name extends keyof ClientEvents>(
    name: Name,
    test: (news: ClientEvents[Name]) => boolean = () => true,
  ): Promise<ClientEvents[Name]> {
    const stops: (() => void)[] = [];
    return new Promise<ClientEvents[Name]>((resolve, reject) => {
      if (this.state === "closed") {
        throw this.closure;
      }
      stops.push(this.on(name, (news) => test(news) && resolve(news)));
      stops.push(this.on("lost", reject), this.on("closed", reject));
    }).finally(() => {
      for (const stop of stops) {
        stop();
      }
    });
  }

  private async insist<Name extends KeyedOp>(op: Name, fields: Fields<Name>): Promise<Reply<Name>> {
    for (;;) {
      try {
        if (this.state !== "live") {
          await this.next("joined");
        }
        return await this.request(op, ...([fields] as Given<Fields<Name>>));
      } catch (error) {
        if (!(error instanceof Disconnected) || this.state === "closed") {
          throw error;
        }
        // A socket that is closing has yet to say so, and would be tried again without end.
        if (this.state === "live" && !this.link.isOpen) {
          this.link.restart();
        }
      }
    }
  }

  /** For the next connection. `kept` picks what stays of the entry so far. */
  private remember(news: Partial<Entry>, kept: (entry: Entry) => Partial<Entry>): void {
    if (typeof this.entry !== "function") {
      const given = Object.entries(news).filter(([, value]) => value !== undefined);
      this.entry = { ...kept(this.entry), ...Object.fromEntries(given) } as Entry;
    }
  }

  private async enter(entry: Entry): Promise<void> {
    try {
      await this.join(entry);
    } catch (error) {
      if (error instanceof Refused && (!this.joined || FINAL_REFUSALS.includes(error.code))) {
        this.close(error);
      }
      throw error;
    }
  }

  private lose(why: Disconnected): void {
    if (this.state !== "closed") {
      this.state = "connecting";
      this.emit("lost", why);
    }
  }

  private decode(message: Uint8Array): void {
    let isComplete = false;
    try {
      isComplete = this.state === "live" && this.world.receive(message, this.rate);
    } catch (error) {
      const why = `A frame could not be read: ${(error as Error).message}`;
      this.link.restart(new Disconnected(why, "garbled"));
    }
    if (isComplete) {
      this.emit("frame", this.world);
    }
  }

  private absorb(push: Push): void {
    if (this.state !== "live") {
      return;
    }
    if (push.push === "scene") {
      this.world = new World(push.scene, this.world);
    } else if (push.push === "status") {
      this.status = push;
    } else if (push.push === "arcs") {
      this.arcs = push.arcs;
    } else {
      this.world.absorb(push);
    }
    this.emit("push", push);
    if (push.push === "deleted") {
      void this.closeDeleted(this.world);
    }
  }

  /** Replies come in order, so those that are due arrive first. One may be to a `join` elsewhere. */
  private async closeDeleted(world: World): Promise<void> {
    await this.link.request("status").catch(() => undefined);
    if (this.world === world) {
      this.close(new Refused("not_found", `The world “${world.scene.name}” has been deleted.`));
    }
  }
}

function digitsOf(fraction: number): string {
  return fraction.toString(36).slice(2);
}
