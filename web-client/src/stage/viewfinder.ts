import "./viewfinder.css";
import { type Camera, type Take, titleOf } from "walkon-client";
import type { Rig } from "../camera/rig";
import type { Point } from "../common/geometry";
import type { Moment } from "../connection/playback";
import type { Whereabouts } from "../motion/whereabouts";
import type { Label } from "../overlays/labels";
import { followedBy } from "../shots/cameras";
import { cutAt } from "../shots/cuts";
import { aspectInWords } from "../shots/entries";
import { anchorAt, MEMORY_SECONDS, type Pose, poseAround, type Timing } from "../shots/pose";
import { trailsOf } from "../shots/recording";
import { eyeOf, type Shot } from "../shots/shot";
import { type Places, Trails } from "../shots/trails";
import type { Studio } from "../studio/context";
import { Gizmos } from "./gizmos";
import { type Placing, placed, placingOf, poseAtEnd } from "./reframing";
import type { Tableau } from "./tableau";

/** A drag, or a run of turns of the wheel, is one edit once it has rested this long. */
const REST_MS = 300;

interface Slate {
  camera: Camera;
  /** The tick from which its move counts. */
  from: number;
  title: string;
}

/** Puts the 3D view behind one of the world's cameras, or else shows where they all are. */
export class Viewfinder {
  readonly gizmos = new Gizmos();
  private readonly mask = Object.assign(document.createElement("div"), { className: "viewfinder" });
  private readonly subtitles = this.mask.appendChild(document.createElement("p"));
  private live = new Trails();
  private recorded: { take: Take; names: string; trails: Places } | null = null;
  private slate: Slate | null = null;
  private anchor: Point = [0, 0];
  /** Where the author has dragged the camera to, until that is an edit. */
  private held: Placing | null = null;
  private restTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly canvas: HTMLElement,
    private readonly rig: Rig,
    private readonly studio: Studio,
  ) {
    canvas.parentElement?.append(this.mask);
  }

  /** Whom the camera needs to find, even if they are not streamed. */
  get followed(): readonly string[] {
    return this.slate?.camera.follows ?? [];
  }

  /** After the poses have been sampled, and before the rig is applied. */
  update(moment: Moment, tableau: Tableau, whereabouts: Whereabouts): void {
    const { view, cutting, bench } = this.studio;
    const { cameras } = cutting.get().coverage;
    const isLooking = view.get().camera === "lens";
    const showsGizmos = !isLooking && bench.get().tab === "Shots";
    const trails = this.trailsAt(
      moment,
      tableau,
      whereabouts,
      isLooking || showsGizmos ? followedBy(cameras) : [],
    );
    const timing = { trails, tickSeconds: tableau.world.tickSeconds };
    this.slate = isLooking ? this.slateAt(moment.tick) : null;
    const pose = this.slate && this.poseOf(this.slate, moment.tick, timing);
    this.rig.lookThrough(pose);
    this.drawMask(pose);
    this.gizmos.update(showsGizmos ? cameras : [], bench.get().chosen["/cameras"], (names) =>
      anchorAt(names, moment.tick, timing),
    );
    if (isLooking && !this.slate) {
      view.set({ camera: "orbit" });
    }
  }

  /** Returns the labels to draw. Through a lens there are none, and the story's lines are subtitles. */
  subtitle(labels: readonly Label[]): readonly Label[] {
    const lines = labels.filter(({ kind, speech }) => this.rig.pose && speech && kind !== "extra");
    const text = lines.map(({ name, speech }) => (name ? `${name}: ${speech}` : speech)).join("\n");
    if (text !== this.subtitles.textContent) {
      this.subtitles.textContent = text;
    }
    return this.rig.pose ? [] : labels;
  }

  /** Returns whether it took the move, for the camera that is being adjusted. */
  steer(shot: Shot): boolean {
    const { adjusting } = this.studio.cutting.get();
    if (!adjusting || !this.slate) {
      return false;
    }
    const { name, pans } = this.slate.camera;
    const placing = placingOf({ eye: eyeOf(shot), focus: shot.focus }, pans, this.anchor);
    const letGo = (): void => {
      if (this.canvas.matches(":active")) {
        this.restTimer = setTimeout(letGo, REST_MS);
      } else {
        this.held = null;
        void this.studio.draft.edit(...placed(name, adjusting, placing));
      }
    };
    this.held = placing;
    this.rig.shot = shot;
    clearTimeout(this.restTimer);
    this.restTimer = setTimeout(letGo, REST_MS);
    return true;
  }

  private slateAt(tick: number): Slate | null {
    const { coverage, cuts, through } = this.studio.cutting.get();
    const cut = through === null ? cutAt(cuts, tick) : undefined;
    if (cut) {
      return { ...cut, title: titleOf(cut.shot) };
    }
    // Until a shot is cued, the first of the list stands by.
    const name = through ?? coverage.shots.find((shot) => shot.camera !== null)?.camera;
    const camera = coverage.cameras.find((each) => each.name === name);
    if (!camera) {
      return null;
    }
    const own = cuts.filter((each) => each.camera === camera);
    const since = this.slate?.camera.name === name ? this.slate?.from : undefined;
    const from = (own.findLast((each) => each.from <= tick) ?? own[0])?.from ?? since ?? tick;
    return through === null
      ? { camera, from: Infinity, title: "Standing by for the first shot" }
      : { camera, from: Number.isFinite(from) ? from : tick, title: titleOf(camera) };
  }

  private poseOf({ camera, from }: Slate, tick: number, timing: Omit<Timing, "from">): Pose | null {
    const { adjusting } = this.studio.cutting.get();
    const anchor = anchorAt(camera.follows, tick, timing);
    if (!anchor) {
      return null;
    }
    this.anchor = anchor;
    if (!adjusting) {
      return poseAround(camera, anchor, (tick - from) * timing.tickSeconds);
    }
    const framing = { ...(camera[adjusting] ?? camera.from), ...this.held };
    return poseAtEnd({ ...camera, from: framing, to: null }, "from", anchor);
  }

  /** A take knows where everybody has been. Elsewhere, only what this page has seen is known. */
  private trailsAt(
    { tick, jumped }: Moment,
    { world, poses }: Tableau,
    whereabouts: Whereabouts,
    names: string[],
  ): Places {
    const take = this.studio.reel.get().take?.file;
    if (take) {
      if (this.recorded?.take !== take || this.recorded.names !== String(names)) {
        this.recorded = { take, names: String(names), trails: trailsOf(take, names) };
      }
      return this.recorded.trails;
    }
    if (jumped || this.recorded || names.length === 0) {
      this.live = new Trails();
      this.recorded = null;
    }
    for (const name of names) {
      const id = world.idOf(name);
      const place =
        id === undefined ? undefined : whereabouts.knows(id) ? poses.at(id) : poses.placeOf(id);
      if (place) {
        this.live.note(name, tick, place);
      }
    }
    this.live.forgetBefore(tick - MEMORY_SECONDS / world.tickSeconds);
    return this.live;
  }

  private drawMask(pose: Pose | null): void {
    const { mask, slate } = this;
    mask.hidden = !pose;
    if (!pose || !slate) {
      return;
    }
    const { adjusting, proposal } = this.studio.cutting.get();
    const { left, top, width, height } = this.rig.frameOf(pose.aspect);
    const title = adjusting ? `Drag to frame ${slate.title}` : slate.title;
    const words = [
      proposal && "Proposed",
      title,
      `${Math.round(pose.lens)} mm`,
      aspectInWords(pose.aspect),
    ];
    Object.assign(mask.style, {
      left: `${left}px`,
      top: `${top}px`,
      width: `${width}px`,
      height: `${height}px`,
    });
    Object.assign(mask.dataset, {
      camera: slate.camera.name,
      slate: words.filter(Boolean).join(" · "),
      adjusting: String(adjusting !== null),
    });
  }
}
