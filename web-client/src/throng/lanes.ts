import { TURN } from "../common/geometry";
import { Dice } from "../common/random";
import type { FloorPlan } from "../set/floorplan";

/** A lane is four numbers: where it starts, and how far east and north it goes. */
export const LANE_STRIDE = 4;
const LANES = 40;
const MAX_TRIES = 3 * LANES;
const DIRECTIONS_TRIED = 3;
const LONGEST_METRES = 14;

/** Short straight walks over open ground that start in one square. The longest follow the streets. */
export function layLanes(plan: FloorPlan, west: number, south: number, side: number): Float32Array {
  const dice = new Dice(`${west} ${south}`);
  const lanes: number[] = [];
  for (let tries = 0; tries < MAX_TRIES && lanes.length < LANES * LANE_STRIDE; tries++) {
    const x = west + dice.between(0, side);
    const y = south + dice.between(0, side);
    if (plan.isOpen(x, y)) {
      lanes.push(x, y, ...longestWalk(plan, dice, x, y));
    }
  }
  return Float32Array.from(lanes);
}

function longestWalk(plan: FloorPlan, dice: Dice, x: number, y: number): number[] {
  let best = [0, 0];
  let longest = 0;
  for (let tried = 0; tried < DIRECTIONS_TRIED && longest < LONGEST_METRES; tried++) {
    const radians = dice.between(0, TURN);
    const east = Math.cos(radians);
    const north = Math.sin(radians);
    let metres = 0;
    while (
      metres < LONGEST_METRES &&
      plan.isOpen(x + east * (metres + 1), y + north * (metres + 1))
    ) {
      metres++;
    }
    if (metres > longest) {
      longest = metres;
      best = [east * metres, north * metres];
    }
  }
  return best;
}
