// Proposes the shots of an arc, from a recording of it.
import { type Camera, type Take, titleOf } from "walkon-client";
import { cueAt } from "../editing/cues";
import type { Format } from "../shots/cameras";
import { beatSpans, glimpsesOf } from "./glimpses";
import { type Choice, styleCost } from "./grammar";
import { LENGTH } from "./parting";
import { halvesOf, type Passage, passagesOf } from "./passages";
import { Rushes } from "./rushes";
import { type Purpose, type Setup, setupsFor } from "./setups";
import { judge, type Verdict } from "./sightlines";
import { stillsOf } from "./stills";

const USUAL_SHOT_SECONDS = 5.5;
/** A long arc gets longer shots, so that its list stays one that somebody can go through. */
const USUAL_MOST_SHOTS = 60;
/** A shot that costs more is tried as two, which must be this much better. */
const GOOD_ENOUGH = 9;
const EXTRA_CUT = 1.5;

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

interface Judged extends Choice, Verdict {}

/** Work that yields now and then, so that its caller can breathe, or give up. */
type Work<Result> = Generator<void, Result>;

/** Yields the share of the work that is done. */
export function* propose(take: Take, format: Format): Generator<number, ProposedShot[]> {
  const rushes = new Rushes(take);
  const ticks = take.last - take.first;
  const usualSeconds = Math.max(
    USUAL_SHOT_SECONDS,
    (ticks * rushes.world.tickSeconds) / USUAL_MOST_SHOTS,
  );
  const unit = new Unit(rushes, format, usualSeconds);
  const spans = beatSpans(rushes);
  const judged: Judged[] = [];
  for (const span of spans) {
    const passages = passagesOf(glimpsesOf(rushes, span), usualSeconds);
    for (const passage of passages) {
      const isLast = span === spans.at(-1) && passage === passages.at(-1);
      const work = unit.cover(passage, judged, isLast);
      let step = work.next();
      for (; !step.done; step = work.next()) {
        yield (passage.glimpses[0].tick - take.first) / ticks;
      }
      judged.push(...step.value);
    }
  }
  return judged.map((each) => shotOf(rushes, each));
}

/** Finds the cameras for one passage after another. */
class Unit {
  constructor(
    private readonly rushes: Rushes,
    private readonly format: Format,
    private readonly usualSeconds: number,
  ) {}

  /** With one shot, or with two where no one camera stays good for long enough. */
  *cover(passage: Passage, earlier: readonly Judged[], isLast: boolean): Work<Judged[]> {
    const whole = yield* this.choose(passage, earlier, isLast);
    const [one, other] =
      whole.cost > GOOD_ENOUGH ? halvesOf(passage, this.usualSeconds * LENGTH.least) : [];
    if (!one) {
      return [whole];
    }
    const first = yield* this.choose(one, earlier, false);
    const second = yield* this.choose(other, [...earlier, first], isLast);
    return (first.cost + second.cost) / 2 + EXTRA_CUT < whole.cost ? [first, second] : [whole];
  }

  /** Style is cheap to judge and sight is dear, so the most stylish go first and bound the rest. */
  private *choose(passage: Passage, earlier: readonly Judged[], isLast: boolean): Work<Judged> {
    const purpose: Purpose = earlier.length === 0 ? "opening" : isLast ? "closing" : "telling";
    const stills = stillsOf(this.rushes, passage);
    yield;
    const choices = setupsFor(stills, purpose, this.format)
      .map((setup) => ({ passage, stills, setup }))
      .map((choice) => ({ choice, style: styleCost(choice, earlier) }))
      .sort((a, b) => a.style - b.style);
    let best: Judged | undefined;
    for (const { choice, style } of choices) {
      const room = (best?.cost ?? Infinity) - style;
      const verdict = room > 0 ? judge(choice.setup.camera, stills, room) : undefined;
      best = verdict ? { ...choice, ...verdict, cost: style + verdict.cost } : best;
      yield;
    }
    // People too far apart for one picture leave it to the lead, who can always be tracked.
    const fewer = { ...passage, actors: passage.actors.slice(0, -1) };
    return best ?? (yield* this.choose(fewer, earlier, isLast));
  }
}

function shotOf(
  { take, world: { scene } }: Rushes,
  { passage, setup, clear }: Judged,
): ProposedShot {
  const { tick } = passage.glimpses[0];
  const subjects = passage.actors.map((actor) => scene.objects[actor]);
  return {
    ...setup,
    tick,
    beat: cueAt(take.marks, tick, scene.tick_ms).beat,
    clear,
    subjects: subjects.map((object) => ({ name: object.name, title: titleOf(object) })),
  };
}
