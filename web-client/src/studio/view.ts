import type { Point } from "../common/geometry";
import { Store } from "../common/store";

export type CameraMode = "story" | "orbit" | "top" | "follow";

/** What one browser has chosen to look at. None of it reaches the daemon. */
export interface ViewState {
  camera: CameraMode;
  /** The name of the object in the inspector. */
  selected: string | null;
  /** Whether the next click on the ground sends the selected actor there. */
  isAiming: boolean;
  showsZones: boolean;
  showsLevels: boolean;
  showsPanels: boolean;
  showsHelp: boolean;
  /** The latest flight asked for: down to a point, or with none, up to see the whole world. */
  flight: { to?: Point } | null;
}

export class View extends Store<ViewState> {
  constructor() {
    super({
      camera: "story",
      selected: null,
      isAiming: false,
      showsZones: false,
      showsLevels: false,
      showsPanels: true,
      showsHelp: false,
      flight: null,
    });
  }

  select(selected: string | null): void {
    const { camera } = this.get();
    const isLeftBehind = camera === "follow" && selected === null;
    this.set({ selected, isAiming: false, camera: isLeftBehind ? "orbit" : camera });
  }

  toggle(key: "showsZones" | "showsLevels" | "showsPanels" | "showsHelp" | "isAiming"): void {
    this.set({ [key]: !this.get()[key] });
  }

  flyTo(to?: Point): void {
    this.set({ camera: this.get().camera === "top" ? "top" : "orbit", flight: { to } });
  }
}
