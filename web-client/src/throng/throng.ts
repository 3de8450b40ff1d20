import type { Object3D } from "three";
import type { Density } from "walkon-client";
import { type Bounds, isSameBounds, NOWHERE, snap } from "../common/geometry";
import { chooseTints, Sprites } from "../figures";
import type { FloorPlan } from "../set/floorplan";
import { eachSquare } from "./density";
import { LANE_STRIDE, layLanes } from "./lanes";

const WARDROBE = 127;
const TINTS = Array.from({ length: WARDROBE }, (_, at) =>
  chooseTints({ name: `${at}`, look: {} }),
).flat();
/** Its multiples spread evenly from 0 to 1, however many are taken. */
const GOLDEN_RATIO = 0.618034;

/** Stands in for the people who are not streamed: as many in each square as the daemon counts there. */
export class Throng {
  readonly object: Object3D;
  private readonly sprites: Sprites;
  /** By square, laid when it is first seen. */
  private readonly lanes: Float32Array[] = [];
  private density: Density | null = null;
  private seen = NOWHERE;
  private streamed = NOWHERE;

  constructor(
    actorCount: number,
    private readonly plan: FloorPlan,
  ) {
    this.sprites = new Sprites(actorCount);
    this.object = this.sprites.object;
  }

  /** Returns whether the picture has changed, other than by time passing. */
  update(density: Density | null, inView: Bounds, streamed: Bounds, seconds: number): boolean {
    if (!density) {
      return false;
    }
    const seen = snap(inView, density.cell_m);
    this.sprites.setClock(seconds);
    if (density === this.density && isSameBounds(seen, this.seen) && streamed === this.streamed) {
      return false;
    }
    Object.assign(this, { density, seen, streamed });
    eachSquare(density, seen, (square, west, south) => {
      this.lanes[square] ??= layLanes(this.plan, west, south, density.cell_m);
      this.fill(square, density.counts[square]);
    });
    this.sprites.flush();
    return true;
  }

  dispose(): void {
    this.sprites.dispose();
  }

  /** The nth of a square always looks and walks the same, so a new count changes only the last few. */
  private fill(square: number, count: number): void {
    const lanes = this.lanes[square];
    const { left, right, bottom, top } = this.streamed;
    for (let nth = 0; nth < count && lanes.length > 0; nth++) {
      const at = (nth * LANE_STRIDE) % lanes.length;
      const x = lanes[at];
      const y = lanes[at + 1];
      if (x < left || x >= right || y < bottom || y >= top) {
        this.sprites.add(x, y, TINTS, (square * square + nth) % WARDROBE);
        this.sprites.pace(lanes[at + 2], lanes[at + 3], ((square + nth) * GOLDEN_RATIO) % 1);
      }
    }
  }
}
