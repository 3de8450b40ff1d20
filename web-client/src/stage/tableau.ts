import { Group, type Material, Mesh, MeshLambertMaterial } from "three";
import type { World } from "../connection/world";
import { type FigureLook, Figures } from "../figures";
import type { Detail } from "../figures/detail";
import type { Person } from "../figures/input";
import { Poses } from "../motion/poses";
import { DroppedProps } from "../overlays/dropped";
import { Scenery } from "../set/scenery";
import { Things } from "../things/things";
import { hasSameCast, hasSameSet } from "./continuity";

/** After a jump, long enough for every blend between clips to finish. */
export const SETTLE_SECONDS = 2;

export function personOf(world: World, actor: number): Person {
  return { name: world.scene.objects[actor].name, look: world.lookOf(actor) as FigureLook };
}

/** What any camera sees of one world: its set, its people and its things. */
export class Tableau {
  readonly object = new Group();
  readonly poses: Poses;
  readonly scenery: Scenery;
  readonly figures: Figures;
  readonly things: Things;
  readonly dropped = new DroppedProps();

  constructor(
    readonly world: World,
    /** That of the same world before an edit, which is still to be disposed of. */
    earlier: Tableau | null,
    detail?: Detail,
  ) {
    this.poses = new Poses(world);
    this.scenery =
      earlier && hasSameSet(world, earlier.world) ? earlier.scenery : new Scenery(world);
    this.figures =
      earlier && hasSameCast(world, earlier.world)
        ? earlier.figures
        : new Figures(world.scene.actor_count, (actor) => personOf(world, actor), detail);
    this.things = new Things(world, this.poses);
    this.object.add(this.scenery.object, this.figures.object);
    this.object.add(this.dropped.object, this.things.object);
  }

  /** Returns whether the picture has changed. */
  moveThings(elapsed: number): boolean {
    const hasDropped = this.dropped.show(this.world.dropped);
    return this.things.update(elapsed) || hasDropped;
  }

  /** Of all that no later tableau has taken over. */
  dispose(): void {
    this.object.removeFromParent();
    if (this.figures.object.parent === this.object) {
      this.figures.dispose();
    }
    this.things.dispose();
    this.object.traverse((part) => {
      if (part instanceof Mesh) {
        part.geometry.dispose();
        disposeMaterial(part.material);
      }
    });
  }
}

function disposeMaterial(material: Material): void {
  if (material instanceof MeshLambertMaterial) {
    material.map?.dispose();
    material.aoMap?.dispose();
  }
  material.dispose();
}
