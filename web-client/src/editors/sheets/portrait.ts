// Pictures of a look, painted without a second WebGL context.
import { Color, Euler, Mesh } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Look } from "walkon-client";
import { chooseAppearance } from "../../figures/looks";
import { DYES } from "../../figures/shapes";
import { PARTS } from "../../figures/wardrobe";
import { thumbnailOf } from "../../hand/thumbnail";
import { createShape } from "../../things/models";

const PIXELS = 320;
const THREE_QUARTERS = new Euler(0.08, 0.45, 0);

/** As that actor stands at rest. What the look leaves open follows from the name. */
export function portraitOf(name: string, look: Look): string {
  const { nearParts, colors, shoulders } = chooseAppearance(name, look);
  const geometry = mergeGeometries(nearParts.flatMap((part) => PARTS[part]()));
  geometry.scale(shoulders, 1, shoulders);
  const { color, binding } = geometry.attributes;
  const paint = new Color();
  for (let vertex = 0; vertex < color.count; vertex++) {
    const dye = DYES[binding.getW(vertex)];
    if (dye) {
      const { r, g, b } = paint.fromBufferAttribute(color, vertex).multiply(colors[dye]);
      color.setXYZ(vertex, r, g, b);
    }
  }
  return thumbnailOf(new Mesh(geometry), PIXELS, THREE_QUARTERS);
}

export function pictureOf(type: string, look: Look): string {
  return thumbnailOf(createShape({ name: type, type, look }), PIXELS);
}
