import { type Fault, type KeyedOp, type Push, Refused, type Revision } from "walkon-client";
import { Store } from "../common/store";
import { randomId } from "../connection/person";
import { hasRole } from "../connection/roles";
import type { Session } from "../connection/session";
import { type Change, compile } from "./changes";
import { freshName, type WorldFile } from "./format";
import { applyPatch, type Path, pointerOf, valueAt } from "./json";
import { avoidNamesakes } from "./namesakes";
import { foresee, type Letter, letterFor, Outbox, type Request, requestFor } from "./outbox";
import { type Refusal, refusalFor } from "./wording";

const CHECK_AFTER_MS = 400;

/** Null once the daemon has taken the edit. */
export type Outcome = Promise<Refusal | null>;

export interface DraftState {
  /** With the unconfirmed edits in it. Null until the daemon has sent it. */
  document: WorldFile | null;
  /** The last confirmed revision. */
  rev: number;
  latest: Revision | null;
  /** The last that this page made. */
  latestOwn: Revision | null;
  letters: readonly Letter[];
  /** Whether the letters would outlast the page. */
  areKept: boolean;
  warnings: readonly Fault[];
}

/** An author's copy of the world file. Edits show at once, and go to the daemon one by one. */
export class Draft extends Store<DraftState> {
  private confirmed: WorldFile | null = null;
  private outbox: Outbox | null = null;
  private joined: object | null = null;
  /** Whether the revisions so far are all in hand, on this connection. */
  private isInStep = false;
  private isSending = false;
  private readonly waiting = new Map<string, (refusal: Refusal | null) => void>();
  /** Edits that were undone before they were ever sent. */
  private withdrawn: Letter[] = [];
  private checkTimer: ReturnType<typeof setTimeout> | undefined;

  /** Given a world, it shows what is unsent even if the daemon never answers. */
  constructor(
    private readonly session: Session,
    world: string | null,
  ) {
    super({
      document: null,
      rev: 0,
      latest: null,
      latestOwn: null,
      letters: [],
      areKept: true,
      warnings: [],
    });
    session.subscribe(() => this.followSession());
    session.onPush((push) => this.absorb(push));
    if (world !== null) {
      this.open(world);
    }
  }

  read<Value = unknown>(path: Path): Value | undefined {
    return valueAt(this.get().document, path) as Value | undefined;
  }

  /** All of the changes are one revision, and so one step of undo. */
  edit(...changes: readonly Change[]): Outcome {
    const { document, rev, letters } = this.get();
    try {
      if (compile(document, changes)[0].length === 0) {
        return Promise.resolve(null);
      }
    } catch (error) {
      return Promise.resolve(this.announce(refusalFor(error as Error)));
    }
    this.withdrawn = [];
    return this.post(letterFor(changes, document, rev, letters));
  }

  /** A name that no entry at that path has, nor anything that shares its names. */
  freshName(parent: Path, stem: string, isTaken = (_: string) => false): string {
    const { world } = this.session.get();
    const isObject = ["objects", "crowds", "palette"].includes(String(parent[0]));
    const parents =
      isObject && parent.length === 1 ? [["objects"], ["crowds"], ["palette"]] : [parent];
    return freshName(
      stem,
      (name) =>
        isTaken(name) ||
        parents.some((path) => this.read([...path, name]) !== undefined) ||
        (parents.length > 1 && world?.idOf(name) !== undefined),
    );
  }

  /** Renames an entry and every reference to it. It shows only once the daemon has done it. */
  rename(path: Path, to: string): Outcome {
    return this.revise("rename", { path: pointerOf(path), to });
  }

  /** The pointers of all that refers to an entry. */
  async uses(path: Path): Promise<string[]> {
    const asked = this.session.link.request("uses", { path: pointerOf(path) });
    return asked.then(({ uses }) => uses).catch(() => []);
  }

  /** What the changes would break. None, if the daemon is not there to say. */
  async faultsOf(...changes: readonly Change[]): Promise<readonly Fault[]> {
    await this.settled();
    const [patch] = compile(this.get().document, changes);
    const asked = this.session.link.request("check", { patch });
    return asked.then(({ faults }) => faults).catch(() => []);
  }

  /** Resolves once the daemon has answered every edit so far, or at once while it is away. */
  async settled(): Promise<void> {
    while (this.get().letters.length > 0 && this.isInStep) {
      await new Promise<void>((resolve) => {
        const stop = this.subscribe(() => resolve(stop()));
      });
    }
  }

  undo(): void {
    const last = this.get().letters.at(-1);
    if (last && !last.request) {
      this.withdrawn.push(last);
      this.settle(last.key, null);
    } else {
      void this.revise("undo", {});
    }
  }

  redo(): void {
    const letter = this.withdrawn.pop();
    void (letter ? this.post({ ...letter, key: randomId() }) : this.revise("redo", {}));
  }

  /** Asks for a revision that only the daemon can work out, after the edits before it. */
  revise(op: KeyedOp, fields: Request["fields"]): Outcome {
    if (this.session.get().phase !== "live") {
      const refusal = refusalFor(new Error("That needs the daemon, which is not answering"));
      return Promise.resolve(this.announce(refusal));
    }
    return this.post({ key: randomId(), request: { op, fields } });
  }

  /** Takes up what an earlier page left unsent. */
  private open(world: string): void {
    if (this.outbox?.world !== world) {
      this.outbox = new Outbox(world);
      this.confirmed = null;
      this.withdrawn = [];
      this.set({ letters: this.outbox.read(), document: null, warnings: [] });
    }
  }

  private post(letter: Letter): Outcome {
    const outcome = new Promise<Refusal | null>((tell) => this.waiting.set(letter.key, tell));
    this.show([...this.get().letters, letter]);
    void this.send();
    return outcome;
  }

  private show(meant: readonly Letter[], news: Partial<DraftState> = {}): void {
    const letters = "rev" in news ? avoidNamesakes(this.confirmed, meant) : meant;
    if (letters !== meant) {
      this.session.inform("A colleague has taken a name that you gave, so yours has a number now.");
    }
    const before = this.get().letters;
    const areKept = letters === before ? this.get().areKept : this.outbox?.update(before, letters);
    this.set({
      ...news,
      letters,
      areKept,
      document: this.confirmed && foresee(this.confirmed, letters),
    });
  }

  private settle(key: string, refusal: Refusal | null): void {
    this.show(this.get().letters.filter((letter) => letter.key !== key));
    this.announce(refusal);
    this.waiting.get(key)?.(refusal);
    this.waiting.delete(key);
  }

  /** Whoever awaits the edit gets the first chance to show why it failed. */
  private announce(refusal: Refusal | null): Refusal | null {
    setTimeout(() => {
      if (refusal && !refusal.isShown) {
        refusal.isShown = true;
        this.session.complain(refusal.message);
      }
    });
    return refusal;
  }

  private async send(): Promise<void> {
    const [letter, ...rest] = this.get().letters;
    if (!letter || this.isSending || !this.isInStep) {
      return;
    }
    this.isSending = true;
    try {
      const request = requestFor(letter, this.confirmed);
      if (request.fields.patch?.length !== 0) {
        this.show([{ ...letter, request }, ...rest]);
        await this.session.link.request(request.op, { ...request.fields, key: letter.key });
      }
      this.settle(letter.key, null);
    } catch (error) {
      if (error instanceof Refused || error instanceof RangeError) {
        this.settle(letter.key, refusalFor(error));
      } else {
        this.isInStep = false;
        this.set({});
      }
    }
    this.isSending = false;
    void this.send();
  }

  private followSession(): void {
    const { phase, liveWorld: world, you } = this.session.get();
    const joined = phase === "live" && hasRole(you, "author") ? world?.subscription : null;
    if (joined !== this.joined) {
      this.joined = joined ?? null;
      this.isInStep = false;
      if (joined && world) {
        this.open(world.scene.name);
        void this.catchUp();
      }
    }
  }

  /** All of it, since a daemon that has come back may have another history. */
  private async catchUp(): Promise<void> {
    this.isInStep = false;
    const asked = this.session.link.request("document");
    const reply = await asked.catch(() => null);
    if (reply) {
      this.confirmed = reply.document as WorldFile;
      this.isInStep = true;
      this.show(this.get().letters, { rev: reply.rev });
      this.checkSoon();
      void this.send();
    }
  }

  private absorb(push: Push): void {
    const { rev, letters } = this.get();
    if (!this.isInStep || (push.push !== "edit" && push.push !== "behind")) {
      return;
    }
    if (push.push === "behind" || push.rev > rev + 1) {
      void this.catchUp();
    } else if (push.rev === rev + 1) {
      this.confirmed = applyPatch(this.confirmed, push.patch);
      const isOwn = letters.length > 0 && letters[0].key === push.key;
      const news = { rev: push.rev, latest: push };
      this.show(isOwn ? letters.slice(1) : letters, isOwn ? { ...news, latestOwn: push } : news);
      this.checkSoon();
    }
  }

  private checkSoon(): void {
    clearTimeout(this.checkTimer);
    this.checkTimer = setTimeout(() => {
      this.session.link.request("check").then(
        ({ warnings }) => this.set({ warnings }),
        () => undefined,
      );
    }, CHECK_AFTER_MS);
  }
}
