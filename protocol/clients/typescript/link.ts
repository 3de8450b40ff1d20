import { Disconnected, type Failure, Refused } from "./errors.ts";
import type { Fields, Given, Op, Reply } from "./ops.ts";
import type { Push } from "./pushes.ts";

/** A larger one would cost the connection. */
const MAX_REQUEST_BYTES = 1 << 20;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;
const PROBE_EVERY_MS = 5000;
const MAX_SILENT_PROBES = 4;
/** These can take minutes for a large world, and probes wait behind them. */
const SLOW_OPS: readonly Op[] = [
  "join",
  "create_world",
  "read_map",
  "replace_ground",
  "upload",
  "reset",
  "step",
];
const MAX_SILENT_PROBES_WHILE_SLOW = 60;

export interface LinkListener {
  /** The link is given up, to be tried again, if this rejects. */
  opened(): Promise<void>;
  closed(why: Disconnected): void;
  /** Just before a request is sent. What this requests goes first. */
  requesting?(op: Op): void;
  pushed(push: Push): void;
  framed(message: Uint8Array): void;
}

type Answer = { re: number } & ({ ok: true } | { ok: false; error: Failure });

interface Waiter {
  op: Op;
  resolve(reply: unknown): void;
  reject(error: Error): void;
}

/** From the address that a daemon prints, or that of its socket, to the latter. */
function socketAddress(address: string | URL): string {
  const [, secure, rest] = /^(?:http|ws)(s?):(\/\/[^?#]+)/i.exec(String(address)) ?? [];
  if (rest === undefined) {
    throw new TypeError(`“${address}” must start with http://, https://, ws:// or wss://`);
  }
  const url = new URL(`ws${secure}:${rest}`);
  url.pathname = url.pathname.replace(/(\/ws|\/)?$/, "/ws");
  return url.href;
}

/** A WebSocket that matches replies to requests and comes back by itself. */
export class Link {
  /** Replace it to give sockets an agent, headers or certificates. */
  static openSocket = (address: string): WebSocket => new WebSocket(address);

  private readonly address: string;
  private socket: WebSocket | null = null;
  private readonly waiting = new Map<number, Waiter>();
  private nextId = 1;
  private retryMs = FIRST_RETRY_MS;
  private retryTimer: ReturnType<typeof setTimeout> | undefined;
  private probeTimer: ReturnType<typeof setInterval> | undefined;
  private silentProbes = 0;

  constructor(
    address: string | URL,
    private readonly listener: LinkListener,
  ) {
    this.address = socketAddress(address);
  }

  get isOpen(): boolean {
    return this.socket !== null && this.socket.readyState === this.socket.OPEN;
  }

  /** Rejects with `Refused` or `Disconnected`. */
  request<Name extends Op>(op: Name, ...[fields]: Given<Fields<Name>>): Promise<Reply<Name>> {
    return new Promise((resolve, reject) => {
      if (!this.isOpen) {
        throw new Disconnected("Not connected to the daemon.");
      }
      this.listener.requesting?.(op);
      const id = this.nextId++;
      const text = JSON.stringify({ ...fields, id, op });
      if (new TextEncoder().encode(text).length > MAX_REQUEST_BYTES) {
        throw new Refused("limit", "That is too large to send: the most is 1 MiB.");
      }
      this.waiting.set(id, { op, resolve, reject });
      this.socket?.send(text);
    });
  }

  connect(): void {
    if (this.socket) {
      return;
    }
    clearTimeout(this.retryTimer);
    const socket = Link.openSocket(this.address);
    this.socket = socket;
    this.silentProbes = 0;
    this.probeTimer = setInterval(() => this.probe(), PROBE_EVERY_MS);
    let trouble: string | undefined;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.greet(socket);
    socket.onmessage = (event) => this.receive(event.data);
    // Only Node says what went wrong.
    socket.onerror = (event) => {
      trouble = (event as { message?: string }).message;
    };
    socket.onclose = () => this.restart(new Disconnected(trouble || undefined));
  }

  /** Gives up on this socket, and opens another shortly. */
  restart(why = new Disconnected()): void {
    if (this.socket) {
      // At random, so that the viewers of a relay do not all come back at once.
      const waitMs = (this.retryMs * (1 + Math.random())) / 2;
      this.retryTimer = setTimeout(() => this.connect(), waitMs);
      this.retryMs = Math.min(this.retryMs * 2, LONGEST_RETRY_MS);
      this.hangUp(why);
    }
  }

  /** It stays closed until `connect`. */
  close(): void {
    clearTimeout(this.retryTimer);
    this.hangUp(new Disconnected("The connection to the daemon was closed."));
  }

  private hangUp(why: Disconnected): void {
    if (!this.socket) {
      return;
    }
    clearInterval(this.probeTimer);
    this.socket.onclose = null;
    this.socket.onmessage = null;
    this.socket.close();
    this.socket = null;
    for (const waiter of this.waiting.values()) {
      waiter.reject(why);
    }
    this.waiting.clear();
    this.listener.closed(why);
  }

  private async greet(socket: WebSocket): Promise<void> {
    try {
      await this.listener.opened();
      this.retryMs = FIRST_RETRY_MS;
    } catch (error) {
      if (socket === this.socket) {
        this.restart(
          error instanceof Disconnected ? error : new Disconnected((error as Error).message),
        );
      }
    }
  }

  private receive(data: string | ArrayBuffer): void {
    this.silentProbes = 0;
    if (typeof data !== "string") {
      this.listener.framed(new Uint8Array(data));
      return;
    }
    const message = parse(data);
    if (message === null) {
      this.restart(
        new Disconnected("What answers at that address is not a Walkon daemon.", "garbled"),
      );
    } else if (!("push" in message)) {
      this.answer(message);
    } else if (message.push === "owner" && message.state === "lost") {
      // The relay would join again for us, but one way of recovering is enough.
      this.restart(new Disconnected(message.why, "owner"));
    } else {
      this.listener.pushed(message);
    }
  }

  private answer(answer: Answer): void {
    if (!answer.ok && answer.error.code === "unavailable") {
      this.restart(new Disconnected(answer.error.message, "owner"));
      return;
    }
    const waiter = this.waiting.get(answer.re);
    this.waiting.delete(answer.re);
    if (answer.ok) {
      waiter?.resolve(answer);
    } else {
      waiter?.reject(new Refused(answer.error.code, answer.error.message, answer.error.faults));
    }
  }

  /** A paused world is silent, and so is a dead network: only asking tells them apart. */
  private probe(): void {
    this.silentProbes++;
    const isSlow = [...this.waiting.values()].some(({ op }) => SLOW_OPS.includes(op));
    if (this.silentProbes > (isSlow ? MAX_SILENT_PROBES_WHILE_SLOW : MAX_SILENT_PROBES)) {
      this.restart(new Disconnected("The daemon has stopped answering."));
    } else if (this.silentProbes > 1) {
      // Any answer will do, even a refusal.
      this.request("status").catch(() => undefined);
    }
  }
}

function parse(text: string): Push | Answer | null {
  try {
    const message = JSON.parse(text);
    return message.push || message.ok || message.error.code ? message : null;
  } catch {
    return null;
  }
}
