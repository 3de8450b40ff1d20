import { MathUtils } from "three";
import { between, type Point } from "../common/geometry";

interface Footprint {
  tick: number;
  point: Point;
}

export interface Places {
  placeAt(name: string, tick: number): Point | undefined;
}

/** Where some objects have been. */
export class Trails implements Places {
  private readonly trails = new Map<string, Footprint[]>();

  /** A tick that is not the latest replaces all that was known from then on. */
  note(name: string, tick: number, point: Point): void {
    const trail = this.trails.get(name) ?? [];
    trail.length = firstFrom(trail, tick);
    trail.push({ tick, point });
    this.trails.set(name, trail);
  }

  /** Keeps all that `placeAt` needs from this tick on. */
  forgetBefore(tick: number): void {
    for (const trail of this.trails.values()) {
      trail.splice(0, firstFrom(trail, tick) - 1);
    }
  }

  /** Before and after its trail, an object stands at the end of it. */
  placeAt(name: string, tick: number): Point | undefined {
    const trail = this.trails.get(name) ?? [];
    const index = firstFrom(trail, tick);
    const [before, after] = [trail[index - 1], trail[index]];
    return before && after
      ? between(before.point, after.point, MathUtils.inverseLerp(before.tick, after.tick, tick))
      : (before ?? after)?.point;
  }
}

function firstFrom(trail: readonly Footprint[], tick: number): number {
  let [low, high] = [0, trail.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    [low, high] = trail[middle].tick < tick ? [middle + 1, high] : [low, middle];
  }
  return low;
}
