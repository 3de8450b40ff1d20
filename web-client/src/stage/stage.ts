import { MathUtils, type Ray, Raycaster, Scene, Vector2, WebGLRenderer } from "three";
import type { Status } from "walkon-client";
import { type Rectangle, Rig } from "../camera/rig";
import { type Point, type Point3, toStage } from "../common/geometry";
import { type Pixel, Pointer } from "../common/pointer";
import type { Moment } from "../connection/playback";
import type { Session } from "../connection/session";
import type { Subscription } from "../connection/subscription";
import type { World } from "../connection/world";
import { Hand } from "../hand/hand";
import { Labels } from "../overlays/labels";
import { Steering } from "../play/steering";
import { Daylight } from "../set/daylight";
import type { Shot } from "../shots/shot";
import type { Studio } from "../studio/context";
import type { View } from "../studio/view";
import { Courtesy } from "./courtesy";
import { groundUnder, objectUnder, pointerUnder } from "./picking";
import { Production } from "./production";
import { Quality } from "./quality";
import { Viewfinder } from "./viewfinder";

/** Long enough for any move of the camera, or fade, to finish. */
const SKIP_SECONDS = 60;
/** How long nothing must change before a still is drawn. */
const QUIET_SECONDS = 0.15;
/** A slow frame must not spin the camera. */
const MAX_TURN_SECONDS = 0.25;
const EDGE_METRES = 0.1;
/** As a share of the way from the middle of the picture to its edge. */
const WELL_IN_VIEW = 0.7;
const NOTHING: readonly string[] = [];
/** Clear of a head and its name. */
const OVERHEAD_METRES = 2.6;

/** The 3D view. It reads the session and the view at each frame, and never waits for React. */
export class Stage {
  readonly hand: Hand;
  private readonly session: Session;
  private readonly view: View;
  private readonly steering: Steering;
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly daylight = new Daylight();
  private readonly quality: Quality;
  private readonly courtesy: Courtesy | null;
  private readonly pointer: Pointer;
  private readonly rig: Rig;
  private readonly viewfinder: Viewfinder;
  private readonly labels: Labels;
  private production: Production | null = null;
  private joined: Subscription | undefined;
  private lastSeconds = 0;
  private changedAt = 0;
  private isStale = true;
  /** What the last two clicks each found selected, the older first. */
  private replaced: readonly (string | null)[] = [];

  /** Null where the browser cannot draw WebGL 2. */
  static open(host: HTMLElement, studio: Studio): Stage | null {
    const canvas = document.createElement("canvas");
    // Opaque, or scenery that is fading out would let the page show through.
    const gl = canvas.getContext("webgl2", { alpha: false, antialias: true });
    return gl && new Stage(host, canvas, gl, studio);
  }

  private constructor(
    host: HTMLElement,
    private readonly canvas: HTMLCanvasElement,
    context: WebGL2RenderingContext,
    private readonly studio: Studio,
  ) {
    const { session, view } = studio;
    this.session = session;
    this.view = view;
    const layer = Object.assign(document.createElement("div"), { className: "labels" });
    canvas.tabIndex = 0;
    canvas.ariaLabel = "The world in 3D. Arrow keys move the camera; with Shift they turn it.";
    host.append(canvas, layer);
    this.renderer = new WebGLRenderer({ canvas, context });
    this.renderer.shadowMap.enabled = true;
    this.scene.add(this.daylight.object);
    this.scene.fog = this.daylight.fog;
    this.quality = new Quality(context);
    this.courtesy = this.quality.isSoftware ? new Courtesy() : null;
    this.pointer = new Pointer(canvas, (event) => this.click(event));
    this.rig = new Rig(canvas, (shot) => this.steer(shot));
    this.viewfinder = new Viewfinder(canvas, this.rig, studio);
    this.scene.add(this.viewfinder.gizmos.object);
    this.labels = new Labels(layer);
    const invalidate = (): void => this.invalidate();
    // After the pointer, whose click must find the hand still busy with its gesture.
    this.hand = new Hand(canvas, studio, {
      groundAt: (pixel) => this.groundAt(pixel),
      objectAt: (pixel) => this.objectAt(pixel),
      claimPointer: (isClaimed) => this.rig.claimPointer(isClaimed),
      redraw: invalidate,
    });
    this.steering = new Steering(studio, () => this.rig.shot.azimuth + Math.PI);
    view.set({
      vantage: {
        canvas,
        hover: (pixel) => this.hand.hover(pixel),
        pointerAt: (pixel) =>
          this.production ? pointerUnder(this.rayAt(pixel), this.production) : undefined,
        poses: () => this.production?.poses,
        pose: (format) => this.rig.poseFor(format),
        show: (point) => this.show(point),
      },
    });
    session.subscribe(invalidate);
    view.subscribe(invalidate);
    canvas.addEventListener("webglcontextrestored", invalidate);
    canvas.addEventListener("dblclick", (event) => this.dive(event));
    canvas.addEventListener("pointermove", (event) => {
      const at = this.groundAt(event);
      studio.company.point(at ? { on: "ground", at } : null);
    });
    canvas.addEventListener("pointerleave", () => studio.company.point(null));
    this.renderer.setAnimationLoop(() => this.frame(performance.now() / 1000));
  }

  /** `clear` is the part of the page that no panel covers. */
  resize(clear: Rectangle): void {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const corner = { left: clear.left - left, top: clear.top - top };
    this.rig.resize(width, height, { ...corner, width: clear.width, height: clear.height });
    this.invalidate();
  }

  /** From the canvas's corner. Undefined if it is behind the camera. */
  pixelOf(at: Point3): Point | undefined {
    const { x, y, z } = toStage(at).project(this.rig.camera);
    const { clientWidth, clientHeight } = this.canvas;
    return Math.abs(z) > 1
      ? undefined
      : [((1 + x) * clientWidth) / 2, ((1 - y) * clientHeight) / 2];
  }

  pixelOver(object: string): Point | undefined {
    const id = this.production?.world.idOf(object);
    const at = id === undefined ? undefined : this.production?.poses.placeOf(id);
    return at && this.pixelOf([...at, OVERHEAD_METRES]);
  }

  private invalidate(): void {
    this.isStale = true;
    this.changedAt = this.lastSeconds;
  }

  private frame(now: number): void {
    const state = this.session.get();
    const { world, status } = state;
    // Without a graphics card a frame may take a second, so a paused world is shown in stills.
    const isSteered =
      this.canvas.matches(":active") && !this.hand.isBusy && !this.pointer.mayBeClick;
    const isStill = this.quality.isSoftware && status?.paused && !isSteered;
    const elapsed = isStill ? SKIP_SECONDS : now - this.lastSeconds;
    const turn = this.steering.turn(Math.min(now - this.lastSeconds, MAX_TURN_SECONDS));
    this.lastSeconds = now;
    const moment = status && world?.playback.advance(now, elapsed, status);
    if (!world || !moment) {
      return;
    }
    const production = this.productionOf(world);
    this.followKeys(production, turn);
    this.advance(production, moment, status, elapsed);
    // Lets tests and storyboards wait for a picture that has come to rest.
    this.canvas.dataset.restingAt = this.isStale ? "" : String(moment.tick);
    const isDue = this.isStale && (!isStill || now - this.changedAt > QUIET_SECONDS);
    if (isDue && (this.courtesy?.allows(now) ?? true)) {
      this.quality.observe(elapsed);
      this.draw();
      this.labels.draw(
        this.viewfinder.subtitle(production.labels(state, this.view.get())),
        this.rig.camera,
      );
    }
  }

  /** A take is staged as an edit is, so that the camera stays where it was. */
  private productionOf(world: World): Production {
    const { production: earlier, rig, hand, viewfinder } = this;
    if (earlier?.world === world) {
      return earlier;
    }
    const joined = this.session.get().liveWorld?.subscription;
    const isEdit = joined === this.joined;
    this.joined = joined;
    this.production = new Production(world, rig, hand, viewfinder, isEdit ? earlier : null);
    earlier?.dispose();
    this.scene.add(this.production.object);
    return this.production;
  }

  private followKeys({ markers }: Production, turn: number): void {
    if (turn !== 0) {
      this.steer({ ...this.rig.shot, azimuth: this.rig.shot.azimuth + turn });
    }
    this.steering.update();
    if (this.steering.isWalking) {
      markers.setDestination(undefined);
    }
  }

  private advance(production: Production, moment: Moment, status: Status, elapsed: number): void {
    const { world, scenery, selection: marks } = production;
    const { tab, selection } = this.studio.bench.get();
    this.daylight.setClock(world.clockAt(moment.tick, status));
    scenery.animate(moment.tick * world.tickSeconds, this.daylight);
    const hasChanged = production.update(moment, elapsed, this.session.get(), this.view.get());
    if (marks.update(tab === null ? NOTHING : selection) || hasChanged) {
      this.invalidate();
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
    if (this.pointer.mayBeClick || this.viewfinder.steer(shot)) {
      return;
    }
    this.production?.operator.steer(shot);
    if (["story", "lens"].includes(this.view.get().camera)) {
      this.view.set({ camera: "orbit" });
    }
  }

  private show(point: Point): void {
    const { x, y, z } = toStage([...point, 0]).project(this.rig.camera);
    const isAside = Math.max(Math.abs(x), Math.abs(y)) > WELL_IN_VIEW || Math.abs(z) > 1;
    // Whatever is being dropped here is under the pointer, and must stay there.
    if (isAside && this.hand.landing === null) {
      this.steer({ ...this.rig.shot, focus: [...point, this.rig.shot.focus[2]] });
    }
  }

  private rayAt({ clientX, clientY }: Pixel): Ray {
    const caster = new Raycaster();
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const x = (2 * (clientX - left)) / width - 1;
    const y = 1 - (2 * (clientY - top)) / height;
    caster.setFromCamera(new Vector2(x, y), this.rig.camera);
    return caster.ray;
  }

  /** The nearest place in the world. */
  private groundAt(pixel: Pixel): Point | undefined {
    const size = this.production?.world.scene.ground.size;
    const point = groundUnder(this.rayAt(pixel));
    const keep = (metres: number, limit: number): number =>
      MathUtils.clamp(metres, EDGE_METRES, limit - EDGE_METRES);
    return size && point && [keep(point[0], size[0]), keep(point[1], size[1])];
  }

  private objectAt(pixel: Pixel): number | undefined {
    return this.production ? objectUnder(this.rayAt(pixel), this.production) : undefined;
  }

  private dive(event: MouseEvent): void {
    const ground = this.groundAt(event);
    const { tool } = this.view.get();
    const isPoking = tool === "hand" && this.objectAt(event) !== undefined;
    if (ground && this.session.get().played !== null && !isPoking) {
      this.studio.player.walk({ to: ground, pace: "run" });
    } else if (ground && !isPoking) {
      // Its two clicks were not meant for whoever was under them.
      this.view.select(this.replaced[0] ?? null);
      this.view.flyTo(ground);
    }
  }

  private click(event: PointerEvent): void {
    const { production, view, session } = this;
    if (!production || this.hand.isBusy) {
      return;
    }
    const { aim, selected, tool } = view.get();
    const ground = this.groundAt(event);
    const object = production.world.scene.objects[this.objectAt(event) ?? -1]?.name ?? null;
    this.replaced = [...this.replaced.slice(-1), selected];
    const camera = this.viewfinder.gizmos.pick(this.rayAt(event));
    const objection = aim?.objection?.(object);
    if (objection) {
      session.complain(objection);
    } else if (aim && ground) {
      view.set({ aim: null });
      aim.use(ground, object);
    } else if (camera !== undefined) {
      this.studio.bench.select(["cameras", camera]);
    } else if (object !== null && tool === "hand") {
      session.sendNow("touch", { object });
    } else if (object === null && ground && session.get().played !== null) {
      this.studio.player.walk({ to: ground, pace: event.shiftKey ? "run" : "walk" });
      production.markers.setDestination(ground);
      this.invalidate();
    } else {
      view.select(object);
    }
  }
}
