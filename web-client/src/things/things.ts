import { Group, MathUtils, type Object3D, Vector3 } from "three";
import type { ThingState } from "walkon-client";
import { advance, fromStage, type Point3, toStage } from "../common/geometry";
import type { World } from "../connection/world";
import type { Poses } from "../motion/poses";
import { modelWord } from "../set/looks";
import { modelOf } from "../set/things";
import { Fittings } from "./fittings";
import { type Flame, Glows } from "./glow";
import { createModel } from "./models";
import { Trains } from "./trains";

/** One that is stranded lies on a low obstacle, and must show above a fountain's water. */
const HEIGHTS: Record<ThingState["footing"], number> = {
  ground: 0,
  stranded: 0.4,
  lifted: 1.3,
  carried: 1,
};
const GLIDE_PER_SECOND = 14;
const AT_REST_METRES = 0.005;
const LANTERN = { flameZ: 0.22, size: 1.3 };
const LAMP_GLOW_METRES = 2.4;
/** Where a held lantern hangs, from its carrier. */
const IN_HAND = { degrees: -42, metres: 0.42, z: 0.9 };

/** The loose things where the daemon last put them, the fittings of fixed ones, and the light of whatever is lit. */
export class Things {
  readonly object = new Group();
  private readonly glows = new Glows();
  private readonly fittings: Fittings;
  private readonly trains: Trains;
  /** By id, made when first seen. */
  private readonly models = new Map<number, Object3D>();
  private shown: World["things"] = new Map();

  constructor(
    private readonly world: World,
    private readonly poses: Poses,
  ) {
    this.fittings = new Fittings(world);
    this.trains = new Trains(world);
    this.object.add(this.glows.object, this.fittings.object, this.trains.object);
  }

  /** The loose things that are in sight, and where each is drawn. */
  *loose(): Iterable<[id: number, at: Point3]> {
    for (const [id, model] of this.models) {
      if (model.visible) {
        yield [id, fromStage(model.position)];
      }
    }
  }

  /** Returns whether the picture has changed. */
  update(elapsed: number): boolean {
    const { things, scene } = this.world;
    let hasChanged = this.fittings.update(elapsed) || things !== this.shown;
    this.shown = things;
    this.trains.update(this.poses.tick * this.world.tickSeconds);
    for (const [id, model] of this.models) {
      model.visible &&= things.has(id);
    }
    const flames: Flame[] = [];
    for (const [id, state] of things) {
      if (scene.objects[id]?.loose) {
        hasChanged = this.move(id, state, elapsed) || hasChanged;
      }
      if (state.posture === "lit") {
        flames.push(this.flameOf(id, state));
      }
    }
    this.glows.show(flames);
    return hasChanged;
  }

  dispose(): void {
    this.glows.dispose();
  }

  /** Returns whether it is still on its way. */
  private move(id: number, { x, y, footing }: ThingState, elapsed: number): boolean {
    const model = this.models.get(id) ?? this.add(id);
    const goal = toStage([x, y, HEIGHTS[footing]], new Vector3());
    const isAtRest = !model.visible || model.position.distanceTo(goal) < AT_REST_METRES;
    model.position.lerp(goal, isAtRest ? 1 : 1 - Math.exp(-GLIDE_PER_SECOND * elapsed));
    // Its carrier shows it, as a prop.
    model.visible = footing !== "carried";
    return !isAtRest;
  }

  private add(id: number): Object3D {
    const model = createModel(this.world.thingOf(id));
    model.name = this.world.scene.objects[id].name;
    model.visible = false;
    this.models.set(id, model);
    this.object.add(model);
    return model;
  }

  private flameOf(id: number, { x, y, carrier }: ThingState): Flame {
    const { world, poses } = this;
    const bearer = world.actorNamed(carrier ?? null);
    if (bearer !== undefined && poses.has(bearer)) {
      const side = MathUtils.degToRad(poses.heading[bearer] + IN_HAND.degrees);
      const hand = advance(poses.at(bearer), side, IN_HAND.metres);
      return { at: [...hand, IN_HAND.z], size: LANTERN.size };
    }
    const model = this.models.get(id);
    const [east, north, up] = model ? fromStage(model.position) : [x, y, 0];
    const { flameZ } = modelOf(modelWord(world.thingOf(id)), false);
    return {
      at: [east, north, up + (flameZ ?? LANTERN.flameZ)],
      size: flameZ ? LAMP_GLOW_METRES : LANTERN.size,
    };
  }
}
