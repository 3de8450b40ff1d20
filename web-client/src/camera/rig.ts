import { MathUtils, MOUSE, PerspectiveCamera, TOUCH, type Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { fromStage, type Point3, toStage } from "../common/geometry";
import type { Format } from "../shots/cameras";
import { lensOf, type Pose } from "../shots/pose";
import {
  approach,
  eyeOf,
  isSameShot,
  type Lens,
  type Pace,
  type Shot,
  shotFrom,
} from "../shots/shot";

export interface Rectangle {
  left: number;
  top: number;
  width: number;
  height: number;
}

export const FIELD_OF_VIEW_DEGREES = 33;
const REFRAME_PER_SECOND = 5;
/** In radians from straight above the focus. */
const STEEPEST = { free: Math.PI / 2 - 0.03, posed: Math.PI * 0.8 };
const NEAREST_METRES = { free: 2, posed: 0.5 };
/** A placed camera may have somebody right in front of it, however far off its focus is. */
const POSED_NEAR_METRES = 0.3;

/** The largest rectangle of an aspect in the middle of another. */
function fitted({ left, top, width, height }: Rectangle, aspect: number): Rectangle {
  const across = Math.min(width, height * aspect);
  const up = across / aspect;
  return {
    left: left + (width - across) / 2,
    top: top + (height - up) / 2,
    width: across,
    height: up,
  };
}

/** The camera, and the mouse, touch and keys that move it. */
export class Rig {
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW_DEGREES);
  shot: Shot = { focus: [0, 0, 0], azimuth: 0, pitch: 0.5, range: 20 };
  /** In degrees from top to bottom. The camera eases towards it. */
  fieldOfView = FIELD_OF_VIEW_DEGREES;
  /** That of the world's camera which it is looking through. */
  pose: Pose | null = null;
  private readonly controls: OrbitControls;
  private isPointerClaimed = false;
  private size = { width: 1, height: 1 };
  private clear: Rectangle = { left: 0, top: 0, width: 1, height: 1 };
  /** Of the picture's centre from the canvas's, in pixels. */
  private offset: readonly number[] = [0, 0];

  /** `onSteer` is offered the shot that the user's input asks for. */
  constructor(canvas: HTMLCanvasElement, onSteer: (shot: Shot) => void) {
    this.controls = new OrbitControls(this.camera);
    this.lookThrough(null);
    this.controls.zoomSpeed = 2.5;
    this.controls.keyPanSpeed = 24;
    this.controls.keyRotateSpeed = 8;
    this.controls.connect(canvas);
    this.controls.listenToKeyEvents(canvas);
    this.controls.addEventListener("change", () => {
      onSteer(shotFrom(fromStage(this.camera.position), fromStage(this.controls.target)));
    });
  }

  get eye(): Point3 {
    return eyeOf(this.shot);
  }

  get focus(): Vector3 {
    return this.controls.target;
  }

  get lens(): Lens {
    const perPixel = (2 * Math.tan(MathUtils.degToRad(this.fieldOfView / 2))) / this.size.height;
    // A phone's panels may cover nearly everything; framing for a sliver would show nothing.
    const { width, height } = this.clear;
    return {
      across: Math.max(width, this.size.width / 2) * perPixel,
      up: Math.max(height, this.size.height / 2) * perPixel,
    };
  }

  /** `clear` is the part of the canvas that no panel covers. */
  resize(width: number, height: number, clear: Rectangle): void {
    this.size = { width, height };
    this.clear = clear;
  }

  allow(moves: { rotate: boolean; pan: boolean; maxRange: number }): void {
    const { controls } = this;
    controls.enableRotate = moves.rotate;
    controls.enablePan = moves.pan;
    controls.zoomToCursor = moves.pan;
    controls.maxDistance = moves.maxRange;
    this.claimPointer(this.isPointerClaimed);
  }

  /** While it is claimed, the left button and a lone finger do not move the camera. */
  claimPointer(isClaimed: boolean): void {
    const { controls } = this;
    const [mouse, touch] = controls.enableRotate
      ? [MOUSE.ROTATE, TOUCH.ROTATE]
      : [MOUSE.PAN, TOUCH.PAN];
    this.isPointerClaimed = isClaimed;
    controls.mouseButtons.LEFT = isClaimed ? null : mouse;
    controls.touches.ONE = isClaimed ? null : touch;
  }

  /** Takes exactly this pose, with its frame fitted between the panels, until it is given null. */
  lookThrough(pose: Pose | null): void {
    this.pose = pose;
    // A camera that is being framed may look up, and is slid across its own picture.
    this.controls.maxPolarAngle = pose ? STEEPEST.posed : STEEPEST.free;
    this.controls.screenSpacePanning = pose !== null;
    this.controls.minDistance = pose ? NEAREST_METRES.posed : NEAREST_METRES.free;
    if (pose) {
      this.shot = shotFrom(pose.eye, pose.focus);
    }
  }

  /** The pose whose frame would hold just what is there now. */
  poseFor({ sensor, aspect }: Format): Pose {
    const { camera, shot, size } = this;
    const perPixel = (2 * Math.tan(MathUtils.degToRad(camera.fov / 2))) / size.height;
    const lens = sensor / (this.frameOf(aspect).width * perPixel);
    return { eye: this.eye, focus: shot.focus, lens, sensor, aspect };
  }

  /** Where on the canvas a picture of this aspect lies. */
  frameOf(aspect: number): Rectangle {
    return fitted(this.clear, aspect);
  }

  /** Returns whether it has arrived. */
  moveTowards(goal: Shot, pace: Pace, seconds: number): boolean {
    const next = approach(this.shot, goal, pace, seconds);
    const hasArrived = isSameShot(next, goal);
    this.shot = hasArrived ? goal : next;
    return hasArrived;
  }

  /** Puts the camera where the shot says. Returns whether its picture has changed. */
  apply(elapsed: number): boolean {
    const { camera, shot, size, clear, pose } = this;
    const before = camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse);
    const wanted = [
      size.width / 2 - clear.left - clear.width / 2,
      size.height / 2 - clear.top - clear.height / 2,
    ];
    this.offset = wanted.map((goal, axis) => {
      const next = MathUtils.damp(this.offset[axis], goal, REFRAME_PER_SECOND, elapsed);
      return pose || Math.abs(next - goal) < 1 ? goal : next;
    });
    const fov = MathUtils.damp(camera.fov, this.fieldOfView, REFRAME_PER_SECOND, elapsed);
    camera.fov = Math.abs(fov - this.fieldOfView) < 0.05 ? this.fieldOfView : fov;
    if (pose) {
      const up = (lensOf(pose).up * size.height) / this.frameOf(pose.aspect).height;
      camera.fov = MathUtils.radToDeg(2 * Math.atan(up / 2));
    }
    toStage(this.eye, camera.position);
    camera.lookAt(toStage(shot.focus, this.controls.target));
    camera.near = pose ? POSED_NEAR_METRES : Math.max(shot.range * 0.05, 0.3);
    camera.far = shot.range * 4 + 600;
    const [x, y] = this.offset;
    camera.setViewOffset(size.width, size.height, x, y, size.width, size.height);
    camera.updateMatrixWorld();
    return !camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse).equals(before);
  }
}
