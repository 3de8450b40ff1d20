import { createContext, useContext } from "react";
import { Store } from "../../common/store";
import type { Role } from "../../editing/catalogue";
import { recued } from "../../editing/cues";
import type { Outcome } from "../../editing/draft";
import type { ArcEntry, StepEntry } from "../../editing/format";
import { type Path, pathOf } from "../../editing/json";
import type { useTools } from "../../studio/context";
import { type Casting, partOf } from "./casting";
import {
  awaitedBy,
  beatOf,
  beatsOf,
  knotIn,
  nextBeatOf,
  type Steps,
  stepsOf,
  type Tie,
} from "./order";
import {
  changesToArc,
  withBeat,
  withoutBeat,
  withoutObject,
  withoutSteps,
  withPart,
  withRoomAt,
  withStep,
  withTie,
  withTitle,
} from "./revisions";
import { cited, knotInWords, stepNameFor } from "./words";

const NEW_BEAT_TITLE = "New beat";

/** What is being dragged. */
export interface Cargo {
  kind: "event" | "object" | "step";
  name: string;
}

/** A line at the foot of the diagram. */
export interface Remark {
  text: string;
  isRefusal?: boolean;
}

interface WriterState {
  cargo: Cargo | null;
  /** The step, and the object, under the pointer. */
  hovered: string | null;
  spotlit: string | null;
  remark: Remark | null;
  /** Objects that were brought in and have no part yet. The arc has nowhere to keep them. */
  standingBy: readonly string[];
  /** A dialog for this step's name is open. */
  renaming: string | null;
  /** The step, the beat or the goal that takes the keyboard once it is drawn; or the arc, for the form. */
  wantsFocus: Path | null;
}

/** All that an author can do to one arc. What would break it is refused with the reason. */
export class Writer extends Store<WriterState> {
  readonly path: Path;

  constructor(
    private readonly tools: ReturnType<typeof useTools>,
    readonly name: string,
    /** The latest, since the world changes under an open arc. */
    private readonly source: { current: Casting },
  ) {
    super({
      cargo: null,
      hovered: null,
      spotlit: null,
      remark: null,
      standingBy: [],
      renaming: null,
      wantsFocus: null,
    });
    this.path = ["arcs", name];
  }

  get casting(): Casting {
    return this.source.current;
  }

  get arc(): ArcEntry {
    return this.tools.draft.read<ArcEntry>(this.path) ?? {};
  }

  get steps(): Steps {
    return stepsOf(this.arc);
  }

  pathOf(step: string, ...rest: Path): Path {
    return [...this.path, "steps", step, ...rest];
  }

  beatPath(beat: number): Path {
    return [...this.path, "beats", String(beat)];
  }

  /** What is selected in this arc, as paths from it. */
  selection(): string[][] {
    const paths = this.tools.bench.get().selection.map(pathOf);
    const isOwn = ([section, arc]: string[]): boolean => section === "arcs" && arc === this.name;
    return paths.filter(isOwn).map((path) => path.slice(2));
  }

  selectedSteps(): string[] {
    const { steps } = this;
    return this.selection().flatMap(([key, name]) =>
      key === "steps" && steps.has(name) ? name : [],
    );
  }

  select(...steps: readonly string[]): void {
    this.tools.bench.select(
      ...(steps.length > 0 ? steps.map((name) => this.pathOf(name)) : [this.path]),
    );
  }

  selectTie({ step, kind, other }: Tie): void {
    this.tools.bench.select(this.pathOf(step, kind, other));
  }

  remark(text: string | undefined, isRefusal = false): void {
    if (text !== this.get().remark?.text) {
      this.set({ remark: text === undefined ? null : { text, isRefusal } });
    }
  }

  /** Makes the arc this one, unless it has a cycle. `placed` moves down if it then clashes. */
  revise(wanted: ArcEntry, placed?: string): Outcome {
    const [next, clash] = placed === undefined ? [wanted] : this.casting.makeWay(wanted, placed);
    const steps = stepsOf(next);
    const knot = knotIn(steps);
    if (knot) {
      return this.refuse(knotInWords(steps, knot));
    }
    const busy =
      clash &&
      `${this.casting.world.titleOf(clash.object)} is busy with ${cited(steps, clash.rival)}`;
    this.remark(
      busy &&
        placed &&
        `${busy}, so ${cited(steps, placed)} goes in beat ${steps.get(placed)?.beat}.`,
    );
    const { draft } = this.tools;
    const shots = recued(draft.read(["shots"]), this.name, this.arc, next);
    return draft.edit(...changesToArc(this.path, this.arc, next), ...shots);
  }

  /** By default it joins the beat of what is selected, or else begins a new one at the end. */
  add(event: string, beat = this.selectedBeat()): void {
    this.place(event, { beat: beat ?? undefined, event, with: this.casting.argumentsFor(event) });
  }

  duplicate(name: string): void {
    const step = this.steps.get(name);
    if (step) {
      this.place(name, step);
    }
  }

  remove(names: readonly string[]): void {
    void this.revise(withoutSteps(this.arc, names));
    this.select();
  }

  move(names: readonly string[], beat: number | null): Outcome {
    return this.revise(withBeat(this.arc, names, beat), names.length === 1 ? names[0] : undefined);
  }

  /** To the beat before or after its own. */
  nudge(name: string, direction: 1 | -1): void {
    const beats = [null, ...beatsOf(this.arc), nextBeatOf(this.arc)];
    const beat = beats[beats.indexOf(beatOf(this.steps.get(name))) + direction];
    if (beat !== undefined) {
      void this.move([name], beat);
    }
  }

  /** It keeps the parts and the arguments that the new event has a use for. */
  changeEvent(name: string, event: string): Outcome {
    const old = this.steps.get(name);
    return old
      ? this.revise(withStep(this.arc, name, this.casting.adapt(old, event)), name)
      : Promise.resolve(null);
  }

  /** In that role, or else in the first that suits. */
  cast(name: string, object: string, wanted?: string): Outcome {
    const step = this.steps.get(name);
    const role = step ? this.casting.roleFor(step, object, wanted) : "That step has been deleted.";
    if (!step || typeof role === "string") {
      return this.refuse(String(role));
    }
    const part = role.group ? [...partOf(step, role.name), object] : [object];
    return this.revise(withPart(this.arc, name, role.name, part), name);
  }

  uncast(name: string, role: string, object?: string): Outcome {
    const part = partOf(this.steps.get(name) ?? {}, role);
    const rest = part.filter((each) => object !== undefined && each !== object);
    return this.revise(withPart(this.arc, name, role, rest));
  }

  async pick(name: string, role: Role): Promise<void> {
    const whyNot = (object: string): string | undefined => {
      const step = this.steps.get(name);
      return step && this.casting.whyNot(step, role, object);
    };
    const prompt = `Click “${role.name}” for ${cited(this.steps, name)}`;
    const object = await this.tools.bench.pickObject(prompt, whyNot);
    if (object !== null) {
      void this.cast(name, object, role.name);
    }
  }

  bringIn(object: string): void {
    this.set({ standingBy: [...new Set([...this.get().standingBy, object])] });
  }

  /** Takes an object out of all of its parts. */
  dismiss(object: string): void {
    this.set({
      standingBy: this.get().standingBy.filter((each) => each !== object),
      spotlit: null,
    });
    void this.revise(withoutObject(this.arc, object));
    this.select();
  }

  whyNotTie(tie: Tie): string | undefined {
    const { steps } = this;
    return awaitedBy(steps, tie.other).has(tie.step) ? knotInWords(steps, tie) : undefined;
  }

  tie(tie: Tie): Outcome {
    const why = this.whyNotTie(tie);
    return why ? this.refuse(why) : this.revise(withTie(this.arc, tie, true));
  }

  untie(tie: Tie): void {
    void this.revise(withTie(this.arc, tie, false));
    this.select(tie.step);
  }

  /** Its title is what keeps a beat with no steps in the arc. */
  insertBeat(beat: number): void {
    void this.revise(withTitle(withRoomAt(this.arc, beat), beat, NEW_BEAT_TITLE));
    this.tools.bench.select(this.beatPath(beat));
    this.set({ wantsFocus: this.beatPath(beat) });
  }

  removeBeat(beat: number): void {
    void this.revise(withoutBeat(this.arc, beat));
    this.select();
  }

  private place(stem: string, step: StepEntry): void {
    const name = stepNameFor(stem, this.steps);
    const { arc } = this;
    const beat = beatOf(step);
    const isUntitled = beat !== null && arc.beats?.[beat] === NEW_BEAT_TITLE;
    void this.revise(
      withStep(isUntitled ? withTitle(arc, beat, undefined) : arc, name, step),
      name,
    );
    this.select(name);
  }

  private selectedBeat(): number | null {
    const [key, name] = this.selection().at(-1) ?? [];
    const beat = key === "steps" ? beatOf(this.steps.get(name)) : null;
    return key === "beats" ? Number(name) : (beat ?? nextBeatOf(this.arc));
  }

  private refuse(why: string): Outcome {
    this.remark(why, true);
    return Promise.resolve(null);
  }
}

export const WriterContext = createContext<Writer | null>(null);

export function useWriter(): Writer {
  return useContext(WriterContext) as Writer;
}
