import { MathUtils, PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { toStage } from "../common/geometry";
import { Daylight } from "../set/daylight";
import type { Sight } from "../set/scenery";
import { aim, type Pose } from "../shots/pose";
import { shotFrom } from "../shots/shot";
import { SETTLE_SECONDS, type Tableau } from "../stage/tableau";
import type { Reenactment } from "./reenactment";

/** After a jump, this much is acted unseen, so that walkers are in their stride. */
const RUN_UP_TICKS = 20;
const POLL_MS = 2;
const ROUNDING_PIXELS = 2;
const SHADOW_PIXELS = { perPixel: 2, least: 1024, most: 4096 };
const NEAR_METRES = { least: 0.1, perMetreOfRange: 0.01 };
const FAR_METRES = { least: 600, perMetreOfRange: 4 };

export interface Size {
  width: number;
  height: number;
}

export interface Exposure {
  tick: number;
  pose: Pose;
  /** What the scenery gives way to. */
  sights: readonly Sight[];
}

/** Sets a camera's near and far planes for what it looks at. */
export function clipFor(camera: PerspectiveCamera, { eye, focus }: Pose): void {
  const { range } = shotFrom(eye, focus);
  camera.near = Math.max(range * NEAR_METRES.perMetreOfRange, NEAR_METRES.least);
  camera.far = range * FAR_METRES.perMetreOfRange + FAR_METRES.least;
}

/** Draws a take off screen. It reads no clock, so the same exposures in turn give the same pictures. */
export class Projector {
  private readonly renderer = openRenderer();
  private readonly scene = new Scene();
  private readonly daylight = new Daylight();
  private readonly camera = new PerspectiveCamera();
  private actedTick = -Infinity;

  /** `breathe` is awaited between pieces of long work. */
  constructor(
    private readonly reenactment: Reenactment,
    private readonly breathe: () => Promise<void>,
  ) {
    this.renderer.shadowMap.enabled = true;
    this.scene.add(this.daylight.object);
    this.scene.fog = this.daylight.fog;
  }

  /** Copies the picture into the middle of a canvas, as large as fits. */
  async project(exposure: Exposure, brush: CanvasRenderingContext2D): Promise<void> {
    const { tick, pose, sights } = exposure;
    clipFor(this.camera, pose);
    aim(this.camera, pose);
    await this.runUpTo(tick);
    const { tableau, seconds } = this.act(tick);
    await tableau.scenery.detailAround([pose.eye, pose.focus], this.breathe);
    tableau.scenery.reveal(pose.eye, sights, seconds);
    const { width, height } = brush.canvas;
    const size = fit(pose.aspect, brush.canvas);
    this.light(tableau, exposure, size);
    await this.render(tableau, size);
    brush.fillStyle = "#000";
    brush.fillRect(0, 0, width, height);
    brush.drawImage(
      this.renderer.domElement,
      (width - size.width) >> 1,
      (height - size.height) >> 1,
    );
  }

  dispose(): void {
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }

  private async runUpTo(tick: number): Promise<void> {
    if (tick < this.actedTick || tick > this.actedTick + RUN_UP_TICKS) {
      this.actedTick = -Infinity;
      const first = Math.max(tick - RUN_UP_TICKS, this.reenactment.screening.take.first);
      for (let earlier = first; earlier < tick; earlier++) {
        const { tableau, seconds } = this.act(earlier);
        tableau.scenery.reveal([0, 0, 0], [], seconds);
        await this.breathe();
      }
    }
  }

  private act(tick: number): { tableau: Tableau; seconds: number } {
    const tableau = this.reenactment.moveTo(tick);
    const seconds = Math.min((tick - this.actedTick) * tableau.world.tickSeconds, SETTLE_SECONDS);
    this.actedTick = tick;
    tableau.figures.update(tableau.poses, seconds, this.camera);
    tableau.moveThings(seconds);
    return { tableau, seconds };
  }

  private light({ world, scenery }: Tableau, { tick, pose }: Exposure, size: Size): void {
    const { daylight } = this;
    const { perPixel, least, most } = SHADOW_PIXELS;
    const wanted = MathUtils.floorPowerOfTwo(Math.max(size.width, size.height) * perPixel);
    daylight.setShadowSize(MathUtils.clamp(wanted, least, most));
    daylight.setClock(this.reenactment.screening.take.clockAt(tick));
    daylight.follow(this.camera, toStage(pose.focus));
    scenery.animate(tick * world.tickSeconds, daylight);
  }

  private async render(tableau: Tableau, { width, height }: Size): Promise<void> {
    const { renderer, scene } = this;
    const gl = renderer.getContext() as WebGL2RenderingContext;
    if (gl.drawingBufferWidth !== width || gl.drawingBufferHeight !== height) {
      renderer.setSize(width, height, false);
    }
    scene.add(tableau.object);
    renderer.render(scene, this.camera);
    await drawn(gl);
    if (gl.isContextLost() || gl.drawingBufferWidth < width) {
      throw new Error("The graphics card could not draw this picture. Try a smaller size.");
    }
  }
}

function openRenderer(): WebGLRenderer {
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("webgl2", {
    alpha: false,
    antialias: true,
    preserveDrawingBuffer: true,
  });
  if (!context) {
    throw new Error("This browser cannot draw in 3D, since it has no WebGL 2.");
  }
  return new WebGLRenderer({ canvas, context });
}

/**
 * Copying a picture that is still being drawn would hold up the whole page. A hidden page can bear
 * that, and its timers are too slow to wait with.
 */
async function drawn(gl: WebGL2RenderingContext): Promise<void> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.flush();
  while (fence && !document.hidden && gl.clientWaitSync(fence, 0, 0) === gl.TIMEOUT_EXPIRED) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  gl.deleteSync(fence);
}

/** A frame that misses the aspect only by rounding is filled. */
function fit(aspect: number, { width, height }: Size): Size {
  const snap = (wanted: number, most: number): number =>
    wanted > most - ROUNDING_PIXELS ? most : Math.round(wanted);
  return { width: snap(height * aspect, width), height: snap(width / aspect, height) };
}
