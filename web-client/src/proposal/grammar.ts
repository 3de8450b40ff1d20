// Film sense, as a cost: which size suits what happens, and what cuts well with the shots before.
import { MathUtils } from "three";
import { bearing, distance, type Point, turnBetween } from "../common/geometry";
import { shotFrom } from "../shots/shot";
import { meanOf, WALKING_SPEED } from "./glimpses";
import type { Passage } from "./passages";
import type { Mount, Setup, Size } from "./setups";
import { poseIn } from "./sightlines";
import type { Still, Stills } from "./stills";

type Action = "talk" | "business" | "waiting" | "walk" | "run" | "performance";

const SIZE_COSTS: Readonly<Record<Action, Record<Size, number>>> = {
  talk: { close: 0, medium: 0, full: 2, wide: 5 },
  business: { close: 3, medium: 0, full: 0.6, wide: 3.5 },
  waiting: { close: 0.8, medium: 0, full: 0.6, wide: 2 },
  walk: { close: 4, medium: 0.8, full: 0, wide: 1.5 },
  run: { close: 8, medium: 4, full: 0, wide: 0.6 },
  performance: { close: 4, medium: 2.5, full: 0.5, wide: 0 },
};
const MOUNT_COSTS: Readonly<Record<Mount, number>> = { fixed: 0, crane: 0, pan: 0.3, track: 0.5 };
const COST = {
  sameSize: 1.5,
  sameSizeButOne: 0.5,
  sameMove: 0.6,
  /** For a cut to the same people from much the same side, which looks like a stumble. */
  jumpCut: 5,
  crossingTheLine: 5,
  /** For coming to a new place in anything but a wide shot. */
  lost: 1.5,
  /** Per metre that the subjects go, for a camera that does not turn with them. */
  leftBehind: 0.6,
  /** Per doubling of the picture's height beyond a wide shot's, in which people get lost. */
  remote: 2,
  /** The same beyond a full shot's, per person to a square metre, since a crowd hides them sooner. */
  swamped: 5,
};
/** The nearer the shot, the more it matters which way people face. */
const COMPOSITION: Readonly<Record<Size, number>> = { close: 2, medium: 1.7, full: 1.4, wide: 1.2 };
const METRES = { full: 2.8, wide: 6 };
const LEAST_TURN = MathUtils.degToRad(29);
const SPEED = { walk: WALKING_SPEED, run: 2.2 };
const NEW_PLACE_METRES = 25;
/** Within this sine of the line, a camera is on neither side, and may be followed by either. */
const ON_THE_LINE = 0.2;

export interface Choice {
  passage: Passage;
  stills: Stills;
  setup: Setup;
}

export function styleCost(choice: Choice, earlier: readonly Choice[]): number {
  const { setup, stills } = choice;
  const beyond = (metres: number): number => Math.max(Math.log2(setup.metres / metres), 0);
  const composition = stills.scouts.reduce((sum, { still, scout }) => {
    const { eye, focus } = poseIn(setup.camera, still);
    return sum + scout.compositionCost(shotFrom(eye, focus)) / stills.scouts.length;
  }, 0);
  return (
    composition * COMPOSITION[setup.size] +
    SIZE_COSTS[actionOf(choice.passage)][setup.size] +
    MOUNT_COSTS[setup.mount] +
    (setup.mount === "fixed" ? stills.travel * COST.leftBehind : 0) +
    beyond(METRES.wide) * COST.remote +
    beyond(METRES.full) * stills.density * COST.swamped +
    cuttingCost(choice, earlier)
  );
}

function actionOf({ glimpses, actors: [lead] }: Passage): Action {
  const speed = meanOf(glimpses, lead, (showing) => showing.speed);
  if (speed > SPEED.walk) {
    return speed > SPEED.run ? "run" : "walk";
  }
  if (meanOf(glimpses, lead, (showing) => showing.hasAudience) > 0.5) {
    return "performance";
  }
  if (meanOf(glimpses, lead, (showing) => showing.speaks) > 0.25) {
    return "talk";
  }
  return meanOf(glimpses, lead, (showing) => showing.gestures) > 0.2 ? "business" : "waiting";
}

function cuttingCost(choice: Choice, earlier: readonly Choice[]): number {
  const { setup, passage, stills } = choice;
  const previous = earlier.at(-1);
  if (!previous) {
    return 0;
  }
  const isOfSamePeople = passage.actors.some((actor) => previous.passage.actors.includes(actor));
  const turn = turnBetween(
    azimuthAt(previous, endOf(previous)),
    azimuthAt(choice, stills.stills[0]),
  );
  const isNewPlace = earlier.every(
    (each) => distance(endOf(each).anchor, stills.stills[0].anchor) > NEW_PLACE_METRES,
  );
  return (
    (setup.size === previous.setup.size ? COST.sameSize : 0) +
    (setup.size === earlier.at(-2)?.setup.size ? COST.sameSizeButOne : 0) +
    (setup.mount !== "fixed" && setup.mount === previous.setup.mount ? COST.sameMove : 0) +
    (isOfSamePeople && Math.abs(turn) < LEAST_TURN ? COST.jumpCut : 0) +
    (crossesTheLine(previous, choice) ? COST.crossingTheLine : 0) +
    (isNewPlace && setup.size !== "wide" ? COST.lost : 0)
  );
}

/** Two who play to each other keep their sides of the picture, and a walker keeps their way across it. */
function crossesTheLine(before: Choice, after: Choice): boolean {
  const [was, is] = [before.passage, after.passage];
  const isSameWay = was.actors[0] === is.actors[0] && was.partner === is.partner;
  const isReversed = was.actors[0] === is.partner && was.partner === is.actors[0];
  const sides = sideOf(before, -1) * sideOf(after, 0);
  return isReversed ? sides > 0 : isSameWay && sides < 0;
}

/** Left of the line is 1, right is -1, and on it, or with no line, 0. */
function sideOf(choice: Choice, end: 0 | -1): number {
  const { stills } = choice.stills;
  const still = stills.at(end) as Still;
  const neighbour = stills.at(end === 0 ? 1 : -3) ?? still;
  const lead = still.subjects[0].at;
  const path: Point[] = [lead, neighbour.subjects[0].at];
  const [from, to] = still.partner ? [lead, still.partner] : end === 0 ? path : path.toReversed();
  const isStanding = distance(from, to) <= SPEED.walk * Math.abs(neighbour.seconds - still.seconds);
  const sine = Math.sin(azimuthAt(choice, still) - bearing(from, to));
  return isStanding || Math.abs(sine) < ON_THE_LINE ? 0 : Math.sign(sine);
}

function azimuthAt({ setup }: Choice, still: Still): number {
  const { eye, focus } = poseIn(setup.camera, still);
  return bearing(focus, eye);
}

function endOf({ stills: { stills } }: Choice): Still {
  return stills[stills.length - 1];
}
