import type { ArcRun } from "walkon-client";
import { type ArcEntry, listOf } from "../../editing/format";
import { type Casting, everyoneIn } from "./casting";
import { isEndless } from "./endless";
import { needInWords } from "./needs";
import { type Steps, stepsOf } from "./order";
import { asPlayed, type Verdict, withAdded, withOpenRolesCast } from "./proposal";
import { retold } from "./words";

const TINTS = 8;
const ENDLESS = "It never ends by itself. Choose a step that it ends with.";

/** All that the diagram shows. */
export interface Script {
  casting: Casting;
  /** The arc, with the planner's proposal or its live steps in it. */
  arc: ArcEntry;
  steps: Steps;
  /** As the author wrote them. */
  own: Steps;
  verdict: Verdict | null;
  isProposal: boolean;
  run: ArcRun | undefined;
  /** Everyone who has a part: the author's first, in order of appearance. */
  cast: readonly string[];
}

export function scriptOf(
  written: ArcEntry,
  casting: Casting,
  verdict: Verdict | null,
  rejected: readonly string[] | null,
  run: ArcRun | undefined,
): Script {
  let arc = run ? asPlayed(written, run, casting) : written;
  if (rejected && verdict?.arc) {
    const isWanted = (name: string): boolean => !rejected.includes(name);
    arc = withAdded(withOpenRolesCast(written, verdict.arc, casting), verdict, isWanted);
  }
  const steps = stepsOf(arc);
  const own = stepsOf(written);
  const [first, all] = [own, steps].map((each) => [...each.values()].flatMap(everyoneIn));
  const cast = [...new Set([...first, ...all.sort()])];
  return { casting, arc, steps, own, verdict, isProposal: rejected !== null, run, cast };
}

/** What would hold the story up at a step, or with null at the goal. */
export function flawsAt(script: Script, step: string | null): string[] {
  const entry = step === null ? undefined : script.own.get(step);
  const isOpenEnded = entry !== undefined && listOf(entry.ends_with).length === 0;
  const neverEnds = isOpenEnded && isEndless(script.casting.catalogue.event(entry.event)?.do);
  return [...falsehoodsAt(script, step), ...(neverEnds ? [ENDLESS] : [])];
}

/** The steps that have flaws, and then null if the goal has. */
export function flawedIn(script: Script): (string | null)[] {
  return [...script.own.keys(), null].filter((step) => flawsAt(script, step).length > 0);
}

/** The conditions that will be false, unless the planner's steps are shown. */
function falsehoodsAt({ verdict, steps, run, isProposal }: Script, step: string | null): string[] {
  const isMended = run !== undefined || (isProposal && verdict?.answer === "plan");
  const flaws = isMended ? [] : (verdict?.flaws ?? []).filter((flaw) => flaw.step === step);
  return flaws.map(({ why }) => needInWords(why) ?? retold(steps, why));
}

/** Each actor has one of a few colours; things and crowds have none. */
export function tintOf({ casting, cast }: Script, object: string): number | undefined {
  const actors = cast.filter((name) => casting.world.actorNamed(name) !== undefined);
  return actors.includes(object) ? actors.indexOf(object) % TINTS : undefined;
}
