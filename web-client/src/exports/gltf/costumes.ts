import { BufferAttribute, BufferGeometry, type Material, Vector3 } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Appearance } from "../../figures/looks";
import { buildProp, type Prop } from "../../figures/props";
import { HEAD, JOINTS } from "../../figures/rig";
import { DYES } from "../../figures/shapes";
import { PARTS, type PartName } from "../../figures/wardrobe";
import { PAINT, packColors, plainGeometry } from "./meshes";
import { stripe } from "./stripes";

type Costume = [geometry: BufferGeometry, material: Material];

/** People's shapes, with what the crowd's shader does to each baked in. All else is shared. */
export class Costumes {
  private readonly patterns = new Map<string, BufferGeometry>();
  private readonly props = new Map<Prop, BufferGeometry>();

  skinned(appearance: Appearance): Costume {
    const pattern = this.patternOf(appearance.nearParts);
    const { skinIndex, skinWeight } = pattern.attributes;
    const [geometry, material] = dyed(pattern, appearance);
    geometry
      .setAttribute("position", thickened(pattern, appearance.girths))
      .setAttribute("skinIndex", skinIndex)
      .setAttribute("skinWeight", skinWeight);
    return [geometry, material];
  }

  rigid(appearance: Appearance): Costume {
    return dyed(this.patternOf(appearance.farParts), appearance);
  }

  prop(prop: Prop): BufferGeometry {
    const geometry = this.props.get(prop) ?? plainGeometry(mergeGeometries(buildProp(prop)));
    this.props.set(prop, geometry);
    return geometry;
  }

  private patternOf(parts: readonly PartName[]): BufferGeometry {
    const pattern =
      this.patterns.get(parts.join()) ??
      withSkin(mergeGeometries(parts.flatMap((part) => PARTS[part]())));
    this.patterns.set(parts.join(), pattern);
    return pattern;
  }
}

/** From the shader's `binding`: two bones, and the weight of the second. */
function withSkin(pattern: BufferGeometry): BufferGeometry {
  const { binding } = pattern.attributes;
  const bones = new BufferAttribute(new Uint8Array(4 * binding.count), 4);
  const weights = new BufferAttribute(new Float32Array(4 * binding.count), 4);
  for (let vertex = 0; vertex < binding.count; vertex++) {
    const [first, second] = [binding.getX(vertex), binding.getY(vertex)];
    const share = first === second ? 0 : binding.getZ(vertex);
    bones.setXY(vertex, share < 1 ? first : 0, share > 0 ? second : 0);
    weights.setXY(vertex, 1 - share, share);
  }
  return pattern.setAttribute("skinIndex", bones).setAttribute("skinWeight", weights);
}

function dyed(pattern: BufferGeometry, { colors, striped }: Appearance): Costume {
  const { position, normal, color, binding } = pattern.attributes;
  const geometry = new BufferGeometry().setIndex(pattern.index);
  const tinted = packColors(color, (vertex) => colors[DYES[binding.getW(vertex)]]);
  geometry.attributes = { position, normal, color: tinted };
  return [geometry, striped ? stripe(geometry, pattern, colors.top) : PAINT];
}

function thickened(pattern: BufferGeometry, girths: readonly number[]): BufferAttribute {
  const { position, skinIndex, skinWeight } = pattern.attributes;
  const result = new BufferAttribute(new Float32Array(3 * position.count), 3);
  const [sum, point, girth] = [new Vector3(), new Vector3(), new Vector3()];
  for (let vertex = 0; vertex < position.count; vertex++) {
    sum.setScalar(0);
    for (const part of [0, 1]) {
      const bone = skinIndex.getComponent(vertex, part);
      const { rest } = JOINTS[bone];
      girth.set(girths[bone], bone === HEAD ? girths[bone] : 1, girths[bone]);
      point.fromBufferAttribute(position, vertex).sub(rest).multiply(girth).add(rest);
      sum.addScaledVector(point, skinWeight.getComponent(vertex, part));
    }
    result.setXYZ(vertex, sum.x, sum.y, sum.z);
  }
  return result;
}
