import { Group, type Mesh } from "three";
import { distance, type Point, toStage } from "../common/geometry";
import type { SessionState } from "../connection/session";
import type { World } from "../connection/world";
import type { Poses } from "../motion/poses";
import type { ViewState } from "../studio/view";
import { ACCENT, OTHER_PLAYER, OWN_PLAYER } from "./colors";
import { createRing } from "./rings";

const ARRIVED_METRES = 0.6;

/** Rings under the selected object, the menu's target and players' actors, and where a click sent one. */
export class Markers {
  readonly object = new Group();
  private readonly selection = createRing(ACCENT, 0.5, 0.6);
  private readonly target = createRing(ACCENT, 0.54, 0.59, 0.8);
  private readonly own = createRing(OWN_PLAYER, 0.36, 0.48);
  private readonly goal = createRing(OWN_PLAYER, 0.1, 0.24);
  private readonly others: Mesh[] = [];
  private destination: Point | undefined;

  constructor(
    private readonly world: World,
    private readonly poses: Poses,
  ) {
    this.object.add(this.selection, this.target, this.own, this.goal);
  }

  /** It shows until the played actor gets there. */
  setDestination(point: Point | undefined): void {
    this.destination = point;
  }

  update({ played, possessed }: SessionState, view: ViewState): void {
    const placeOf = (name: string | null): Point | undefined =>
      this.poses.placeOf(this.world.idOf(name) ?? -1);
    const here = placeOf(played);
    if (!here || (this.destination && distance(here, this.destination) < ARRIVED_METRES)) {
      this.destination = undefined;
    }
    put(this.selection, placeOf(view.selected));
    put(this.target, placeOf(view.target));
    put(this.own, here);
    put(this.goal, this.destination);
    const rivals = (possessed ?? []).filter(({ actor }) => actor !== played);
    while (this.others.length < rivals.length) {
      const ring = createRing(OTHER_PLAYER, 0.36, 0.48);
      this.others.push(ring);
      this.object.add(ring);
    }
    for (const [index, ring] of this.others.entries()) {
      put(ring, placeOf(rivals[index]?.actor ?? null));
    }
  }
}

function put(ring: Mesh, place: Point | undefined): void {
  ring.visible = place !== undefined;
  if (place) {
    toStage([...place, 0], ring.position);
  }
}
