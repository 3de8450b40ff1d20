/** The people of a world: articulated, animated and drawn in a few instanced calls. See docs/figures.md. */
import { type BufferGeometry, type Camera, Group, type Object3D, Vector3 } from "three";
import { Animator } from "./animator";
import { Batch } from "./batch";
import type { FigureInput, FigureLook } from "./input";
import { type Appearance, chooseAppearance } from "./looks";
import { buildProp, PROPS, type Prop } from "./props";
import { CROWN, createPose, HIPS, RIG_HEIGHT_M } from "./rig";
import { Skeleton } from "./skeleton";
import { Skinning } from "./skinning";
import { View } from "./view";
import { PARTS, type PartName } from "./wardrobe";

export type { FigureInput, FigureLook } from "./input";
export { createProp } from "./props";

/** A figure smaller than this share of the picture's height gets the cheap mesh and fewer poses. */
const NEAR_SIZE = 0.055;
const MAX_FRAMES_PER_POSE = 10;
/** A pose this far behind is renewed at once, and no further than this is caught up. */
const MAX_OWED_SECONDS = 0.75;

interface Figure {
  readonly appearance: Appearance;
  readonly animator: Animator;
  readonly nearBatches: readonly Batch[];
  readonly farBatches: readonly Batch[];
  propBatch: Batch | undefined;
  headHeightM: number;
}

export class Figures {
  readonly object: Object3D = new Group();
  private readonly figures: readonly Figure[];
  /* What is read for everyone in every frame lies in flat arrays, which spares the cache. */
  private readonly scales: Float32Array;
  /** The time that has passed since each figure was last posed. */
  private readonly owedSeconds: Float32Array;
  private readonly skinning: Skinning;
  private readonly batches = new Map<PartName | Prop, Batch>();
  private readonly view = new View();
  private readonly skeleton = new Skeleton();
  private readonly pose = createPose();
  private readonly crown = new Vector3();
  private frame = 0;

  constructor(actors: readonly { name: string; look: FigureLook }[]) {
    const appearances = actors.map(({ name, look }) => chooseAppearance(name, look));
    const scratch = createPose();
    const batchOf = (part: PartName): Batch =>
      this.batches.get(part) ?? this.addBatch(part, PARTS[part](), actors.length);
    this.scales = Float32Array.from(appearances, ({ scale }) => scale);
    this.owedSeconds = new Float32Array(actors.length).fill(MAX_OWED_SECONDS);
    this.skinning = new Skinning(appearances);
    this.figures = appearances.map((appearance) => ({
      appearance,
      animator: new Animator(appearance, scratch),
      nearBatches: appearance.nearParts.map(batchOf),
      farBatches: appearance.farParts.map(batchOf),
      propBatch: undefined,
      headHeightM: appearance.scale * RIG_HEIGHT_M,
    }));
    for (const prop of PROPS) {
      this.addBatch(prop, buildProp(prop), actors.length);
    }
  }

  /** `simSeconds` is the time since the last update: 0 while paused; when it is large, blends simply finish. */
  update(input: FigureInput, simSeconds: number, camera: Camera): void {
    this.view.aim(camera);
    this.frame++;
    for (let actor = 0; actor < this.figures.length; actor++) {
      this.owedSeconds[actor] += Math.max(simSeconds, 0);
      const size = this.view.sizeOf(
        input.x[actor],
        input.y[actor],
        this.scales[actor] * RIG_HEIGHT_M,
      );
      if (size > 0) {
        this.show(input, actor, size);
      }
    }
    this.skinning.upload();
    for (const batch of this.batches.values()) {
      batch.flush();
    }
  }

  /** The top of the head in metres, when the figure was last in view. */
  headHeight(actor: number): number {
    return this.figures[actor].headHeightM;
  }

  dispose(): void {
    for (const batch of this.batches.values()) {
      batch.mesh.geometry.dispose();
    }
    this.skinning.dispose();
    this.object.removeFromParent();
  }

  private addBatch(key: PartName | Prop, pieces: BufferGeometry[], capacity: number): Batch {
    const batch = new Batch(pieces, capacity, this.skinning);
    this.batches.set(key, batch);
    this.object.add(batch.mesh);
    return batch;
  }

  private show(input: FigureInput, actor: number, size: number): void {
    const figure = this.figures[actor];
    this.skinning.setPlace(
      actor,
      input.x[actor],
      input.y[actor],
      input.heading[actor],
      this.scales[actor],
    );
    const framesPerPose = Math.min(Math.ceil(NEAR_SIZE / size), MAX_FRAMES_PER_POSE);
    if ((this.frame + actor) % framesPerPose === 0 || this.owedSeconds[actor] >= MAX_OWED_SECONDS) {
      this.renewPose(input, actor);
    }
    for (const batch of size >= NEAR_SIZE ? figure.nearBatches : figure.farBatches) {
      batch.add(actor);
    }
    figure.propBatch?.add(actor);
  }

  private renewPose(input: FigureInput, actor: number): void {
    const figure = this.figures[actor];
    const { animator, appearance } = figure;
    animator.advance(input, actor, Math.min(this.owedSeconds[actor], MAX_OWED_SECONDS), this.pose);
    this.owedSeconds[actor] = 0;
    figure.propBatch = animator.prop && this.batches.get(animator.prop);
    this.skeleton.solve(this.pose, appearance.shoulders);
    this.skinning.setBones(actor, this.skeleton, appearance.girths);
    if (animator.prop) {
      this.skinning.setProp(actor, this.skeleton, animator.prop.grip.socket);
    }
    // Someone upside down still needs a height to be picked by.
    const top = Math.max(
      this.skeleton.locate(CROWN, this.crown).y,
      this.skeleton.positions[HIPS].y,
    );
    figure.headHeightM = top * appearance.scale;
  }
}
