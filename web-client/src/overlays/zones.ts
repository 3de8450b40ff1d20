import { Group, Mesh, MeshBasicMaterial } from "three";
import { deepestInset, edgesOf, inset, type Region, regionOf } from "../common/geometry";
import type { Scene } from "../connection/protocol";
import { flatGeometry } from "../set/ground";
import { zoneColor } from "./colors";

/** A tint and a border for every zone. */
export function createZoneOverlay(scene: Scene): Group {
  const overlay = new Group();
  const borderMetres = Math.max(...scene.ground.size) / 300;
  for (const [index, zone] of scene.zones.entries()) {
    const region = regionOf(zone);
    const inner = inset(region, deepestInset(region, Math.max(borderMetres, 0.1))).flatMap(edgesOf);
    const border = region
      .flatMap(edgesOf)
      .map(([a, b], at) => [[a, b, inner[at][1], inner[at][0]]]);
    overlay.add(wash([region], zoneColor(index), 0.07), wash(border, zoneColor(index), 0.85));
  }
  return overlay;
}

function wash(regions: readonly Region[], color: string, opacity: number): Mesh {
  return new Mesh(
    flatGeometry(regions.map((region) => ({ region, z: 0.01 }))),
    new MeshBasicMaterial({ color, opacity, transparent: true, depthWrite: false }),
  );
}
