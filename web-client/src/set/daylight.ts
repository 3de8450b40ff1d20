import {
  BackSide,
  Color,
  DirectionalLight,
  Fog,
  Group,
  HemisphereLight,
  MathUtils,
  Mesh,
  type PerspectiveCamera,
  ShaderMaterial,
  SphereGeometry,
  Vector3,
} from "three";
import { advance, toStage } from "../common/geometry";

/** Even night is a bright "day for night": the action must always read. */
const MOODS = {
  noon: { sun: "#fff1dc", sky: "#e3ebf7", bounce: "#e6d3b8", haze: "#eee6d8", zenith: "#8fb8dc" },
  golden: { sun: "#ffcf9c", sky: "#dcd8e8", bounce: "#d2ae90", haze: "#f2d9bd", zenith: "#93aad0" },
  night: { sun: "#8e9cc4", sky: "#8f9bc6", bounce: "#8a7c80", haze: "#5a6384", zenith: "#27304f" },
};

const MIN_SHADOW_RADIUS = 22;
const MAX_SHADOW_RADIUS = 1000;
/** Beyond the shadows' radius, so that a tall building outside it still casts into it. */
const SUN_CLEARANCE = 200;
const SHADOW_BIAS_METRES = 0.032;

/** The distances at which the haze begins and hides all, for a camera this far from its focus. */
export function hazeAt(range: number): { near: number; far: number } {
  return { near: range * 0.9 + 8, far: range * 2.6 + 260 };
}

/** Sun, sky and haze, which follow the world's clock. */
export class Daylight {
  readonly object = new Group();
  readonly fog = new Fog(MOODS.noon.haze);
  /** In seconds since midnight. */
  clock = 0;
  /** From 0 by day to 1 at night. */
  dusk = 0;
  /** Anticlockwise from east. */
  sunAzimuth = -Math.PI / 2;
  private readonly sun = new DirectionalLight(undefined, 2.6);
  /** Shines level from the camera, so that faces read in a shot against the sun. */
  private readonly fill = new DirectionalLight(undefined, 0.65);
  private readonly ambience = new HemisphereLight(undefined, undefined, 2.05);
  private readonly zenith = new Color();
  private readonly dome = createDome(this.fog.color, this.zenith);
  private readonly towardsSun = new Vector3();

  constructor() {
    this.sun.castShadow = true;
    this.sun.shadow.radius = 2;
    this.object.add(this.sun, this.sun.target, this.fill, this.ambience, this.dome);
  }

  setShadowSize(pixels: number): void {
    const { shadow } = this.sun;
    if (shadow.mapSize.x !== pixels) {
      shadow.mapSize.setScalar(pixels);
      shadow.dispose();
      shadow.map = null;
    }
  }

  setClock(secondsSinceMidnight: number): void {
    this.clock = secondsSinceMidnight;
    const dayAngle = (secondsSinceMidnight / 3600 - 13) * (Math.PI / 12);
    const height = Math.cos(dayAngle);
    const golden = 1 - MathUtils.smoothstep(height, 0, 0.5);
    this.dusk = 1 - MathUtils.smoothstep(height, -0.4, -0.05);
    const mix = (color: Color, part: keyof typeof MOODS.noon): void => {
      color.set(MOODS.noon[part]).lerp(new Color(MOODS.golden[part]), golden);
      color.lerp(new Color(MOODS.night[part]), this.dusk);
    };
    mix(this.sun.color, "sun");
    mix(this.fill.color, "sky");
    mix(this.ambience.color, "sky");
    mix(this.ambience.groundColor, "bounce");
    mix(this.fog.color, "haze");
    mix(this.zenith, "zenith");
    // It swings about the south and stays high, so that long shadows never swallow the scene.
    this.sunAzimuth = -Math.PI / 2 - 1.25 * Math.tanh(3 * Math.sin(dayAngle));
    const slope = 0.7 + 0.45 * Math.abs(height);
    toStage([...advance([0, 0], this.sunAzimuth, 1), slope], this.towardsSun).normalize();
  }

  /** Spends the shadow map, and places the haze, around what the camera is looking at. */
  follow(camera: PerspectiveCamera, focus: Vector3): void {
    const range = camera.position.distanceTo(focus);
    this.dome.position.copy(camera.position);
    this.dome.scale.setScalar(camera.far / 2);
    Object.assign(this.fog, hazeAt(range));

    // Whole steps of size and whole texels of travel keep shadows' edges from crawling.
    const wanted = MathUtils.clamp(range * 0.75 + 14, MIN_SHADOW_RADIUS, MAX_SHADOW_RADIUS);
    const radius = 1.25 ** Math.ceil(Math.log(wanted) / Math.log(1.25));
    const { shadow, target, position } = this.sun;
    const texel = (2 * radius) / shadow.mapSize.x;
    const ahead = camera.getWorldDirection(new Vector3()).setY(0);
    this.fill.position.copy(ahead).negate();
    const facing = shadow.camera.quaternion;
    target.position.copy(focus).addScaledVector(ahead, MIN_SHADOW_RADIUS / 2);
    target.position.applyQuaternion(facing.clone().invert());
    target.position.divideScalar(texel).round().multiplyScalar(texel).applyQuaternion(facing);
    position.copy(target.position).addScaledVector(this.towardsSun, radius + SUN_CLEARANCE);
    shadow.camera.far = 2 * (radius + SUN_CLEARANCE);
    shadow.bias = -SHADOW_BIAS_METRES / shadow.camera.far;
    shadow.normalBias = texel * 1.8;
    Object.assign(shadow.camera, { left: -radius, right: radius, bottom: -radius, top: radius });
    shadow.camera.updateProjectionMatrix();
  }
}

function createDome(haze: Color, zenith: Color): Mesh {
  const material = new ShaderMaterial({
    side: BackSide,
    depthWrite: false,
    uniforms: { haze: { value: haze }, zenith: { value: zenith } },
    vertexShader: `
      varying float altitude;
      void main() {
        altitude = position.y;
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
      }`,
    fragmentShader: `
      uniform vec3 haze;
      uniform vec3 zenith;
      varying float altitude;
      void main() {
        gl_FragColor = vec4(mix(haze, zenith, smoothstep(0.0, 0.22, altitude)), 1.0);
        #include <colorspace_fragment>
      }`,
  });
  const dome = new Mesh(new SphereGeometry(1, 16, 12), material);
  dome.renderOrder = 1;
  return dome;
}
