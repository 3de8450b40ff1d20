// Goes through a take once, as its shots see it, for what every export needs to know beforehand.
import { PerspectiveCamera, Vector3 } from "three";
import { toStage } from "../common/geometry";
import type { World } from "../connection/world";
import type { Detail } from "../figures/detail";
import { RIG_HEIGHT_M } from "../figures/rig";
import { aim } from "../shots/pose";
import type { Tableau } from "../stage/tableau";
import { castIn } from "./deeds";
import { type Line, Transcript } from "./dialogue";
import type { Effort } from "./effort";
import type { Order } from "./order";
import { Reenactment } from "./reenactment";
import { type Setup, setupAt } from "./setup";
import { setupsOf } from "./shotlist";

/** Those at the very edge of the picture count as in it. */
const IN_PICTURE = 1.1;
const MEASURE_EVERY_TICKS = 5;

export interface Sighting {
  world: World;
  actor: number;
  /** It grows with how much of the picture they fill, and for how long. */
  exposure: number;
}

export interface Breakdown {
  reenactment: Reenactment;
  setups: readonly Setup[];
  lines: readonly Line[];
  /** By name, for every actor who is there at all. */
  prominence: ReadonlyMap<string, Sighting>;
}

/** Stages the take for as long as `use` lasts. */
export async function withBreakdown<Result>(
  order: Order & { detail?: Detail },
  effort: Effort,
  use: (breakdown: Breakdown) => Promise<Result>,
): Promise<Result> {
  await effort.announce("Building the set");
  const reenactment = new Reenactment(order.take, order.hidden, order.span.from, order.detail);
  try {
    return await use(await breakDown(order, reenactment, effort));
  } finally {
    reenactment.dispose();
  }
}

async function breakDown(
  order: Order,
  reenactment: Reenactment,
  effort: Effort,
): Promise<Breakdown> {
  const { take, span } = order;
  const setups = await setupsOf(order, reenactment, effort);
  const camera = new PerspectiveCamera();
  const transcript = new Transcript(castIn(take.marks, span));
  const prominence = new Map<string, Sighting>();
  for await (const index of effort.count("Reading the take", span.to - span.from)) {
    const tick = span.from + index;
    const tableau = reenactment.moveTo(tick);
    const sizeOf = sizer(tableau, camera);
    aim(camera, setupAt(setups, tick).poseAt(tick));
    transcript.listen(tableau, tick, castIn(take.marks, { from: tick, to: tick + 1 }), sizeOf);
    if (index % MEASURE_EVERY_TICKS === 0) {
      noteSightings(prominence, tableau, sizeOf);
    }
  }
  return { reenactment, setups, lines: transcript.lines, prominence };
}

function noteSightings(
  prominence: Map<string, Sighting>,
  { world, poses }: Tableau,
  sizeOf: (actor: number) => number,
): void {
  for (const actor of poses.ids.subarray(0, poses.count)) {
    const { name } = world.scene.objects[actor];
    const sighting = prominence.get(name) ?? { world, actor, exposure: 0 };
    sighting.exposure += Math.min(sizeOf(actor), 1) ** 2;
    prominence.set(name, sighting);
  }
}

/** Gives an actor's height as a share of the picture's, or 0 for one who is outside it. */
function sizer({ poses }: Tableau, camera: PerspectiveCamera): (actor: number) => number {
  const point = new Vector3();
  return (actor) => {
    toStage([...poses.at(actor), RIG_HEIGHT_M / 2], point).applyMatrix4(camera.matrixWorldInverse);
    const size = (RIG_HEIGHT_M * camera.projectionMatrix.elements[5]) / (-2 * point.z);
    const { x, y } = point.applyMatrix4(camera.projectionMatrix);
    return size > 0 && Math.abs(x) < IN_PICTURE && Math.abs(y) < IN_PICTURE + size ? size : 0;
  };
}
