/** People too far off to need limbs: one point each, on which the shader paints a small person. */
import {
  BufferGeometry,
  DynamicDrawUsage,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Points,
  ShaderMaterial,
  UniformsLib,
  UniformsUtils,
  Vector2,
} from "three";

/** The numbers that `chooseTints` gives for one person. */
export const TINT_COUNT = 4;
/** East and north; a walk's way east and north and its phase; then the tints. */
const WALK_AT = 2;
const TINTS_AT = 5;
const STRIDE = TINTS_AT + TINT_COUNT;

const VERTEX_SHADER = `
#include <fog_pars_vertex>
uniform float pictureHeight;
uniform float seconds;
attribute vec3 walk;
attribute vec4 tints;
varying vec3 top, bottom, skin, hair;
varying float upright, pixel;

const float HEIGHT = 1.75;
const float WALKING_SPEED = 1.1;
// A speck is enlarged to this, or a crowd would vanish from high above.
const float LEAST_PIXELS = 4.0;
const float MOST_ENLARGEMENT = 2.4;

vec3 unpack(float hex) {
  vec3 srgb = mod(floor(hex / vec3(65536.0, 256.0, 1.0)), 256.0) / 255.0;
  return pow(srgb, vec3(2.2));
}

void main() {
  float laps = walk.z + seconds * WALKING_SPEED / (2.0 * length(walk.xy) + 0.01);
  vec2 place = position.xy + walk.xy * abs(2.0 * fract(laps) - 1.0);
  vec3 middle = vec3(place.x, HEIGHT / 2.0, -place.y);
  vec4 mvPosition = viewMatrix * vec4(middle, 1.0);
  gl_Position = projectionMatrix * mvPosition;
  float pixels = HEIGHT * projectionMatrix[1][1] * pictureHeight / (2.0 * gl_Position.w);
  gl_PointSize = clamp(LEAST_PIXELS, pixels, pixels * MOST_ENLARGEMENT);
  pixel = 1.0 / gl_PointSize;
  upright = length(normalize(cameraPosition - middle).xz);
  top = unpack(tints.x);
  bottom = unpack(tints.y);
  skin = unpack(tints.z);
  hair = unpack(tints.w);
  #include <fog_vertex>
}`;

/** Lengths are shares of a person's height, from their middle. From above, they are foreshortened. */
const FRAGMENT_SHADER = `
#include <common>
#include <lights_pars_begin>
#include <fog_pars_fragment>
varying vec3 top, bottom, skin, hair;
varying float upright, pixel;

void paint(inout vec4 canvas, vec3 color, vec2 at, float low, float high, float radius) {
  float beyond = distance(at, vec2(0.0, clamp(at.y, low * upright, high * upright))) - radius;
  float cover = clamp(0.5 - beyond / pixel, 0.0, 1.0);
  canvas = mix(canvas, vec4(color, 1.0), cover);
}

void main() {
  vec2 at = vec2(gl_PointCoord.x - 0.5, 0.5 - gl_PointCoord.y);
  vec4 canvas = vec4(0.0);
  paint(canvas, bottom, at, -0.42, 0.0, 0.08);
  paint(canvas, top, at, 0.08, 0.22, 0.12);
  paint(canvas, skin, at, 0.4, 0.4, 0.06);
  paint(canvas, hair, at, 0.45, 0.45, 0.05);
  if (canvas.a < 0.1) discard;
  vec3 light = hemisphereLights[0].skyColor * 0.75 + directionalLights[0].color * 0.3;
  gl_FragColor = vec4(canvas.rgb / canvas.a * light * RECIPROCAL_PI, canvas.a);
  #include <colorspace_fragment>
  #include <fog_fragment>
}`;

export class Sprites {
  readonly object: Points<BufferGeometry, ShaderMaterial>;
  private readonly buffer: InterleavedBuffer;
  private count = 0;

  constructor(capacity: number) {
    const buffer = new InterleavedBuffer(new Float32Array(capacity * STRIDE), STRIDE);
    const geometry = new BufferGeometry()
      .setAttribute("position", new InterleavedBufferAttribute(buffer, 3, 0))
      .setAttribute("walk", new InterleavedBufferAttribute(buffer, 3, WALK_AT))
      .setAttribute("tints", new InterleavedBufferAttribute(buffer, TINT_COUNT, TINTS_AT));
    const own = { pictureHeight: { value: 1 }, seconds: { value: 0 } };
    const material = new ShaderMaterial({
      uniforms: UniformsUtils.merge([UniformsLib.lights, UniformsLib.fog, own]),
      vertexShader: VERTEX_SHADER,
      fragmentShader: FRAGMENT_SHADER,
      lights: true,
      fog: true,
      transparent: true,
    });
    const size = new Vector2();
    this.buffer = buffer.setUsage(DynamicDrawUsage);
    this.object = new Points(geometry, material);
    this.object.frustumCulled = false;
    this.object.visible = false;
    this.object.onBeforeRender = (renderer) => {
      material.uniforms.pictureHeight.value = renderer.getDrawingBufferSize(size).y;
    };
  }

  /** `tints` is a table with `TINT_COUNT` numbers for each person. */
  add(x: number, y: number, tints: ArrayLike<number>, person: number): void {
    const { array } = this.buffer;
    const at = this.count++ * STRIDE;
    array[at] = x;
    array[at + 1] = y;
    for (let tint = 0; tint < TINT_COUNT; tint++) {
      array[at + TINTS_AT + tint] = tints[person * TINT_COUNT + tint];
    }
  }

  /** Has the one last added walk this far and back, for ever. `phase` is from 0 to 1. */
  pace(east: number, north: number, phase: number): void {
    const { array } = this.buffer;
    const at = (this.count - 1) * STRIDE + WALK_AT;
    array[at] = east;
    array[at + 1] = north;
    array[at + 2] = phase;
  }

  setClock(seconds: number): void {
    this.object.material.uniforms.seconds.value = seconds;
  }

  /** Shows those added since the last call. */
  flush(): void {
    const count = Math.min(this.count, this.buffer.count);
    this.object.geometry.setDrawRange(0, count);
    this.object.visible = count > 0;
    this.buffer.clearUpdateRanges();
    this.buffer.addUpdateRange(0, count * STRIDE);
    this.buffer.needsUpdate = true;
    this.count = 0;
  }

  dispose(): void {
    this.object.geometry.dispose();
    this.object.material.dispose();
  }
}
