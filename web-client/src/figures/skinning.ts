/** Skins a whole crowd on the GPU: every figure's bones and colours lie in textures that the vertex shader reads. */
import {
  DataTexture,
  FloatType,
  type Material,
  MeshDepthMaterial,
  MeshStandardMaterial,
  type Quaternion,
  RGBAFormat,
  Vector3,
} from "three";
import type { Appearance } from "./looks";
import type { Bones } from "./performer";
import { BONE_COUNT, HEAD, JOINTS, PROP_BONE } from "./rig";
import { DYES } from "./shapes";
import { STRIPED_DYES, STRIPES } from "./stripes";

const TEXEL = 4;
const TEXTURE_WIDTH = 2048;
/** A figure's texels: where it stands, its opacity, then a rotation and a position with girth for each bone. */
const FIRST_BONE_TEXEL = 2;
const POSE_TEXELS = FIRST_BONE_TEXEL + 2 * BONE_COUNT;

const VARYINGS = "varying vec2 vStripe; varying float vOpacity;";

const VERTEX_HEADER = `
uniform highp sampler2D poses;
uniform highp sampler2D dyes;
uniform vec3 rests[${BONE_COUNT}];
attribute float figure;
attribute vec4 binding;

vec4 fetch(highp sampler2D table, int texel) {
  return texelFetch(table, ivec2(texel % ${TEXTURE_WIDTH}, texel / ${TEXTURE_WIDTH}), 0);
}

vec3 rotate(vec4 q, vec3 v) {
  return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

void addBone(int bone, float weight, inout vec3 point, inout vec3 facing) {
  int texel = int(figure) * ${POSE_TEXELS} + ${FIRST_BONE_TEXEL} + 2 * bone;
  vec4 rotation = fetch(poses, texel);
  vec4 joint = fetch(poses, texel + 1);
  vec3 girth = vec3(joint.w, bone == ${HEAD} ? joint.w : 1.0, joint.w);
  point += weight * (joint.xyz + rotate(rotation, (position - rests[bone]) * girth));
  facing += weight * rotate(rotation, normal);
}

void skin(out vec3 point, out vec3 facing) {
  point = vec3(0.0);
  facing = vec3(0.0);
  addBone(int(binding.x), 1.0 - binding.z, point, facing);
  if (binding.z > 0.0) {
    addBone(int(binding.y), binding.z, point, facing);
  }
  vec4 place = fetch(poses, int(figure) * ${POSE_TEXELS});
  vec2 ahead = vec2(cos(radians(place.z)), sin(radians(place.z)));
  mat3 turn = mat3(-ahead.y, 0.0, -ahead.x, 0.0, 1.0, 0.0, ahead.x, 0.0, -ahead.y);
  point = turn * point * place.w + vec3(place.x, 0.0, -place.y);
  facing = turn * facing;
}
`;

const VERTEX_DYE = `
#include <color_vertex>
vec4 dye = binding.w < 0.0 ? vec4(1.0, 1.0, 1.0, 0.0) : fetch(dyes, int(figure) * ${DYES.length} + int(binding.w));
vColor.rgb *= dye.rgb;
vOpacity = fetch(poses, int(figure) * ${POSE_TEXELS} + 1).x;
vStripe = vec2(position.y * ${STRIPES.perMetre}.0, dye.a);
`;

/** Stripes fade into their average where they get too fine to draw. */
const FRAGMENT_STRIPES = `
#include <color_fragment>
float blur = 2.0 * fwidth(vStripe.x) + 0.01;
float stripe = smoothstep(0.5 - blur, 0.5 + blur, abs(2.0 * fract(vStripe.x) - 1.0));
vec3 contrast = vec3(dot(diffuseColor.rgb, vec3(${STRIPES.weights})) > ${STRIPES.paleFrom} ? ${STRIPES.black} : ${STRIPES.white});
diffuseColor.rgb = mix(diffuseColor.rgb, contrast, stripe * vStripe.y);
diffuseColor.a = vOpacity;
`;

class Table {
  readonly values: Float32Array;
  readonly texture: DataTexture;

  constructor(texels: number) {
    const rows = Math.max(Math.ceil(texels / TEXTURE_WIDTH), 1);
    this.values = new Float32Array(rows * TEXTURE_WIDTH * TEXEL);
    this.texture = new DataTexture(this.values, TEXTURE_WIDTH, rows, RGBAFormat, FloatType);
    this.texture.needsUpdate = true;
  }

  set(texel: number, x: number, y: number, z: number, w: number): void {
    const at = texel * TEXEL;
    this.values[at] = x;
    this.values[at + 1] = y;
    this.values[at + 2] = z;
    this.values[at + 3] = w;
  }
}

export class Skinning {
  readonly material = new MeshStandardMaterial({
    vertexColors: true,
    roughness: 0.85,
    alphaToCoverage: true,
  });
  readonly depthMaterial = new MeshDepthMaterial();
  private readonly poses: Table;
  private readonly dyes: Table;

  constructor(capacity: number) {
    this.poses = new Table(capacity * POSE_TEXELS);
    this.dyes = new Table(capacity * DYES.length);
    this.extend(this.material);
    this.extend(this.depthMaterial);
  }

  dress(figure: number, { colors, striped }: Appearance): void {
    DYES.forEach((dye, index) => {
      const { r, g, b } = colors[dye];
      const stripes = striped && STRIPED_DYES.includes(dye);
      this.dyes.set(figure * DYES.length + index, r, g, b, stripes ? 1 : 0);
    });
    this.dyes.texture.needsUpdate = true;
  }

  setOpacity(figure: number, opacity: number): void {
    this.poses.set(figure * POSE_TEXELS + 1, opacity, 0, 0, 0);
  }

  setPlace(figure: number, x: number, y: number, headingDegrees: number, scale: number): void {
    this.poses.set(figure * POSE_TEXELS, x, y, headingDegrees, scale);
  }

  setBones(figure: number, bones: Bones, girths: readonly number[]): void {
    for (let bone = 0; bone < JOINTS.length; bone++) {
      this.setBone(figure, bone, bones.positions[bone], bones.rotations[bone], girths[bone]);
    }
  }

  setProp(figure: number, grip: Vector3, turn: Quaternion): void {
    this.setBone(figure, PROP_BONE, grip, turn, 1);
  }

  upload(): void {
    this.poses.texture.needsUpdate = true;
  }

  dispose(): void {
    for (const resource of [
      this.material,
      this.depthMaterial,
      this.poses.texture,
      this.dyes.texture,
    ]) {
      resource.dispose();
    }
  }

  private setBone(
    figure: number,
    bone: number,
    at: Vector3,
    turn: Quaternion,
    girth: number,
  ): void {
    const texel = figure * POSE_TEXELS + FIRST_BONE_TEXEL + 2 * bone;
    this.poses.set(texel, turn.x, turn.y, turn.z, turn.w);
    this.poses.set(texel + 1, at.x, at.y, at.z, girth);
  }

  /** The depth shader has no colour or normal step, so those replacements leave it alone. */
  private extend(material: Material): void {
    material.onBeforeCompile = (shader) => {
      shader.uniforms.poses = { value: this.poses.texture };
      shader.uniforms.dyes = { value: this.dyes.texture };
      shader.uniforms.rests = { value: [...JOINTS.map((joint) => joint.rest), new Vector3()] };
      shader.vertexShader = shader.vertexShader
        .replace(
          "void main() {",
          `${VERTEX_HEADER} ${VARYINGS} void main() { vec3 point, facing; skin(point, facing);`,
        )
        .replace("#include <color_vertex>", VERTEX_DYE)
        .replace("#include <beginnormal_vertex>", "vec3 objectNormal = facing;")
        .replace("#include <begin_vertex>", "vec3 transformed = point;");
      shader.fragmentShader = shader.fragmentShader
        .replace("void main() {", `${VARYINGS} void main() {`)
        .replace("#include <color_fragment>", FRAGMENT_STRIPES);
    };
  }
}
