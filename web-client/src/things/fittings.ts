import { Group, MathUtils, type Object3D } from "three";
import { type Point, toStage } from "../common/geometry";
import type { World } from "../connection/world";
import { createProp } from "../figures";
import { lookWord, modelWord, type Thing } from "../set/looks";
import { type Model, modelOf } from "../set/things";
import { createPart, EXAGGERATION } from "./models";

const OPEN_RADIANS = MathUtils.degToRad(100);
const RAISED_RADIANS = MathUtils.degToRad(50);
const RADIANS_PER_SECOND = 2.2;

/** The parts of fixed things that their postures change: doors that swing, and props on display. */
export class Fittings {
  readonly object = new Group();
  private readonly leaves: { id: number; leaf: Object3D; rises: boolean }[] = [];
  private readonly displays: { id: number; posture: string; props: Object3D }[] = [];

  constructor(private readonly world: World) {
    for (const [id, { kind, at, loose }] of world.scene.objects.entries()) {
      if (kind === "thing" && at && !loose) {
        this.fit(id, world.thingOf(id), at);
      }
    }
  }

  /** Returns whether a door has moved. */
  update(elapsed: number): boolean {
    const postureOf = (id: number): unknown => this.world.things.get(id)?.posture;
    for (const { id, posture, props } of this.displays) {
      props.visible = postureOf(id) === posture;
    }
    const most = RADIANS_PER_SECOND * elapsed;
    let hasMoved = false;
    for (const { id, leaf, rises } of this.leaves) {
      const [axis, open] = rises
        ? (["x", RAISED_RADIANS] as const)
        : (["y", OPEN_RADIANS] as const);
      const goal = postureOf(id) === "open" ? open : 0;
      const now = leaf.rotation[axis];
      leaf.rotation[axis] = MathUtils.clamp(goal, now - most, now + most);
      hasMoved ||= now !== goal;
    }
    return hasMoved;
  }

  private fit(id: number, thing: Thing, at: Point): void {
    const model = modelOf(modelWord(thing), true);
    if (!model.leaf && !model.display) {
      return;
    }
    const frame = new Group();
    frame.name = thing.name;
    toStage([...at, 0], frame.position);
    frame.rotation.y = MathUtils.degToRad(thing.heading ?? 0);
    this.object.add(frame);
    if (model.leaf) {
      const leaf = createPart(thing, model.size, model.leaf);
      leaf.position.y = model.pivotZ ?? 0;
      frame.add(leaf);
      this.leaves.push({ id, leaf, rises: model.pivotZ !== undefined });
    }
    if (model.display) {
      const props = createDisplay(thing, model.display);
      frame.add(props);
      this.displays.push({ id, posture: model.display.posture, props });
    }
  }
}

function createDisplay({ look }: Thing, { prop, places }: NonNullable<Model["display"]>): Object3D {
  const original = createProp(lookWord(look, "stock") ?? prop);
  original.scale.setScalar(EXAGGERATION);
  original.rotation.y = Math.PI / 2;
  return new Group().add(
    ...places.map((place) => {
      const copy = original.clone();
      toStage(place, copy.position);
      return copy;
    }),
  );
}
