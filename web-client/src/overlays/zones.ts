import { Group, MathUtils, Mesh, MeshBasicMaterial } from "three";
import type { Scene } from "walkon-client";
import { deepestInset, edgesOf, inset, type Region, regionOf } from "../common/geometry";
import { groupBy } from "../common/lists";
import { flatGeometry } from "../set/ground";
import { zoneColor } from "./colors";

/** A tint and a border for every zone. */
export function createZoneOverlay(scene: Scene): Group {
  const overlay = new Group();
  const borderMetres = MathUtils.clamp(Math.max(...scene.ground.size) / 300, 0.1, 0.8);
  for (const [color, indexes] of groupBy([...scene.zones.keys()], zoneColor)) {
    const regions = indexes.map((index) => regionOf(scene.zones[index]));
    const borders = regions.flatMap((region) => borderOf(region, borderMetres));
    overlay.add(wash(regions, color, 0.07), wash(borders, color, 0.85));
  }
  return overlay;
}

/** Inside the region, or for a negative width, around it. */
export function createBorder(region: Region, metres: number, color: string): Mesh {
  return wash(borderOf(region, metres), color, 0.95);
}

function borderOf(region: Region, metres: number): Region[] {
  const inner = inset(region, metres < 0 ? metres : deepestInset(region, metres)).flatMap(edgesOf);
  return region.flatMap(edgesOf).map(([a, b], at) => [[a, b, inner[at][1], inner[at][0]]]);
}

function wash(regions: readonly Region[], color: string, opacity: number): Mesh {
  return new Mesh(
    flatGeometry(regions.map((region) => ({ region, z: 0.01 }))),
    new MeshBasicMaterial({ color, opacity, transparent: true, depthWrite: false }),
  );
}
