import { Group, type Mesh } from "three";
import type { Point } from "../common/geometry";
import type { SessionState } from "../connection/session";
import type { World } from "../connection/world";
import type { Poses } from "../motion/poses";
import type { ViewState } from "../studio/view";
import { ACCENT, OTHER_PLAYER, OWN_PLAYER } from "./colors";
import { createRing, placeRing } from "./rings";

const STILL_METRES_PER_SECOND = 0.05;

/** Rings under the selected object, the menu's target and players' actors, and where a click sent one. */
export class Markers {
  readonly object = new Group();
  private readonly selection = createRing(ACCENT, 0.5, 0.6);
  private readonly target = createRing(ACCENT, 0.54, 0.59, 0.8);
  private readonly own = createRing(OWN_PLAYER, 0.36, 0.48);
  private readonly goal = createRing(OWN_PLAYER, 0.1, 0.24);
  private readonly others: Mesh[] = [];
  private destination: Point | undefined;
  private hasSetOut = false;

  constructor(
    private readonly world: World,
    private readonly poses: Poses,
  ) {
    this.object.add(this.selection, this.target, this.own, this.goal);
  }

  /** It shows until the played actor gets there, or gives up. */
  setDestination(point: Point | undefined): void {
    this.destination = point;
    this.hasSetOut = false;
  }

  update({ played, possessed }: SessionState, view: ViewState): void {
    const placeOf = (name: string | null): Point | undefined =>
      this.poses.placeOf(this.world.idOf(name) ?? -1);
    const here = placeOf(played);
    const isMoving = this.poses.speedOf(this.world.idOf(played) ?? -1) > STILL_METRES_PER_SECOND;
    this.hasSetOut ||= isMoving;
    if (!here || (this.hasSetOut && !isMoving)) {
      this.destination = undefined;
    }
    placeRing(this.selection, placeOf(view.selected));
    placeRing(this.target, placeOf(view.target));
    placeRing(this.own, here);
    placeRing(this.goal, this.destination);
    const rivals = (possessed ?? []).filter(({ actor }) => actor !== played);
    while (this.others.length < rivals.length) {
      const ring = createRing(OTHER_PLAYER, 0.36, 0.48);
      this.others.push(ring);
      this.object.add(ring);
    }
    for (const [index, ring] of this.others.entries()) {
      placeRing(ring, placeOf(rivals[index]?.actor ?? null));
    }
  }
}
