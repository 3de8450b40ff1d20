// What a take's marks say of a stretch of it.
import type { CommandMark, Mark, StepMark } from "walkon-client";
import type { Range } from "../reel/range";

export function overlaps({ from, to }: Pick<Mark, "from" | "to">, span: Range): boolean {
  return from < span.to && (to === null || to > span.from);
}

/** The steps and commands that are under way in some part of a span. */
export function deedsIn(marks: readonly Mark[], span: Range): (StepMark | CommandMark)[] {
  return marks
    .filter((mark) => mark.kind === "step" || mark.kind === "command")
    .filter((mark) => overlaps(mark, span));
}

/** The names in their roles, things among them. */
export function castIn(marks: readonly Mark[], span: Range): Set<string> {
  return new Set(deedsIn(marks, span).flatMap(({ cast }) => Object.values(cast)));
}
