import type { Presence } from "walkon-client";
import type { Point } from "../common/geometry";
import { Store } from "../common/store";
import { hasRole } from "../connection/roles";
import type { Session } from "../connection/session";
import { isRecord, isSame } from "../editing/json";
import { type Bench, TABS, type Tab } from "./bench";

const SEND_EVERY_MS = 60;
/** A presence may take 4 KiB in all. */
const MAX_SELECTION_BYTES = 3000;
/** Each is dark enough for white text. */
const COLORS = ["#2563c9", "#b4308c", "#0b7d68", "#7a48d1", "#b8490f", "#4f7a12", "#0f7490"];

export interface Colleague {
  player: number;
  name: string;
  selection: readonly string[];
  tab: Tab | null;
}

/** A place on a surface: "ground" in metres, or one that an editor names, in its own units. */
export interface Spot {
  on: string;
  at: Point;
}

export interface Cursor extends Spot, Pick<Colleague, "player" | "name"> {}

interface CompanyState {
  /** Keeps its identity while only their cursors move. */
  colleagues: readonly Colleague[];
  cursors: readonly Cursor[];
}

export function colorOf(player: number): string {
  return COLORS[player % COLORS.length];
}

/** The other authors in this world, and what this one tells them. */
export class Company extends Store<CompanyState> {
  private spot: Spot | null = null;
  private told: unknown = null;
  private timer: ReturnType<typeof setTimeout> | null = null;

  constructor(
    private readonly session: Session,
    private readonly bench: Bench,
  ) {
    super({ colleagues: [], cursors: [] });
    session.onPush((push) => push.push === "presence" && this.absorb(push.present));
    session.subscribe(() => this.tellSoon());
    bench.subscribe(() => this.tellSoon());
  }

  /** Where this author's pointer is, or null once it has left. */
  point(spot: Spot | null): void {
    this.spot = spot;
    if (this.get().colleagues.length > 0) {
      this.tellSoon();
    }
  }

  private tellSoon(): void {
    this.timer ??= setTimeout(() => {
      this.timer = null;
      this.tell();
    }, SEND_EVERY_MS);
  }

  private tell(): void {
    const { phase, you, playerNumber } = this.session.get();
    const { tab, selection } = this.bench.get();
    if (phase !== "live" || !hasRole(you, "author")) {
      this.told = null;
      this.absorb([]);
      return;
    }
    const news = { selection: fitting(selection), pointer: { tab, ...this.spot } };
    if (!isSame([playerNumber, news], this.told)) {
      this.told = [playerNumber, news];
      this.session.link.request("presence", news).catch(() => undefined);
    }
  }

  private absorb(present: readonly Presence[]): void {
    const others = present.filter(({ player }) => player !== this.session.get().playerNumber);
    const colleagues = others.map(({ player, name, selection, pointer }) => {
      const tab = TABS.find((each) => isRecord(pointer) && pointer.tab === each) ?? null;
      return { player, name, selection: selection ?? [], tab };
    });
    const cursors = others.flatMap(({ player, name, pointer }) =>
      isSpot(pointer) ? [{ player, name, on: pointer.on, at: pointer.at }] : [],
    );
    const before = this.get();
    this.set({
      colleagues: isSame(colleagues, before.colleagues) ? before.colleagues : colleagues,
      cursors: isSame(cursors, before.cursors) ? before.cursors : cursors,
    });
  }
}

/** Other clients may send any JSON. */
function isSpot(pointer: unknown): pointer is Spot {
  const { on, at } = isRecord(pointer) ? pointer : { on: null, at: null };
  return (
    typeof on === "string" && Array.isArray(at) && at.length === 2 && at.every(Number.isFinite)
  );
}

function fitting(selection: readonly string[]): readonly string[] {
  const bytes = new TextEncoder().encode(JSON.stringify(selection)).length;
  return bytes <= MAX_SELECTION_BYTES
    ? selection
    : fitting(selection.slice(Math.ceil(selection.length / 2)));
}
