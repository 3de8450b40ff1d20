import { BufferGeometry, DoubleSide, Group, Mesh, MeshBasicMaterial } from "three";
import type { GestureRecord } from "walkon-client";
import { advance, bearing, type Point, TURN, toStage } from "../common/geometry";
import type { World } from "../connection/world";
import { HAND } from "../overlays/colors";
import { createRing, placeRing } from "../overlays/rings";
import type { Hand } from "./hand";

const RIPPLE = { seconds: 1.2, fromRadius: 0.4, toRadius: 1.5 };
const LINE = { seconds: 7, fadingSeconds: 2, halfWidth: 0.14, z: 0.04 };
/** The playhead trails the news by less than this; any further behind, the world was reset. */
const MAX_EARLY_SECONDS = 3;

type Mark = Mesh<BufferGeometry, MeshBasicMaterial>;

/** Everyone's gestures, on the ground for a moment of the world's time, and this page's as it makes them. */
export class GestureMarks {
  readonly object = new Group();
  private readonly landing = createRing(HAND, 0.38, 0.52);
  private readonly marks = new Map<GestureRecord, Mark>();
  private readonly draft = createLine([]);
  private drafted: readonly Point[] = [];

  constructor(private readonly world: World) {
    this.object.add(this.landing, this.draft);
  }

  /** Returns whether any have come or gone. */
  update(seconds: number, { landing, line }: Hand): boolean {
    const fresh = this.world.gestures.splice(0);
    for (const gesture of fresh) {
      const mark =
        gesture.text === "line" ? createLine(gesture.points) : createRipple(gesture.points[0]);
      this.marks.set(gesture, mark);
      this.object.add(mark);
    }
    for (const [gesture, mark] of this.marks) {
      this.age(gesture, mark, seconds - gesture.t);
    }
    placeRing(this.landing, landing);
    this.draft.visible = line.length > 1;
    if (line !== this.drafted) {
      this.drafted = line;
      this.draft.geometry.dispose();
      this.draft.geometry = ribbonAlong(line);
    }
    return fresh.length > 0;
  }

  private age(gesture: GestureRecord, mark: Mark, seconds: number): void {
    const isLine = gesture.text === "line";
    const left = (isLine ? LINE.seconds : RIPPLE.seconds) - Math.max(seconds, 0);
    if (left <= 0 || seconds < -MAX_EARLY_SECONDS) {
      mark.removeFromParent();
      mark.geometry.dispose();
      mark.material.dispose();
      this.marks.delete(gesture);
    } else if (isLine) {
      mark.material.opacity = Math.min(left / LINE.fadingSeconds, 1);
    } else {
      const share = left / RIPPLE.seconds;
      const radius = RIPPLE.toRadius + (RIPPLE.fromRadius - RIPPLE.toRadius) * share ** 2;
      mark.material.opacity = Math.sqrt(share);
      mark.scale.set(radius, 1, radius);
    }
  }
}

function createRipple(at: Point): Mark {
  const ring = createRing(HAND, 0.87, 1);
  placeRing(ring, at);
  return ring;
}

function createLine(points: readonly Point[]): Mark {
  const paint = { color: HAND, transparent: true, depthWrite: false, fog: false, side: DoubleSide };
  return new Mesh(ribbonAlong(points), new MeshBasicMaterial(paint));
}

function ribbonAlong(points: readonly Point[]): BufferGeometry {
  const corners = points.flatMap((point, at) => {
    const along = bearing(points[at - 1] ?? point, points[at + 1] ?? point);
    return [-1, 1].map((side) =>
      toStage([...advance(point, along + (side * TURN) / 4, LINE.halfWidth), LINE.z]),
    );
  });
  const triangles = points
    .slice(1)
    .flatMap((_, at) => [0, 1, 2, 2, 1, 3].map((corner) => 2 * at + corner));
  return new BufferGeometry().setFromPoints(corners).setIndex(triangles);
}
