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
  /** Grows at each request for the view of the whole world. */
  homeRequests: number;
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
      homeRequests: 0,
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

  goHome(): void {
    const { camera, homeRequests } = this.get();
    this.set({ camera: camera === "top" ? "top" : "orbit", homeRequests: homeRequests + 1 });
  }
}
