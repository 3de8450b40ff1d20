import type { Mind } from "walkon-client";
import type { CameraMode, Flight } from "../camera/operator";
import type { Point } from "../common/geometry";
import type { Pixel } from "../common/pointer";
import { Store } from "../common/store";
import type { Poses } from "../motion/poses";
import type { Format } from "../shots/cameras";
import type { Pose } from "../shots/pose";

/** What a press on the stage does. */
export type Tool = "select" | "hand" | "draw";

export const PAGES = ["Now", "Mind", "Why", "Trees"] as const;

export type Sighting = Pick<Mind, "name" | "sight" | "sees">;

/** What the next click on the stage is for. Both functions get the name of any object under it. */
export interface Aim {
  prompt: string;
  /** Why that click will not do. */
  objection?(object: string | null): string | undefined;
  use(point: Point, object: string | null): void;
}

/** What an editor may ask of the 3D view. */
export interface Vantage {
  canvas: HTMLElement;
  /** Marks and returns the place under a pixel, if that is in the 3D view. */
  hover(pixel: Pixel | null): Point | null;
  /** Into the world file, for the object or else the obstacle under a pixel. */
  pointerAt(pixel: Pixel): string | undefined;
  poses(): Poses | undefined;
  /** That of a camera of this format which sees what the view does. */
  pose(format: Format): Pose;
  /** Moves the camera, unless it has the point already. */
  show(point: Point): void;
}

/** What one browser has chosen to look at. None of it reaches the daemon. */
export interface ViewState {
  camera: CameraMode;
  /** The name of the object in the inspector. */
  selected: string | null;
  /** The inspector's. */
  page: (typeof PAGES)[number];
  /** What the inspected object sees. */
  sighting: Sighting | null;
  /** Whose eyes the "eyes" camera looks through. */
  eyesOf: string | null;
  /** The object that the played actor's menu is about. */
  target: string | null;
  tool: Tool;
  aim: Aim | null;
  /** Null where the browser cannot draw in 3D. */
  vantage: Vantage | null;
  showsZones: boolean;
  showsLevels: boolean;
  showsPanels: boolean;
  showsHelp: boolean;
  showsShare: boolean;
  /** The latest that was asked for. */
  flight: Flight | null;
}

export class View extends Store<ViewState> {
  constructor() {
    super({
      camera: "story",
      selected: null,
      page: "Now",
      sighting: null,
      eyesOf: null,
      target: null,
      tool: "select",
      aim: null,
      vantage: null,
      showsZones: false,
      showsLevels: false,
      showsPanels: true,
      showsHelp: false,
      showsShare: false,
      flight: null,
    });
  }

  select(selected: string | null): void {
    const { camera } = this.get();
    const isLeftBehind = camera === "follow" && selected === null;
    this.set({ selected, aim: null, camera: isLeftBehind ? "orbit" : camera });
  }

  toggle(key: "showsZones" | "showsLevels" | "showsPanels" | "showsHelp" | "showsShare"): void {
    this.set({ [key]: !this.get()[key] });
  }

  /** Whoever is looking through the world's own cameras goes on doing so. */
  watchStory(): void {
    this.set({ camera: this.get().camera === "lens" ? "lens" : "story" });
  }

  flyTo(to?: Point): void {
    this.set({ camera: this.get().camera === "top" ? "top" : "orbit", flight: { to } });
  }
}
