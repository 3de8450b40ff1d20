import type { Grant } from "walkon-client";
import { keep, recall, type Shelf } from "../common/shelf";
import { hasRole } from "./roles";

type Key = Pick<Grant, "role" | "world"> & { token: string };

/** The token in a share link, or in its fragment. */
export function tokenIn(link: string): string | null {
  return new URLSearchParams(link.split("#")[1]).get("token");
}

/**
 * The tokens that this browser has been given. A tab keeps to the one that it was opened with, and
 * a new tab takes the strongest, so an author who tries their own link for viewers loses nothing.
 */
export class Keyring {
  token: string | undefined;

  constructor(world: string | null) {
    const fits = (key: Key): boolean => world === null || (key.world ?? world) === world;
    const keys = [...read("sessionStorage"), ...read("localStorage")];
    this.token = tokenIn(location.hash) ?? (keys.find(fits) ?? keys[0])?.token;
    if (tokenIn(location.hash) !== null) {
      history.replaceState(null, "", location.pathname + location.search);
    }
    // A link that differs only in its fragment does not load the page again.
    addEventListener("hashchange", () => tokenIn(location.hash) !== null && location.reload());
  }

  /** Keeps the token in use, now that the daemon has said what it allows. */
  keep({ role, world }: Grant): void {
    if (this.token === undefined) {
      return;
    }
    const key = { token: this.token, role, world };
    const others = this.others();
    const weaker = others.filter((other) => hasRole(key, other.role));
    write("sessionStorage", [key]);
    write("localStorage", [...others.filter((other) => !weaker.includes(other)), key, ...weaker]);
  }

  /** Lets a new tab try the other tokens first, since the one in use may have been revoked. */
  demote(): void {
    const doubted = read("localStorage").filter(({ token }) => token === this.token);
    write("localStorage", [...this.others(), ...doubted]);
  }

  /** Forgets the token in use. */
  drop(): void {
    write("sessionStorage", []);
    write("localStorage", this.others());
    this.token = undefined;
  }

  clear(): void {
    write("localStorage", []);
    this.drop();
  }

  private others(): Key[] {
    return read("localStorage").filter(({ token }) => token !== this.token);
  }
}

function read(shelf: Shelf): Key[] {
  return recall(shelf, "tokens", []);
}

/** Where the browser denies storage, a token lasts as long as the page. */
function write(shelf: Shelf, keys: Key[]): void {
  keep(shelf, "tokens", keys);
}
