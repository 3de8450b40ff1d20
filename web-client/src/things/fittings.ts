import { Group, MathUtils, type Object3D } from "three";
import { type Point, toStage } from "../common/geometry";
import { Dice } from "../common/random";
import type { World } from "../connection/world";
import { createProp } from "../figures";
import { FIXED } from "../set/kit";
import { lookWord, modelWord, type Thing } from "../set/looks";
import { type Model, modelOf } from "../set/things";
import { createMesh, EXAGGERATION } from "./models";

const OPEN_RADIANS = MathUtils.degToRad(100);
const RADIANS_PER_SECOND = 2.2;

/** The parts of fixed things that their postures change: doors that swing, and props on display. */
export class Fittings {
  readonly object = new Group();
  private readonly leaves: { id: number; leaf: Object3D }[] = [];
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
    for (const { id, leaf } of this.leaves) {
      const goal = postureOf(id) === "open" ? OPEN_RADIANS : 0;
      const { y } = leaf.rotation;
      leaf.rotation.y = MathUtils.clamp(goal, y - most, y + most);
      hasMoved ||= y !== goal;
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
      const leaf = createLeaf(thing, model);
      frame.add(leaf);
      this.leaves.push({ id, leaf });
    }
    if (model.display) {
      const props = createDisplay(thing, model.display);
      frame.add(props);
      this.displays.push({ id, posture: model.display.posture, props });
    }
  }
}

function createLeaf(
  { name, look }: Thing,
  { leaf, size: [depth, width, height] }: Model,
): Object3D {
  return createMesh((site) =>
    leaf?.({ site, kit: site.kit, dice: new Dice(name), look, piece: FIXED, depth, width, height }),
  );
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
