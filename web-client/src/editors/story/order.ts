// What waits for what in an arc.
import { type ArcEntry, entriesOf, listOf, namesOf, type StepEntry } from "../../editing/format";

export type Steps = ReadonlyMap<string, StepEntry>;

/** The keys of a step that name other steps. */
export const TIE_KINDS = ["after", "ends_with"] as const;

export type TieKind = (typeof TIE_KINDS)[number];

/** The step starts after the other, or ends with it. */
export interface Tie {
  step: string;
  kind: TieKind;
  other: string;
}

export function stepsOf(arc: ArcEntry): Steps {
  return new Map(entriesOf(arc.steps));
}

export function beatOf(step: StepEntry | undefined): number | null {
  return step?.beat ?? null;
}

/** Those that have a step or a title, in order. */
export function beatsOf(arc: ArcEntry): number[] {
  const used = entriesOf(arc.steps).flatMap(([, step]) => beatOf(step) ?? []);
  return [...new Set([...used, ...namesOf(arc.beats).map(Number)])].sort((a, b) => a - b);
}

export function nextBeatOf(arc: ArcEntry): number {
  return (beatsOf(arc).at(-1) ?? 0) + 1;
}

export function tiesOf(steps: Steps): Tie[] {
  return [...steps].flatMap(([step, entry]) =>
    TIE_KINDS.flatMap((kind) =>
      [...new Set(listOf(entry[kind]))]
        .filter((other) => steps.has(other))
        .map((other) => ({ step, kind, other })),
    ),
  );
}

/** The steps, and all that they lead to. */
export function closure(
  first: Iterable<string>,
  next: (name: string) => Iterable<string>,
): Set<string> {
  const found = new Set(first);
  for (const name of found) {
    for (const other of next(name)) {
      found.add(other);
    }
  }
  return found;
}

export function tiedTo(step: StepEntry | undefined): string[] {
  return TIE_KINDS.flatMap((kind) => listOf(step?.[kind]));
}

/** The step and all that it cannot end without, through ties and through beats. */
export function awaitedBy(steps: Steps, name: string): Set<string> {
  let highest = 0;
  return closure([name], (each) => {
    const beat = beatOf(steps.get(each)) ?? 0;
    const lower = beat > highest ? [...steps].filter(([, step]) => (step.beat ?? beat) < beat) : [];
    highest = Math.max(highest, beat);
    return [...tiedTo(steps.get(each)), ...lower.map(([other]) => other)];
  });
}

/** A tie that lies on a cycle, if any does. */
export function knotIn(steps: Steps): Tie | undefined {
  // Beats alone form no cycle, and neither does a tie to an earlier beat.
  const isBackward = ({ step, other }: Tie): boolean =>
    (steps.get(other)?.beat ?? Infinity) < (steps.get(step)?.beat ?? -Infinity);
  return tiesOf(steps).find((tie) => !isBackward(tie) && awaitedBy(steps, tie.other).has(tie.step));
}

/** Whether the ties have one of the two over before the other starts. */
export function areInTurn(steps: Steps, one: string, other: string): boolean {
  const isOverBefore = (first: string, second: string): boolean => {
    const over = closure(listOf(steps.get(second)?.after), (name) =>
      listOf(steps.get(name)?.after),
    );
    const enders = closure([first], (name) => listOf(steps.get(name)?.ends_with));
    return [...enders].some((name) => over.has(name));
  };
  return isOverBefore(one, other) || isOverBefore(other, one);
}
