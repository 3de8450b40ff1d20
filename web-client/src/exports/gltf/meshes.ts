// The view's meshes, which lean on shaders of their own, as any glTF reader can draw them.
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  type InterleavedBufferAttribute,
  MathUtils,
  Mesh,
  MeshLambertMaterial,
  MeshStandardMaterial,
  type Object3D,
} from "three";

/** The ground's layers are painted in order in one plane. Elsewhere they need a depth each. */
const LAYER_METRES = 0.001;
const ROUGHNESS = 0.85;

type Attribute = BufferAttribute | InterleavedBufferAttribute;

export const PAINT = new MeshStandardMaterial({
  name: "paint",
  vertexColors: true,
  roughness: ROUGHNESS,
});

/** Kept between 0 and 1, as glTF demands. `tintOf` gives a vertex's dye, if it has one. */
export function packColors(
  colors: Attribute,
  tintOf?: (vertex: number) => Color | undefined,
): BufferAttribute {
  const packed = new BufferAttribute(new Uint16Array(3 * colors.count), 3, true);
  const color = new Color();
  const within = (part: number): number => MathUtils.clamp(part, 0, 1);
  for (let vertex = 0; vertex < colors.count; vertex++) {
    const tint = tintOf?.(vertex);
    color.fromBufferAttribute(colors, vertex);
    const { r, g, b } = tint ? color.multiply(tint) : color;
    packed.setXYZ(vertex, within(r), within(g), within(b));
  }
  return packed;
}

export function plainGeometry(source: BufferGeometry): BufferGeometry {
  const { position, normal, color, uv } = source.attributes;
  const geometry = new BufferGeometry().setIndex(source.index);
  geometry.attributes = {
    position,
    // Faces that share no corners are flat, which is what a lack of normals means.
    ...(source.index && { normal }),
    ...(color && { color: packColors(color) }),
    ...(uv && { uv }),
  };
  return geometry;
}

/** Those that are shown and solid: not glows, halos, or the ground's fading edge. */
export function solidMeshesIn(object: Object3D): Mesh[] {
  const meshes: Mesh[] = [];
  object.traverseVisible((part) => {
    if (part instanceof Mesh && part.receiveShadow && !part.material.transparent) {
      meshes.push(part);
    }
  });
  return meshes.filter(({ geometry }) => geometry.attributes.position.count > 0);
}

export function copyOfSetPiece({ geometry, material, renderOrder }: Mesh, index: number): Mesh {
  if (!(material instanceof MeshLambertMaterial && material.map)) {
    return Object.assign(new Mesh(plainGeometry(geometry), PAINT), { name: `set ${index + 1}` });
  }
  const { map, color } = material;
  const name = `ground ${index + 1}`;
  map.userData.mimeType = "image/jpeg";
  const surface = new MeshStandardMaterial({ name, map, roughness: ROUGHNESS });
  surface.color.setRGB(
    ...(color.toArray().map((part) => Math.min(part, 1)) as [number, number, number]),
  );
  const layer = Object.assign(new Mesh(plainGeometry(geometry), surface), { name });
  layer.position.y = renderOrder * LAYER_METRES;
  return layer;
}
