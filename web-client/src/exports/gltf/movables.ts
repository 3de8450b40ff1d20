import { type BufferGeometry, Group, Mesh, type Object3D } from "three";
import { groupBy } from "../../common/lists";
import { SETTLE_SECONDS, type Tableau } from "../../stage/tableau";
import { PAINT, plainGeometry, solidMeshesIn } from "./meshes";
import { Motion, type Tolerance } from "./motion";
import type { Puppet } from "./puppets";

const TOLERANCE: Tolerance = { metres: 0.005, degrees: 0.5 };

/** Loose things, doors, goods on display and dropped props: it copies whatever the view shows of them. */
export class Movables implements Puppet {
  readonly object = Object.assign(new Group(), { name: "Things" });
  /** By the view's geometry, since the view makes dropped props anew whenever any of them changes. */
  private readonly kinds = new Map<BufferGeometry, { plain: BufferGeometry; copies: Motion[] }>();
  private movedAt = -Infinity;

  get motions(): Motion[] {
    return [...this.kinds.values()].flatMap(({ copies }) => copies);
  }

  follow(tableau: Tableau, seconds: number): void {
    tableau.moveThings(Math.min(seconds - this.movedAt, SETTLE_SECONDS));
    this.movedAt = seconds;
    const meshes = [tableau.things, tableau.dropped].flatMap(({ object }) => solidMeshesIn(object));
    const shown = groupBy(meshes, ({ geometry }) => geometry);
    for (const alike of shown.values()) {
      for (const [index, mesh] of alike.entries()) {
        const motion = this.copyOf(mesh, index);
        const { position, quaternion, scale } = motion.node;
        mesh.updateWorldMatrix(true, false);
        mesh.matrixWorld.decompose(position, quaternion, scale);
        motion.note(seconds);
      }
    }
    for (const [geometry, { copies }] of this.kinds) {
      for (const spare of copies.slice(shown.get(geometry)?.length ?? 0)) {
        spare.noteAbsence(seconds);
      }
    }
  }

  private copyOf(mesh: Mesh, index: number): Motion {
    const { geometry } = mesh;
    const kind = this.kinds.get(geometry) ?? { plain: plainGeometry(geometry), copies: [] };
    this.kinds.set(geometry, kind);
    if (index === kind.copies.length) {
      const copy = Object.assign(new Mesh(kind.plain, PAINT), { name: nameOf(mesh) });
      this.object.add(copy);
      kind.copies.push(new Motion(copy, TOLERANCE));
    }
    return kind.copies[index];
  }
}

function nameOf({ name, parent }: Object3D): string {
  return name || (parent ? nameOf(parent) : "thing");
}
