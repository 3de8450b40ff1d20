// Each revision takes an arc and returns another, which `changesToArc` turns into an edit.
import { type Change, create, set } from "../../editing/changes";
import {
  type ArcEntry,
  amended,
  entriesOf,
  listOf,
  type StepEntry,
  table,
  tersely,
} from "../../editing/format";
import { isRecord, isSame, type Path, valueAt } from "../../editing/json";
import { beatOf, beatsOf, stepsOf, TIE_KINDS, type Tie } from "./order";

/** Only the keys that differ, so that colleagues' changes to the others stand. */
export function changesToArc(path: Path, before: unknown, after: unknown): Change[] {
  if (isSame(before ?? undefined, after ?? undefined)) {
    return [];
  }
  const isStep = path.length === 4 && path[2] === "steps";
  if (isStep && before === undefined) {
    return [create(path, JSON.parse(JSON.stringify(after)))];
  }
  if (!isRecord(after) || !isRecord(before ?? {})) {
    return [set(path, after)];
  }
  const keys = new Set([...Object.keys(before ?? {}), ...Object.keys(after)]);
  return [...keys].flatMap((key) =>
    changesToArc([...path, key], valueAt(before, [key]), valueAt(after, [key])),
  );
}

export function withStep(arc: ArcEntry, name: string, keys: Partial<StepEntry>): ArcEntry {
  const step = { ...stepsOf(arc).get(name), ...keys } as StepEntry;
  return { ...arc, steps: { ...arc.steps, [name]: step } };
}

export function withBeat(arc: ArcEntry, names: Iterable<string>, beat: number | null): ArcEntry {
  return [...names].reduce((next, name) => withStep(next, name, { beat: beat ?? undefined }), arc);
}

export function withPart(
  arc: ArcEntry,
  name: string,
  role: string,
  part: readonly string[],
): ArcEntry {
  const cast = amended(stepsOf(arc).get(name)?.cast, role, tersely(part));
  return withStep(arc, name, { cast });
}

export function withoutObject(arc: ArcEntry, object: string): ArcEntry {
  const parts = entriesOf(arc.steps).flatMap(([name, { cast }]) =>
    entriesOf(cast).map(([role, part]) => ({ name, role, part: listOf(part) })),
  );
  return parts
    .filter(({ part }) => part.includes(object))
    .reduce(
      (next, { name, role, part }) =>
        withPart(
          next,
          name,
          role,
          part.filter((each) => each !== object),
        ),
      arc,
    );
}

export function withTitle(arc: ArcEntry, beat: number, title: string | undefined): ArcEntry {
  return { ...arc, beats: amended(arc.beats, String(beat), title) };
}

export function withTie(arc: ArcEntry, { step, kind, other }: Tie, isTied: boolean): ArcEntry {
  const rest = listOf(stepsOf(arc).get(step)?.[kind]).filter((name) => name !== other);
  return withStep(arc, step, { [kind]: tersely(isTied ? [...rest, other] : rest) });
}

export function withoutSteps(arc: ArcEntry, names: readonly string[]): ArcEntry {
  return names.reduce(withoutStep, arc);
}

/** What came after it now comes after what it did. */
function withoutStep(arc: ArcEntry, gone: string): ArcEntry {
  const steps = stepsOf(arc);
  const untie = (step: StepEntry): StepEntry => {
    const ties = TIE_KINDS.filter((kind) => listOf(step[kind]).includes(gone)).map((kind) => {
      const heirs = kind === "after" ? listOf(steps.get(gone)?.after) : [];
      const others = listOf(step[kind]).flatMap((name) => (name === gone ? heirs : name));
      return [kind, tersely([...new Set(others)])];
    });
    return { ...step, ...Object.fromEntries(ties) };
  };
  const kept = [...steps].filter(([name]) => name !== gone);
  return { ...arc, steps: Object.fromEntries(kept.map(([name, step]) => [name, untie(step)])) };
}

export function stepsIn(arc: ArcEntry, beat: number | null): string[] {
  return entriesOf(arc.steps).flatMap(([name, step]) => (beatOf(step) === beat ? name : []));
}

/** A beat that becomes undefined loses its title. */
function renumbered(arc: ArcEntry, renumber: (beat: number) => number | undefined): ArcEntry {
  const titles = entriesOf(arc.beats).map(([key, title]): [string, string | undefined] => {
    const beat = renumber(Number(key));
    return [String(beat), beat === undefined ? undefined : title];
  });
  const steps = entriesOf(arc.steps).map(([name, step]) => {
    const beat = beatOf(step);
    return [name, beat === null ? step : { ...step, beat: renumber(beat) }];
  });
  return { ...arc, beats: table(titles), steps: Object.fromEntries(steps) };
}

/** Frees a number for a new beat. */
export function withRoomAt(arc: ArcEntry, beat: number): ArcEntry {
  const isTaken = beatsOf(arc).includes(beat);
  return isTaken ? renumbered(arc, (each) => (each < beat ? each : each + 1)) : arc;
}

export function withoutBeat(arc: ArcEntry, beat: number): ArcEntry {
  return renumbered(withoutSteps(arc, stepsIn(arc, beat)), (each) =>
    each === beat ? undefined : each < beat ? each : each - 1,
  );
}

export function withBeatsSwapped(arc: ArcEntry, one: number, other: number): ArcEntry {
  return renumbered(arc, (each) => (each === one ? other : each === other ? one : each));
}
