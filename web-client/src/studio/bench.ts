import type { Revision } from "walkon-client";
import type { Point } from "../common/geometry";
import { groupBy } from "../common/lists";
import { Store } from "../common/store";
import type { Session } from "../connection/session";
import type { Draft } from "../editing/draft";
import { isWithin, type Path, pathOf, pointerOf } from "../editing/json";
import type { Aim, View } from "./view";

export const TABS = ["Stage", "Story", "Events", "Characters", "Source", "Shots"] as const;

export type Tab = (typeof TABS)[number];

const SECTIONS: Readonly<Partial<Record<Tab, readonly string[]>>> = {
  Stage: ["ground", "zones", "objects", "crowds", "clock", "title", "about", "seed"],
  Story: ["arcs"],
  Events: ["events", "trees", "conditions"],
  Shots: ["cameras", "shots"],
  Characters: ["types", "relations", "reactions", "episodes", "feelings", "palette"],
};

export interface BenchState {
  /** Null while the editors are folded away. */
  tab: Tab | null;
  /** Pointers into the world file. The last is the chief one. */
  selection: readonly string[];
  /** By the pointer of a section, the name that was last selected in it. */
  chosen: Readonly<Record<string, string>>;
}

/** Which editor an author has open, and what they have selected in it or in the 3D view. */
export class Bench extends Store<BenchState> {
  private latest: Revision | null = null;
  private selectedInView: string | null = null;

  constructor(
    private readonly session: Session,
    private readonly view: View,
    draft: Draft,
  ) {
    const wanted = new URLSearchParams(location.search).get("tab");
    super({ tab: TABS.find((tab) => tab === wanted) ?? null, selection: [], chosen: {} });
    view.subscribe(() => this.followView());
    draft.subscribe(() => this.followRename(draft.get().latest));
  }

  select(...paths: readonly Path[]): void {
    const chosen = { ...this.get().chosen };
    for (const path of paths) {
      path.forEach((step, depth) => {
        chosen[pointerOf(path.slice(0, depth))] = String(step);
      });
    }
    this.set({ selection: paths.map(pointerOf), chosen });
    const [section, name] = paths.at(-1) ?? [];
    const isObject = section === "objects" || section === "crowds";
    const isOnStage = isObject && this.session.get().world?.idOf(String(name)) !== undefined;
    this.selectedInView = isOnStage ? String(name) : null;
    if (this.selectedInView !== this.view.get().selected) {
      this.view.select(this.selectedInView);
    }
  }

  /** Selects it, in the editor that has it. */
  reveal(path: Path): void {
    const tab = TABS.find((each) => SECTIONS[each]?.includes(String(path[0]))) ?? "Source";
    this.select(path);
    this.set({ tab: path[2] === "affordances" ? "Events" : tab });
  }

  /** Borrows the 3D view's pointer for one click on the ground. Null if the author cancels. */
  pickPoint(prompt: string): Promise<Point | null> {
    return this.pick((tell) => ({ prompt, use: tell }));
  }

  /** Likewise for an actor or a thing. `whyNot` turns one down, and the prompt stays. */
  pickObject(
    prompt: string,
    whyNot?: (name: string) => string | undefined,
  ): Promise<string | null> {
    const objection = (name: string | null): string | undefined =>
      name === null ? "There is nobody and nothing there." : whyNot?.(name);
    return this.pick((tell) => ({ prompt, objection, use: (_, name) => tell(name) }));
  }

  private pick<Result>(
    aimFor: (tell: (result: Result | null) => void) => Aim,
  ): Promise<Result | null> {
    return new Promise((resolve) => {
      const aim = aimFor(resolve);
      this.view.set({ aim });
      const stop = this.view.subscribe(() => {
        if (this.view.get().aim !== aim) {
          stop();
          // A click drops the aim just before it uses it.
          queueMicrotask(() => resolve(null));
        }
      });
    });
  }

  private followView(): void {
    const { selected } = this.view.get();
    const { world } = this.session.get();
    if (selected === this.selectedInView) {
      return;
    }
    // The view lets go of a name that has left the scene, which may only have been renamed.
    const hasVanished = selected === null && world?.idOf(this.selectedInView) === undefined;
    const paths = this.get().selection.map(pathOf);
    if (hasVanished && world?.idOf(paths.at(-1)?.[1] ?? null) !== undefined) {
      this.select(...paths);
      return;
    }
    const object = world?.objectNamed(selected);
    this.select(...(object ? [[object.kind === "crowd" ? "crowds" : "objects", object.name]] : []));
  }

  /** A rename, or its undoing, is an entry removed and another added beside it. */
  private followRename(revision: Revision | null): void {
    if (revision === this.latest || !revision) {
      return;
    }
    this.latest = revision;
    const parentOf = (pointer: string): string => pointer.slice(0, pointer.lastIndexOf("/"));
    const additions = groupBy(
      revision.patch.filter(({ op }) => op === "add"),
      ({ path }) => parentOf(path),
    );
    let { selection, chosen } = this.get();
    for (const { path: from } of revision.patch.filter(({ op }) => op === "remove")) {
      const added = additions.get(parentOf(from)) ?? [];
      if (added.length === 1 && revision.kind !== "edit") {
        const [{ path: to }] = added;
        const moved = (at: string): string =>
          isWithin(at, from) ? to + at.slice(from.length) : at;
        selection = selection.map(moved);
        chosen = Object.fromEntries(
          Object.entries(chosen).map(([parent, name]) => [
            moved(parent),
            pathOf(moved(parent + pointerOf([name]))).at(-1) ?? name,
          ]),
        );
      }
    }
    this.set({ selection, chosen });
  }
}
