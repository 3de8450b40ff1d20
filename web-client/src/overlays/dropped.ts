import { Group } from "three";
import type { DroppedProp } from "walkon-client";
import { TURN, toStage } from "../common/geometry";
import { Dice } from "../common/random";
import { createProp } from "../figures";
import { ACCENT } from "./colors";
import { createRing } from "./rings";

/** At true size, a wallet on the ground is a speck. */
const EXAGGERATION = 1.5;

/** Props that lie on the ground, each in a halo so that it is noticed. */
export class DroppedProps {
  readonly object = new Group();
  private readonly halo = new Group().add(
    createRing(ACCENT, 0.3, 0.34),
    createRing("#fff3d1", 0.14, 0.3, 0.45),
  );
  /** Copies share their original's geometry, so there is nothing to free when they go. */
  private readonly originals = new Map<string, Group>();
  private shown: readonly DroppedProp[] = [];

  /** Returns whether the props have changed. */
  show(props: readonly DroppedProp[]): boolean {
    if (props === this.shown) {
      return false;
    }
    this.shown = props;
    this.object.clear();
    for (const { prop, owner, x, y } of props) {
      const copy = this.originalOf(prop).clone();
      toStage([x, y, 0], copy.position);
      copy.rotation.y = new Dice(owner).between(0, TURN);
      this.object.add(copy);
    }
    return true;
  }

  private originalOf(name: string): Group {
    let original = this.originals.get(name);
    if (!original) {
      const prop = createProp(name);
      prop.scale.multiplyScalar(EXAGGERATION);
      original = new Group().add(prop, this.halo.clone());
      original.name = name;
      this.originals.set(name, original);
    }
    return original;
  }
}
