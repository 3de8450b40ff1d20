import { type Client, Disconnected, type Grant, Refused, type WorldSummary } from "walkon-client";
import { Keyring } from "./keyring";
import { recallPerson } from "./person";
import type { World } from "./world";

/** No world is called this. A daemon refuses a bad token for it, and a relay says that it cannot tell. */
const NO_WORLD = "/";

/** How far a page has been let in. */
export interface Standing {
  phase: "connecting" | "live" | "reconnecting" | "refused" | "locked";
  /** Whether it has no world to join, and offers them all. */
  isChoosing: boolean;
  /** Why no world could be joined, when the phase is "refused" or a token has left it "locked". */
  refusal: string;
  /** What this page may do; null until the daemon has said. */
  you: Grant | null;
  worlds: readonly WorldSummary[];
}

/** What it takes of the session. */
interface Applicant {
  client: Client;
  get(): Standing & { world: World | null };
  set(change: Partial<Standing>): void;
  listWorlds(): Promise<readonly WorldSummary[]>;
}

/** Gets a page in: shows its token, and picks the world to join. */
export class Admission {
  /** Those that HTTP requests need. */
  headers: HeadersInit = {};
  private readonly keyring: Keyring;
  /** Whether the last join was through a relay, whose worlds come and go. */
  private isRelayed = false;

  /** With no name, it offers a choice; but a daemon's only world is joined, unless `staysOut`. */
  constructor(
    private readonly session: Applicant,
    private readonly wanted: string | null,
    private readonly staysOut: boolean,
  ) {
    this.keyring = new Keyring(wanted);
  }

  /** For each new socket. */
  async enter(): Promise<void> {
    const headers = await this.showToken();
    if (!headers) {
      return;
    }
    this.headers = headers;
    const worlds = await this.session.listWorlds();
    const isUndecided = this.wanted === null && this.session.get().world === null;
    if (isUndecided && (this.staysOut || this.session.get().isChoosing || worlds.length !== 1)) {
      this.session.set({ phase: "refused", isChoosing: true });
      return;
    }
    try {
      await this.joinAny(worlds);
    } catch (error) {
      if (!(error instanceof Refused)) {
        throw error;
      }
      this.session.set({ phase: "refused", refusal: error.message });
    }
  }

  /** Tries a token, while the phase is "locked". */
  signIn(token: string): void {
    this.keyring.token = token;
    this.session.set({ phase: "connecting", refusal: "" });
    this.session.client.open();
  }

  signOut(): void {
    this.keyring.clear();
    this.lock("");
  }

  private lock(refusal: string): void {
    this.session.client.close();
    this.session.set({ phase: "locked", refusal, you: null, isChoosing: false });
  }

  /** Resolves with the headers that HTTP requests need, or with null if a token is lacking. */
  private async showToken(): Promise<HeadersInit | null> {
    const { token } = this.keyring;
    try {
      const { you } = await this.session.client.link.request("sign_in", { token });
      this.session.set({ you });
      if (you.token_id !== 0) {
        this.keyring.keep(you);
      }
      // Behind a relay, one daemon may need no token while another does.
      return token === undefined ? {} : { authorization: `Bearer ${token}` };
    } catch (error) {
      if (!(error instanceof Refused && error.code === "unauthorized")) {
        throw error;
      }
    }
    if (token === undefined || (await this.isDisowned(token))) {
      this.keyring.drop();
      this.lock(token === undefined ? "" : "That token is unknown, or has been revoked.");
    } else if (this.session.get().world) {
      throw new Disconnected("The world's daemon is away.", "owner");
    } else {
      this.keyring.demote();
      this.lock("No daemon that is running knows that token. Try again when its own is back.");
    }
    return null;
  }

  /** A relay asks only the daemons that answer, so the world's own has the last word on a token. */
  private async isDisowned(token: string): Promise<boolean> {
    const world = this.session.get().world?.scene.name ?? this.wanted ?? NO_WORLD;
    try {
      await this.session.client.link.request("join", {
        world,
        token,
        stream: "none",
        scene: false,
      });
    } catch (error) {
      if (error instanceof Refused) {
        return error.code !== "not_found";
      }
      throw error;
    }
    throw new Disconnected("The world's daemon has only just come back.", "owner");
  }

  /** A mistyped address is refused, but a daemon that came back with other worlds is followed. */
  private async joinAny(worlds: readonly WorldSummary[]): Promise<void> {
    const { world, you } = this.session.get();
    const previous = world?.scene.name;
    const names = worlds.map(({ name }) => name);
    const listed = [this.wanted, previous].find((name) => name && names.includes(name));
    // A relay may not list a world whose owner is away, so that one is asked for all the same.
    const name = listed ?? previous ?? this.wanted ?? names[0];
    try {
      await this.join(name);
    } catch (error) {
      if (names.includes(name) || !(error instanceof Refused)) {
        throw error;
      }
      if (previous !== undefined && this.isRelayed) {
        throw new Disconnected(error.message, "owner");
      }
      if (previous === undefined || names.length === 0) {
        const lack =
          names.length > 0 && you?.world ? "Your token is not for a" : "This daemon has no";
        throw new Refused("not_found", `${lack} world called “${name}”.`);
      }
      await this.join(names[0]);
    }
  }

  private async join(world: string): Promise<void> {
    const { relayed } = await this.session.client.join({ world, ...recallPerson() });
    this.isRelayed = relayed === true;
  }
}
