import type { Fault, Push } from "./protocol";

/** A larger one would cost the connection. */
const MAX_REQUEST_BYTES = 1 << 20;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;
const PROBE_EVERY_MS = 5000;
const MAX_SILENT_PROBES = 4;
/** These can take minutes for a large ground, and probes wait behind them. */
const BUILDING_OPS = ["join", "create_world", "read_map", "replace_ground", "upload"];
const MAX_SILENT_PROBES_WHILE_BUILDING = 60;

export interface LinkListener {
  opened(): void;
  closed(): void;
  /** Just before a request is sent. What this requests goes first. */
  requesting?(op: string): void;
  pushed(push: Push): void;
  framed(message: Uint8Array): void;
}

interface Reply {
  re: number;
  ok: boolean;
  error?: { code: string; message: string; faults?: Fault[] };
}

/** The daemon's own refusal of a request. */
export class Refused extends Error {
  constructor(
    readonly code: string | undefined,
    message: string | undefined,
    readonly faults: readonly Fault[] = [],
  ) {
    super(message);
  }
}

interface Waiter {
  op: string;
  resolve(reply: unknown): void;
  reject(error: Error): void;
}

/** A WebSocket that matches replies to requests and comes back by itself. */
export class Link {
  private socket: WebSocket | null = null;
  private readonly waiting = new Map<number, Waiter>();
  private nextId = 1;
  private retryMs = FIRST_RETRY_MS;
  private silentProbes = 0;

  constructor(private readonly listener: LinkListener) {}

  get isOpen(): boolean {
    return this.socket?.readyState === WebSocket.OPEN;
  }

  start(): void {
    this.connect();
    setInterval(() => this.probe(), PROBE_EVERY_MS);
    // The browser knows long before the probes would.
    addEventListener("offline", () => this.restart());
  }

  request<Result>(op: string, fields: object = {}): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (!this.isOpen) {
        throw new Error("Not connected to the daemon.");
      }
      this.listener.requesting?.(op);
      const id = this.nextId++;
      const text = JSON.stringify({ id, op, ...fields });
      if (new TextEncoder().encode(text).length > MAX_REQUEST_BYTES) {
        throw new Refused("limit", "That is too large to send: the most is 1 MiB.");
      }
      this.waiting.set(id, { op, resolve, reject });
      this.socket?.send(text);
    });
  }

  /** Gives up on this socket, and opens another shortly. */
  restart(): void {
    if (this.socket) {
      this.close();
      setTimeout(() => this.connect(), this.retryMs);
      this.retryMs = Math.min(this.retryMs * 2, LONGEST_RETRY_MS);
    }
  }

  /** It stays closed until `connect`. */
  close(): void {
    if (!this.socket) {
      return;
    }
    this.socket.onclose = null;
    this.socket.onmessage = null;
    this.socket.close();
    this.socket = null;
    this.listener.closed();
    for (const waiter of this.waiting.values()) {
      waiter.reject(new Error("The connection to the daemon was lost."));
    }
    this.waiting.clear();
  }

  connect(): void {
    if (this.socket) {
      return;
    }
    const address = new URL("ws", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    this.silentProbes = 0;
    this.socket = new WebSocket(address);
    this.socket.binaryType = "arraybuffer";
    this.socket.onopen = () => this.listener.opened();
    this.socket.onclose = () => this.restart();
    this.socket.onmessage = (event) => this.receive(event.data);
  }

  private receive(data: string | ArrayBuffer): void {
    this.silentProbes = 0;
    if (typeof data !== "string") {
      this.retryMs = FIRST_RETRY_MS;
      this.listener.framed(new Uint8Array(data));
      return;
    }
    const message: Push | Reply = JSON.parse(data);
    if ("push" in message) {
      this.listener.pushed(message);
      return;
    }
    const waiter = this.waiting.get(message.re);
    this.waiting.delete(message.re);
    if (message.ok) {
      waiter?.resolve(message);
    } else {
      waiter?.reject(
        new Refused(message.error?.code, message.error?.message, message.error?.faults),
      );
    }
  }

  /** A paused world is silent, and so is a dead network: only asking tells them apart. */
  private probe(): void {
    this.silentProbes++;
    const isBuilding = [...this.waiting.values()].some(({ op }) => BUILDING_OPS.includes(op));
    if (this.silentProbes > (isBuilding ? MAX_SILENT_PROBES_WHILE_BUILDING : MAX_SILENT_PROBES)) {
      this.restart();
    } else if (this.silentProbes > 1) {
      // Any answer will do, even a refusal.
      this.request("status").catch(() => undefined);
    }
  }
}
