// The stripes that the crowd's shader paints, as a texture of four texels.
import {
  BufferAttribute,
  type BufferGeometry,
  Color,
  DataTexture,
  type Material,
  RepeatWrapping,
  SRGBColorSpace,
} from "three";
import { DYES } from "../../figures/shapes";
import { STRIPED_DYES, STRIPES } from "../../figures/stripes";
import { PAINT } from "./meshes";

/** The middles of the texture's columns: one is all white, and the other has the stripes. */
const COLUMNS = { plain: 0.25, striped: 0.75 };
/** The shader centres a stripe on each whole number. */
const PHASE = 0.25;

/** Takes the top's colour out of a dyed pattern's vertices. Returns the material that puts it back. */
export function stripe(geometry: BufferGeometry, pattern: BufferGeometry, top: Color): Material {
  const { position, color, binding } = pattern.attributes;
  const places = new BufferAttribute(new Float32Array(2 * position.count), 2);
  for (let vertex = 0; vertex < position.count; vertex++) {
    const isStriped = STRIPED_DYES.includes(DYES[binding.getW(vertex)]);
    const height = position.getY(vertex) * STRIPES.perMetre + PHASE;
    places.setXY(vertex, isStriped ? COLUMNS.striped : COLUMNS.plain, height);
    if (isStriped) {
      const shade = Math.min(color.getX(vertex), 1);
      geometry.attributes.color.setXYZ(vertex, shade, shade, shade);
    }
  }
  geometry.setAttribute("uv", places);
  return Object.assign(PAINT.clone(), { name: "stripes", map: textureOf(top) });
}

function textureOf(top: Color): DataTexture {
  const lightness = top.toArray().reduce((sum, part, at) => sum + part * STRIPES.weights[at], 0);
  const contrast = new Color().setScalar(
    lightness > STRIPES.paleFrom ? STRIPES.black : STRIPES.white,
  );
  const texels = [new Color(), contrast, new Color(), top].flatMap((texel) => {
    const hex = texel.getHex();
    return [hex >> 16, (hex >> 8) & 0xff, hex & 0xff, 0xff];
  });
  const texture = new DataTexture(new Uint8Array(texels), 2, 2);
  texture.colorSpace = SRGBColorSpace;
  texture.wrapT = RepeatWrapping;
  return texture;
}
