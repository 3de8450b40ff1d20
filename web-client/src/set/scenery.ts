import { Group } from "three";
import { boundsOf, overlap, type Point3 } from "../common/geometry";
import { groupBy } from "../common/lists";
import type { World } from "../connection/world";
import { ClockHands } from "./clocks";
import { Cutaway } from "./cutaway";
import type { Daylight } from "./daylight";
import { FloorPlan } from "./floorplan";
import { Ground } from "./ground";
import { type Item, itemsOf } from "./items";
import { FIXED } from "./kit";
import { blocks, type Solid } from "./solids";
import { Tile } from "./tile";

const TILE_METRES = 64;
/** From the eye: a tile gains its detail within the first, and loses it beyond the second. */
const DETAIL_METRES = { gained: 115, lost: 150 };
/** A set of so few items keeps its detail from any distance. */
const ALWAYS_DETAILED_ITEMS = 200;
/** How much of the time between frames may go on building. */
const BUILDING_SHARE = 0.3;

/** A point that must stay in view. Buildings give way to any; canopies only to a person. */
export interface Sight {
  point: Point3;
  isPerson: boolean;
}

/** Everything in a world that stands still, built from its scene. */
export class Scenery {
  readonly object = new Group();
  readonly plan: FloorPlan;
  /** Where the light falls from, as of the last `animate`. */
  sunAzimuth = 0;
  private readonly tiles: Tile[] = [];
  private readonly isSmall: boolean;
  private readonly ground: Ground;
  private readonly hands: ClockHands;
  private readonly cutaway: Cutaway;

  constructor(world: World) {
    const items = itemsOf(world);
    this.plan = new FloorPlan(world.scene.ground);
    this.isSmall = items.length <= ALWAYS_DETAILED_ITEMS;
    let piece = FIXED + 1;
    this.cutaway = new Cutaway(piece + items.length);
    for (const own of groupByTile(items)) {
      this.tiles.push(new Tile(own, piece, this.plan, this.cutaway.material));
      piece += own.length;
    }
    const solids = this.tiles.flatMap((tile) => tile.solids);
    const pools = this.tiles.flatMap((tile) => tile.pools);
    this.ground = new Ground(world.scene, solids, pools);
    this.hands = new ClockHands(
      this.tiles.flatMap((tile) => tile.dials),
      this.cutaway,
    );
    this.object.add(
      this.ground.object,
      this.hands.object,
      ...this.tiles.map((tile) => tile.object),
    );
  }

  animate(seconds: number, { clock, dusk, sunAzimuth }: Daylight): void {
    this.sunAzimuth = sunAzimuth;
    this.hands.show(clock);
    this.ground.flow(seconds);
    this.cutaway.dusk.value = dusk;
  }

  /** Moves the detail to where the eye is, a little in each frame. Returns whether it is still at it. */
  attend(eye: Point3, focus: Point3, elapsed: number): boolean {
    const deadline = performance.now() + elapsed * 1000 * BUILDING_SHARE;
    const near: Tile[] = [];
    for (const tile of this.tiles) {
      const metres = this.isSmall ? 0 : tile.distanceFrom(eye);
      if (metres < DETAIL_METRES.gained) {
        near.push(tile);
      } else if (metres > DETAIL_METRES.lost) {
        tile.coarsen();
      }
    }
    near.sort((a, b) => a.distanceFrom(focus) - b.distanceFrom(focus));
    return near.filter((tile) => tile.refine(deadline)).length > 0;
  }

  /** Gives detail to all that is near any of some points, however long it takes, and frees what is far. */
  async detailAround(points: readonly Point3[], breathe: () => Promise<void>): Promise<void> {
    for (const tile of this.tiles) {
      const isWithin = (metres: number): boolean =>
        this.isSmall || points.some((point) => tile.distanceFrom(point) < metres);
      if (!isWithin(DETAIL_METRES.lost)) {
        tile.coarsen();
      } else if (isWithin(DETAIL_METRES.gained) && tile.refine(Infinity)) {
        await breathe();
      }
    }
  }

  /** Fades out whatever stands between the eye and these sights. Returns whether it is fading. */
  reveal(eye: Point3, sights: readonly Sight[], elapsed: number): boolean {
    const hiding = sights.flatMap(({ point, isPerson }) =>
      this.solidsAround([eye, point]).filter(
        (solid) =>
          solid.piece !== FIXED &&
          (isPerson || solid.kind === "building") &&
          blocks(solid, eye, point),
      ),
    );
    return this.cutaway.fade(new Set(hiding.map((solid) => solid.piece)), elapsed);
  }

  /** The solids that reach into the bounds of some points. */
  solidsAround(points: readonly Point3[]): Solid[] {
    const bounds = boundsOf(points);
    return this.tiles
      .filter((tile) => overlap(tile.bounds, bounds))
      .flatMap((tile) => tile.solids.filter((solid) => overlap(solid.bounds, bounds)));
  }

  /** The solids, of those still shown, that a line passes through. */
  solidsAcross(from: Point3, to: Point3): Solid[] {
    return this.solidsAround([from, to]).filter(
      (solid) => !this.cutaway.isGone(solid.piece) && blocks(solid, from, to),
    );
  }
}

function groupByTile(items: readonly Item[]): Iterable<Item[]> {
  return groupBy(items, ({ at }) =>
    at.map((metres) => Math.floor(metres / TILE_METRES)).join(),
  ).values();
}
