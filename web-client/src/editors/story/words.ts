// Puts steps, and what is wrong with them, into words.
import { inWords } from "../../common/words";
import type { StepEntry } from "../../editing/format";
import { entriesOf } from "../../editing/format";
import { sentence } from "../../editing/wording";
import { beatOf, type Steps, type Tie } from "./order";

/** A condition, which may hold quotes of its own, or else the quoted name of a step. */
const CONDITION_OR_STEP = /`[^`]*`|(?:step )?'([^']+)'/g;

export function labelOf(steps: Steps, name: string): string {
  return steps.get(name)?.title || inWords(name);
}

export function cited(steps: Steps, name: string): string {
  return `“${labelOf(steps, name)}”`;
}

/** The daemon's words as a sentence, with steps called what the diagram calls them. */
export function retold(steps: Steps, text: string): string {
  return sentence(
    text.replace(CONDITION_OR_STEP, (whole, name) =>
      steps.has(name) ? cited(steps, name) : whole,
    ),
  );
}

export function tieInWords(steps: Steps, { step, kind, other }: Tie): string {
  const verb = kind === "after" ? "starts after" : "ends with";
  return `${cited(steps, step)} ${verb} ${cited(steps, other)}`;
}

export function knotInWords(steps: Steps, { step, kind, other }: Tie): string {
  if (step === other) {
    return "A step cannot wait for itself.";
  }
  const [own, its] = [step, other].map((name) => beatOf(steps.get(name)));
  const isLater = own !== null && its !== null && its > own;
  const verb = kind === "after" ? "start after" : "end with";
  const cause = isLater ? "which would be in a later beat" : "which waits for it in turn";
  return `${cited(steps, step)} cannot ${verb} ${cited(steps, other)}, ${cause}.`;
}

/** As the planner would: `go_to`, and then `go_to_2`. */
export function stepNameFor(stem: string, steps: Steps): string {
  const root = inWords(stem.slice(stem.lastIndexOf(".") + 1))
    .toLowerCase()
    .replace(/ \d+$/, "")
    .replaceAll(" ", "_");
  let name = root;
  for (let number = 2; steps.has(name); number++) {
    name = `${root}_${number}`;
  }
  return name;
}

export function argumentsInWords(step: StepEntry, isText: (name: string) => boolean): string[] {
  return entriesOf(step.with).map(([name, value]) =>
    isText(name) ? `“${value}”` : `${name} ${[value].flat().join(", ")}`,
  );
}
