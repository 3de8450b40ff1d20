import { Group, type Material, Mesh } from "three";
import { type Bounds, boundsOf, cornersOf, type Point3 } from "../common/geometry";
import type { FloorPlan } from "./floorplan";
import type { Item } from "./items";
import { FIXED } from "./kit";
import { Site } from "./site";
import type { Solid } from "./solids";

/** Shops' awnings, which a sketch lacks, reach this far. */
const OVERHANG_METRES = 1.5;

interface Build {
  mesh: Mesh;
  solids: readonly Solid[];
}

/** One square of the set, in one mesh: a sketch, or else a detailed one that is built on demand. */
export class Tile {
  readonly object = new Group();
  readonly bounds: Bounds;
  readonly pools: Site["pools"];
  readonly dials: Site["dials"];
  private readonly sketch: Build;
  private detail: Build | null = null;
  private underWay: { site: Site; built: number } | null = null;

  /** Its items' pieces are numbered from `firstPiece`. */
  constructor(
    private readonly items: readonly Item[],
    private readonly firstPiece: number,
    private readonly plan: FloorPlan,
    private readonly material: Material,
  ) {
    const site = new Site(false, plan);
    for (const index of items.keys()) {
      this.buildItem(site, index);
    }
    this.sketch = this.finish(site);
    this.pools = site.pools;
    this.dials = site.dials;
    const { left, right, bottom, top } = boundsOf(
      site.solids.flatMap(({ bounds }) => cornersOf(bounds)),
    );
    const more = OVERHANG_METRES;
    this.bounds = {
      left: left - more,
      right: right + more,
      bottom: bottom - more,
      top: top + more,
    };
  }

  get solids(): readonly Solid[] {
    return (this.detail ?? this.sketch).solids;
  }

  /** Metres from a point to the nearest of its ground. */
  distanceFrom(point: Point3): number {
    const { left, right, bottom, top } = this.bounds;
    const east = Math.max(left - point[0], point[0] - right, 0);
    const north = Math.max(bottom - point[1], point[1] - top, 0);
    return Math.sqrt(east ** 2 + north ** 2 + point[2] ** 2);
  }

  /** Works on the detail until a time by `performance.now`, and shows it once it is whole. Returns whether there was work. */
  refine(deadline: number): boolean {
    if (this.detail) {
      return false;
    }
    const work = this.underWay ?? { site: new Site(true, this.plan), built: 0 };
    this.underWay = work;
    while (work.built < this.items.length && performance.now() < deadline) {
      this.buildItem(work.site, work.built++);
    }
    if (work.built === this.items.length && performance.now() < deadline) {
      this.detail = this.finish(work.site);
      this.underWay = null;
      this.sketch.mesh.visible = false;
    }
    return true;
  }

  /** Frees the detail, and goes back to the sketch. */
  coarsen(): void {
    this.detail?.mesh.removeFromParent().geometry.dispose();
    this.detail = null;
    this.underWay = null;
    this.sketch.mesh.visible = true;
  }

  private buildItem(site: Site, index: number): void {
    site.kit.piece = FIXED;
    this.items[index].build(site, this.firstPiece + index);
  }

  private finish({ kit, solids }: Site): Build {
    const mesh = new Mesh(kit.toGeometry(), this.material);
    mesh.castShadow = true;
    mesh.receiveShadow = true;
    this.object.add(mesh);
    return { mesh, solids };
  }
}
