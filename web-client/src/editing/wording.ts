import { type Fault, Refused } from "walkon-client";
import { pathOf } from "./json";

const FAULTS_TOLD = 3;

/** Why an edit was not made. */
export interface Refusal {
  /** In plain words, with code between backticks. */
  message: string;
  /** The daemon's, if it was the daemon that refused. */
  code?: string;
  faults: readonly Fault[];
  /** Set this on showing it in place, or it becomes a notice. */
  isShown: boolean;
}

/** "/arcs/theft/steps/lift/cast/mark" is "Arc theft › lift › cast › mark". */
export function placeInWords(pointer: string): string {
  const path = pathOf(pointer);
  const [section = "The world", name, ...rest] = path[1] === "obstacles" ? path.slice(1) : path;
  const kind = section.charAt(0).toUpperCase() + section.slice(1);
  const head = name === undefined ? kind : `${kind.replace(/s$/, "")} ${name}`;
  const steps = rest.filter((step) => step !== "steps" && !/^\d+$/.test(step));
  return [head, ...steps].join(" › ");
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
}

export function refusalFor(error: Error): Refusal {
  const { code, faults = [] } = error instanceof Refused ? error : ({} as Partial<Refused>);
  return { message: explain(error, faults), code, faults, isShown: false };
}

function explain(error: Error, faults: readonly Fault[]): string {
  if (error instanceof RangeError) {
    return `That change was not made: ${error.message}.`;
  }
  if (faults[0]?.pointer.startsWith("/patch/")) {
    return "That change was not made, because somebody has just changed the same thing.";
  }
  if (!(error instanceof Refused && error.code === "invalid") || faults.length === 0) {
    return sentence(error.message);
  }
  const told = faults
    .slice(0, FAULTS_TOLD)
    .map(
      ({ pointer, message, line }) =>
        `${line ? `Line ${line}` : placeInWords(pointer)}: ${sentence(message)}`,
    );
  const rest = faults.length - told.length;
  return [
    "That was not done, as it would leave the world with a fault.",
    ...told,
    ...(rest > 0 ? [`And ${rest} more.`] : []),
  ].join("\n");
}

export function withArticle(type: string): string {
  const noun = type.replaceAll("_", " ");
  return type === "any" ? "anything" : `${/^[aeiou]/i.test(noun) ? "an" : "a"} ${noun}`;
}
