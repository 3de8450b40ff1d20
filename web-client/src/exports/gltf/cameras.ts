import { MathUtils, PerspectiveCamera } from "three";
import { aim } from "../../shots/pose";
import { framesOf, type Order } from "../order";
import { clipFor } from "../projector";
import type { Setup } from "../setup";
import { Motion, type Tolerance } from "./motion";

const TOLERANCE: Tolerance = { metres: 0.001, degrees: 0.01 };

/** One for each shot, since glTF has no cuts. Nor has it zooms, so each keeps its first lens. */
export function recordCameras(order: Order, setups: readonly Setup[], rate: number): Motion[] {
  const { count, tickOf } = framesOf(order, rate);
  const frameOf = (tick: number): number =>
    Math.min(Math.ceil(MathUtils.inverseLerp(tickOf(0), tickOf(1), tick) - 1e-6), count);
  return setups.map((setup) => {
    const camera = new PerspectiveCamera();
    const motion = new Motion(camera, TOLERANCE);
    const [first, next] = [frameOf(setup.from), frameOf(setup.to)];
    const [opening, closing] = [setup.poseAt(setup.from), setup.poseAt(setup.to)];
    // From the start, or it would count as away until its cut.
    for (const frame of new Set([
      0,
      ...Array.from({ length: next - first + 1 }, (_, at) => first + at),
    ])) {
      aim(camera, setup.poseAt(tickOf(Math.max(frame, first))));
      motion.note(frame / rate);
    }
    clipFor(camera, opening);
    aim(camera, opening);
    camera.name = `${String(setup.number).padStart(2, "0")} ${setup.title ?? setup.camera}`;
    camera.userData = {
      cut_in_seconds: first / rate,
      cut_out_seconds: next / rate,
      lens_in_mm: opening.lens,
      lens_out_mm: closing.lens,
      sensor_mm: opening.sensor,
    };
    return motion;
  });
}
