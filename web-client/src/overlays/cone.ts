import { BufferAttribute, BufferGeometry, Group, MathUtils, Mesh, MeshBasicMaterial } from "three";
import {
  advance,
  type Bounds,
  boundsOf,
  edgesOf,
  overlap,
  type Point,
  regionOf,
  squareAround,
} from "../common/geometry";
import type { World } from "../connection/world";
import type { Poses } from "../motion/poses";
import type { Sighting } from "../studio/view";
import { SIGHT } from "./colors";
import { createRing, placeRing } from "./rings";

const RAYS = 72;
const ABOVE_GROUND = 0.025;
/** As in the daemon, whatever is taller blocks the view. */
const EYE_METRES = 1.6;
const MAX_RINGS = 40;

interface Screen {
  object: string | undefined;
  bounds: Bounds;
  edges: [Point, Point][];
}

/** The ground that the inspected object can see, and a ring round each one whom it does. */
export class SightCone {
  readonly object = new Group();
  private readonly corners = new BufferAttribute(new Float32Array((RAYS + 2) * 3), 3);
  private readonly rings = Array.from({ length: MAX_RINGS }, () => createRing(SIGHT, 0.4, 0.48));
  private screens: readonly Screen[] | undefined;

  constructor(
    private readonly world: World,
    private readonly poses: Poses,
  ) {
    const fan = Array.from({ length: RAYS }, (_, ray) => [0, ray + 1, ray + 2]).flat();
    const wash = new Mesh(
      new BufferGeometry().setAttribute("position", this.corners).setIndex(fan),
      new MeshBasicMaterial({ color: SIGHT, opacity: 0.22, transparent: true, depthWrite: false }),
    );
    wash.frustumCulled = false;
    this.object.add(wash, ...this.rings);
  }

  show(sighting: Sighting | null): void {
    const { world, poses } = this;
    const id = world.idOf(sighting?.name ?? null) ?? -1;
    const eye = poses.placeOf(id);
    this.object.visible = eye !== undefined;
    if (!sighting || !eye) {
      return;
    }
    const { range, angle } = sighting.sight;
    const heading = poses.has(id) ? poses.heading[id] : (world.scene.objects[id].heading ?? 0);
    const edges = this.edgesAround(eye, range, sighting.name);
    this.corners.setXYZ(0, eye[0], ABOVE_GROUND, -eye[1]);
    for (let ray = 0; ray <= RAYS; ray++) {
      const radians = MathUtils.degToRad(heading + angle * (ray / RAYS - 0.5));
      const metres = edges.reduce(
        (free, edge) => Math.min(free, metresTo(edge, eye, radians)),
        range,
      );
      const [x, y] = advance(eye, radians, metres);
      this.corners.setXYZ(ray + 1, x, ABOVE_GROUND, -y);
    }
    this.corners.needsUpdate = true;
    for (const [index, ring] of this.rings.entries()) {
      placeRing(ring, poses.placeOf(world.idOf(sighting.sees[index] ?? null) ?? -1));
    }
  }

  private edgesAround(eye: Point, range: number, viewer: string): [Point, Point][] {
    this.screens ??= this.world.scene.ground.obstacles
      .filter(({ height }) => height > EYE_METRES)
      .map((obstacle) => ({
        object: obstacle.object,
        bounds: boundsOf(obstacle.polygon),
        edges: regionOf(obstacle).flatMap(edgesOf),
      }));
    const reach = squareAround(eye, range);
    return this.screens
      .filter(({ object, bounds }) => object !== viewer && overlap(bounds, reach))
      .flatMap(({ edges }) => edges);
  }
}

/** How far a ray goes before it meets an edge. */
function metresTo([a, b]: [Point, Point], from: Point, radians: number): number {
  const [east, north] = [Math.cos(radians), Math.sin(radians)];
  const [edgeX, edgeY] = [b[0] - a[0], b[1] - a[1]];
  const [startX, startY] = [a[0] - from[0], a[1] - from[1]];
  const slant = east * edgeY - north * edgeX;
  const metres = (startX * edgeY - startY * edgeX) / slant;
  const share = (startX * north - startY * east) / slant;
  return metres >= 0 && share >= 0 && share <= 1 ? metres : Infinity;
}
