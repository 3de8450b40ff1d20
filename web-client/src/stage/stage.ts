import { type Ray, Raycaster, Scene, Vector2, WebGLRenderer } from "three";
import { type Rectangle, Rig } from "../camera/rig";
import type { Shot } from "../camera/shot";
import type { Session } from "../connection/session";
import { sendTo } from "../inspector/orders";
import { Labels } from "../overlays/labels";
import { Daylight } from "../set/daylight";
import type { View } from "../studio/view";
import { groundUnder, objectUnder } from "./picking";
import { Pointer } from "./pointer";
import { Production } from "./production";
import { Quality } from "./quality";

/** Long enough for any move of the camera, or fade, to finish. */
const SKIP_SECONDS = 60;
/** How long nothing must change before a still is drawn. */
const QUIET_SECONDS = 0.15;

/** The 3D view. It reads the session and the view at each frame, and never waits for React. */
export class Stage {
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly daylight = new Daylight();
  private readonly quality: Quality;
  private readonly pointer: Pointer;
  private readonly rig: Rig;
  private readonly labels: Labels;
  private production: Production | null = null;
  private lastSeconds = 0;
  private changedAt = 0;
  private isStale = true;
  /** What the last two clicks each found selected, the older first. */
  private replaced: readonly (string | null)[] = [];

  /** Null where the browser cannot draw WebGL 2. */
  static open(host: HTMLElement, session: Session, view: View): Stage | null {
    const canvas = document.createElement("canvas");
    // Opaque, or scenery that is fading out would let the page show through.
    const gl = canvas.getContext("webgl2", { alpha: false, antialias: true });
    return gl && new Stage(host, canvas, gl, session, view);
  }

  private constructor(
    host: HTMLElement,
    private readonly canvas: HTMLCanvasElement,
    context: WebGL2RenderingContext,
    private readonly session: Session,
    private readonly view: View,
  ) {
    const layer = Object.assign(document.createElement("div"), { className: "labels" });
    canvas.tabIndex = 0;
    canvas.ariaLabel = "The world in 3D. Arrow keys move the camera; with Shift they turn it.";
    host.append(canvas, layer);
    this.renderer = new WebGLRenderer({ canvas, context });
    this.renderer.shadowMap.enabled = true;
    this.scene.add(this.daylight.object);
    this.scene.fog = this.daylight.fog;
    this.quality = new Quality(context);
    this.pointer = new Pointer(canvas, (event) => this.click(event));
    this.rig = new Rig(canvas, (shot) => this.steer(shot));
    this.labels = new Labels(layer);
    const invalidate = (): void => this.invalidate();
    session.subscribe(invalidate);
    view.subscribe(invalidate);
    canvas.addEventListener("webglcontextrestored", invalidate);
    canvas.addEventListener("dblclick", (event) => this.dive(event));
    this.renderer.setAnimationLoop(() => this.frame(performance.now() / 1000));
  }

  /** `clear` is the part of the page that no panel covers. */
  resize(clear: Rectangle): void {
    this.rig.resize(this.canvas.clientWidth, this.canvas.clientHeight, clear);
    this.invalidate();
  }

  private invalidate(): void {
    this.isStale = true;
    this.changedAt = this.lastSeconds;
  }

  private frame(now: number): void {
    const { world, status, arcs } = this.session.get();
    const view = this.view.get();
    // Without a graphics card a frame may take a second, so a paused world is shown in stills.
    const isStill = this.quality.isSoftware && status?.paused && !this.canvas.matches(":active");
    const elapsed = isStill ? SKIP_SECONDS : now - this.lastSeconds;
    this.lastSeconds = now;
    const moment = status && world?.playback.advance(now, elapsed, status);
    if (!world || !moment) {
      return;
    }
    if (this.production?.world !== world) {
      this.production?.dispose();
      this.production = new Production(world, this.rig);
      this.scene.add(this.production.object);
    }
    this.daylight.setClock(world.clockAt(moment.tick, status));
    this.production.scenery.animate(moment.tick * world.tickSeconds, this.daylight);
    if (this.production.update(moment, elapsed, arcs, view)) {
      this.invalidate();
    }
    // Lets tests and storyboards wait for a picture that has come to rest.
    this.canvas.dataset.restingAt = this.isStale ? "" : String(moment.tick);
    if (this.isStale && (!isStill || now - this.changedAt > QUIET_SECONDS)) {
      this.quality.observe(elapsed);
      this.draw();
      this.labels.draw(this.production.labels(view), this.rig.camera);
    }
  }

  private draw(): void {
    const { renderer, canvas, rig } = this;
    const { pixelRatio, shadowPixels } = this.quality.grade;
    const ratio = Math.min(devicePixelRatio, pixelRatio);
    const size = new Vector2(canvas.clientWidth, canvas.clientHeight);
    if (ratio !== renderer.getPixelRatio() || !size.equals(renderer.getSize(new Vector2()))) {
      renderer.setDrawingBufferSize(size.x, size.y, ratio);
    }
    this.daylight.setShadowSize(shadowPixels);
    this.daylight.follow(rig.camera, rig.focus);
    renderer.render(this.scene, rig.camera);
    this.isStale = false;
  }

  private steer(shot: Shot): void {
    if (this.pointer.mayBeClick) {
      return;
    }
    this.production?.operator.steer(shot);
    if (this.view.get().camera === "story") {
      this.view.set({ camera: "orbit" });
    }
  }

  private rayAt({ offsetX, offsetY }: MouseEvent): Ray {
    const caster = new Raycaster();
    const x = (2 * offsetX) / this.canvas.clientWidth - 1;
    const y = 1 - (2 * offsetY) / this.canvas.clientHeight;
    caster.setFromCamera(new Vector2(x, y), this.rig.camera);
    return caster.ray;
  }

  private dive(event: MouseEvent): void {
    const ground = groundUnder(this.rayAt(event));
    if (ground) {
      // Its two clicks were not meant for whoever was under them.
      this.view.select(this.replaced[0] ?? null);
      this.view.flyTo(ground);
    }
  }

  private click(event: PointerEvent): void {
    const { production, view } = this;
    if (!production) {
      return;
    }
    const ray = this.rayAt(event);
    const { isAiming, selected } = view.get();
    const ground = groundUnder(ray);
    this.replaced = [...this.replaced.slice(-1), selected];
    if (isAiming && selected !== null && ground) {
      sendTo(this.session, selected, ground);
      view.set({ isAiming: false });
    } else {
      const object = objectUnder(ray, production);
      view.select(object === undefined ? null : production.world.scene.objects[object].name);
    }
  }
}
