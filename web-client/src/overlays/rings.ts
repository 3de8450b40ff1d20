import { Color, InstancedMesh, Matrix4, Mesh, MeshBasicMaterial, RingGeometry } from "three";
import { type Point, toStage } from "../common/geometry";
import type { Poses } from "../motion/poses";
import { levelColor } from "./colors";

const ABOVE_GROUND = 0.02;
const MAX_RINGS = 20_000;

function flatRing(inner: number, outer: number, sides: number): RingGeometry {
  return new RingGeometry(inner, outer, sides).rotateX(-Math.PI / 2).translate(0, ABOVE_GROUND, 0);
}

/** Transparent, so that it is painted after the ground. */
function ringMaterial(color: string, opacity: number): MeshBasicMaterial {
  return new MeshBasicMaterial({
    color,
    opacity,
    transparent: true,
    depthWrite: false,
    fog: false,
  });
}

export function createRing(
  color: string,
  inner: number,
  outer: number,
  opacity = 0.95,
): Mesh<RingGeometry, MeshBasicMaterial> {
  return new Mesh(flatRing(inner, outer, 40), ringMaterial(color, opacity));
}

/** With no place, it is hidden. */
export function placeRing(ring: Mesh, place: Point | null | undefined): void {
  ring.visible = Boolean(place);
  if (place) {
    toStage([...place, 0], ring.position);
  }
}

/** A ring under every actor, in the colour of the level that controls them. */
export class LevelRings {
  readonly object: InstancedMesh;
  private readonly colors: readonly Color[];

  constructor(actorCount: number, levels: readonly string[]) {
    this.object = new InstancedMesh(
      flatRing(0.26, 0.46, 16),
      ringMaterial("#fff", 0.9),
      Math.min(actorCount, MAX_RINGS),
    );
    this.object.frustumCulled = false;
    this.colors = levels.map((level) => new Color(levelColor(level)));
  }

  update(poses: Poses): void {
    const { object } = this;
    const matrix = new Matrix4();
    object.count = 0;
    for (let row = 0; row < Math.min(poses.count, MAX_RINGS); row++) {
      const actor = poses.ids[row];
      const color = this.colors[poses.level[actor]];
      if (color) {
        object.setMatrixAt(object.count, matrix.setPosition(poses.x[actor], 0, -poses.y[actor]));
        object.setColorAt(object.count++, color);
      }
    }
    object.instanceMatrix.needsUpdate = true;
    if (object.instanceColor) {
      object.instanceColor.needsUpdate = true;
    }
  }
}
