// Proposes the shots of an arc, from a recording of it.
import { titleOf } from "../../connection/protocol";
import type { Take } from "../../connection/takes";
import type { Camera, Format } from "../cameras";
import { cueAt } from "../cues";
import { beatSpans, glimpsesOf } from "./glimpses";
import { type Choice, styleCost } from "./grammar";
import { type Passage, passagesOf } from "./passages";
import { type Purpose, type Setup, setupsFor } from "./setups";
import { judge } from "./sightlines";
import { stillsOf } from "./stills";
import { Viewing } from "./viewing";

const USUAL_SHOT_SECONDS = 5.5;
/** A long arc gets longer shots, so that its list stays one that somebody can go through. */
const USUAL_MOST_SHOTS = 60;

export interface ProposedShot extends Pick<Setup, "size" | "mount"> {
  /** The tick of its cut. */
  tick: number;
  beat: number | undefined;
  camera: Camera;
  /** Whom it frames, the lead first. */
  subjects: readonly { name: string; title: string }[];
  /** The share of its time for which all their faces are in the picture, and unblocked. */
  clear: number;
}

/** Yields the share of the work that is done, so that its caller can breathe, or give up. */
export function* propose(take: Take, format: Format): Generator<number, ProposedShot[]> {
  const viewing = new Viewing(take);
  const { tickSeconds, scene } = viewing.world;
  const ticks = take.last - take.first;
  const usualSeconds = Math.max(USUAL_SHOT_SECONDS, (ticks * tickSeconds) / USUAL_MOST_SHOTS);
  const spans = beatSpans(viewing);
  const choices: Choice[] = [];
  const shots: ProposedShot[] = [];
  for (const span of spans) {
    const passages = passagesOf(glimpsesOf(viewing, span), usualSeconds);
    for (const passage of passages) {
      const { tick } = passage.glimpses[0];
      yield (tick - take.first) / ticks;
      const isLast = span === spans.at(-1) && passage === passages.at(-1);
      const purpose = choices.length === 0 ? "opening" : isLast ? "closing" : "telling";
      const best = choose(viewing, passage, purpose, format, choices);
      const subjects = best.passage.actors.map((actor) => scene.objects[actor]);
      choices.push(best);
      shots.push({
        ...best.setup,
        tick,
        beat: cueAt(take.marks, tick, scene.tick_ms).beat,
        clear: best.clear,
        subjects: subjects.map((object) => ({ name: object.name, title: titleOf(object) })),
      });
    }
  }
  return shots;
}

/** Style is cheap to judge and sight is dear, so the most stylish go first and bound the rest. */
function choose(
  viewing: Viewing,
  passage: Passage,
  purpose: Purpose,
  format: Format,
  earlier: readonly Choice[],
): Choice & { clear: number } {
  const stills = stillsOf(viewing, passage);
  const choices = setupsFor(stills, purpose, format)
    .map((setup) => ({ passage, stills, setup }))
    .map((choice) => ({ choice, style: styleCost(choice, earlier) }))
    .sort((a, b) => a.style - b.style);
  let best = { choice: choices[0]?.choice, cost: Infinity, clear: 0 };
  for (const { choice, style } of choices) {
    if (style >= best.cost) {
      break;
    }
    const { cost, clear } = judge(choice.setup.camera, stills, best.cost - style);
    best = style + cost < best.cost ? { choice, cost: style + cost, clear } : best;
  }
  // People too far apart for one picture leave it to the lead, who can always be tracked.
  const isHopeless = best.cost === Infinity && passage.actors.length > 1;
  return isHopeless
    ? choose(viewing, { ...passage, actors: passage.actors.slice(0, -1) }, purpose, format, earlier)
    : { ...best.choice, clear: best.clear };
}
