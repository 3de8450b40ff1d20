import { Group, type Mesh, type MeshBasicMaterial } from "three";
import { regionOf } from "../common/geometry";
import type { World } from "../connection/world";
import { pathOf } from "../editing/json";
import type { Poses } from "../motion/poses";
import { ACCENT } from "./colors";
import { createRing, placeRing } from "./rings";
import { createBorder } from "./zones";

const MOST_MARKED = 200;
const BORDER_METRES = 0.2;

/** Marks all that an author has selected: a ring for an object, and a border for a shape. */
export class SelectionMarks {
  readonly object = new Group();
  private selection: readonly string[] = [];
  private rings: { id: number; ring: Mesh }[] = [];

  constructor(
    private readonly world: World,
    private readonly poses: Poses,
  ) {}

  /** Returns whether it is another selection now. */
  update(selection: readonly string[]): boolean {
    const isNew = selection !== this.selection;
    if (isNew) {
      this.selection = selection;
      this.rebuild();
    }
    for (const { id, ring } of this.rings) {
      placeRing(ring, this.poses.placeOf(id));
    }
    return isNew;
  }

  private rebuild(): void {
    for (const mark of this.object.children as Mesh<Mesh["geometry"], MeshBasicMaterial>[]) {
      mark.geometry.dispose();
      mark.material.dispose();
    }
    this.object.clear();
    this.rings = [];
    for (const pointer of this.selection.slice(-MOST_MARKED)) {
      this.mark(pathOf(pointer));
    }
  }

  private mark([section, name, inner]: readonly string[]): void {
    const { ground, zones, objects } = this.world.scene;
    const id = section === "objects" || section === "crowds" ? this.world.idOf(name) : undefined;
    const zoneName = section === "zones" ? name : section === "crowds" && objects[id ?? -1]?.zone;
    const zone = zones.find((each) => each.name === zoneName);
    const obstacle =
      section === "ground" && ground.obstacles.find((each) => each.name === inner && !each.object);
    if (obstacle) {
      this.object.add(createBorder(regionOf(obstacle), -BORDER_METRES, ACCENT));
    } else if (zone) {
      this.object.add(createBorder(regionOf(zone), BORDER_METRES, ACCENT));
    } else if (id !== undefined) {
      const ring = createRing(ACCENT, 0.5, 0.6);
      this.rings.push({ id, ring });
      this.object.add(ring);
    }
  }
}
