/** The people who are near enough to have limbs. Each borrows one of a fixed number of slots. */
import { type BufferGeometry, Group } from "three";
import { Batch } from "./batch";
import type { Detail } from "./detail";
import { Dog } from "./dog/dog";
import type { FigureInput, Person } from "./input";
import { type Appearance, chooseAppearance, isDog } from "./looks";
import { type Performer, PersonPerformer } from "./performer";
import { buildProp, type Prop } from "./props";
import { RIG_HEIGHT_M } from "./rig";
import { Skinning } from "./skinning";
import { PARTS, type PartName } from "./wardrobe";

/** A pose this far behind is renewed at once, and no further than this is caught up. */
const MAX_OWED_SECONDS = 0.75;
const PROP_REACH_M = 0.25;
const NO_SLOT = -1;

interface Figure {
  readonly actor: number;
  readonly slot: number;
  readonly appearance: Appearance;
  readonly performer: Performer;
  readonly nearBatches: readonly Batch[];
  readonly farBatches: readonly Batch[];
  propBatch: Batch | undefined;
  headHeightM: number;
  /** Of the head, or of a prop that is held above it. */
  topHeightM: number;
  posedAtSeconds: number;
  shownInFrame: number;
}

export class Troupe {
  readonly object = new Group();
  private readonly figures: Figure[] = [];
  /** By actor. */
  private readonly slots: Int16Array;
  private readonly skinning: Skinning;
  private readonly batches = new Map<PartName | Prop, Batch>();
  private frame = 0;
  private seconds = 0;
  private isCut = false;
  /** Where the search for a free slot goes on. */
  private cursor = 0;

  /** No more than `capacity` may be shown in one frame. */
  constructor(
    actorCount: number,
    private readonly capacity: number,
    private readonly personOf: (actor: number) => Person,
    private readonly detail: Detail,
  ) {
    this.slots = new Int16Array(actorCount).fill(NO_SLOT);
    this.skinning = new Skinning(capacity);
  }

  beginFrame(simSeconds: number): void {
    this.frame++;
    this.seconds += Math.max(simSeconds, 0);
    // No later frame may come to catch up in.
    this.isCut = simSeconds <= 0;
  }

  /** `size` is the figure's height as a share of the picture's. */
  show(input: FigureInput, actor: number, size: number, opacity: number): void {
    const figure = this.figureOf(actor) ?? this.recruit(actor);
    const { slot, appearance } = figure;
    figure.shownInFrame = this.frame;
    this.skinning.setPlace(
      slot,
      input.x[actor],
      input.y[actor],
      input.heading[actor],
      appearance.scale,
    );
    this.skinning.setOpacity(slot, opacity);
    const { nearSize, maxFramesPerPose } = this.detail;
    const framesPerPose = Math.min(Math.ceil(nearSize / size), maxFramesPerPose);
    const isOverdue = this.isCut || this.seconds - figure.posedAtSeconds >= MAX_OWED_SECONDS;
    if (isOverdue || (this.frame + actor) % framesPerPose === 0) {
      this.renewPose(input, figure);
    }
    const batches = size >= nearSize ? figure.nearBatches : figure.farBatches;
    for (let part = 0; part < batches.length; part++) {
      batches[part].add(slot);
    }
    figure.propBatch?.add(slot);
  }

  endFrame(): void {
    this.skinning.upload();
    for (const batch of this.batches.values()) {
      batch.flush();
    }
  }

  headHeight(actor: number): number {
    return this.figureOf(actor)?.headHeightM ?? RIG_HEIGHT_M;
  }

  topHeight(actor: number): number {
    return this.figureOf(actor)?.topHeightM ?? RIG_HEIGHT_M;
  }

  dispose(): void {
    for (const batch of this.batches.values()) {
      batch.mesh.geometry.dispose();
    }
    this.skinning.dispose();
  }

  private figureOf(actor: number): Figure | undefined {
    const slot = this.slots[actor];
    return slot === NO_SLOT ? undefined : this.figures[slot];
  }

  private recruit(actor: number): Figure {
    const { name, look } = this.personOf(actor);
    const appearance = chooseAppearance(name, look);
    const slot = this.freeSlot();
    const batchOf = (part: PartName): Batch =>
      this.batches.get(part) ?? this.addBatch(part, PARTS[part]());
    this.slots[actor] = slot;
    this.skinning.dress(slot, appearance);
    this.figures[slot] = {
      actor,
      slot,
      appearance,
      performer: isDog(look) ? new Dog(appearance) : new PersonPerformer(appearance),
      nearBatches: appearance.nearParts.map(batchOf),
      farBatches: appearance.farParts.map(batchOf),
      propBatch: undefined,
      headHeightM: appearance.scale * RIG_HEIGHT_M,
      topHeightM: appearance.scale * RIG_HEIGHT_M,
      posedAtSeconds: -Infinity,
      shownInFrame: this.frame,
    };
    return this.figures[slot];
  }

  /** A figure of the last frame may yet be wanted in this one, so it is the last to go. */
  private freeSlot(): number {
    const { figures, capacity } = this;
    if (figures.length < capacity) {
      return figures.length;
    }
    for (let tried = 0; ; tried++) {
      this.cursor = (this.cursor + 1) % capacity;
      const { actor, shownInFrame } = figures[this.cursor];
      if (this.frame - shownInFrame > (tried < capacity ? 1 : 0)) {
        this.slots[actor] = NO_SLOT;
        return this.cursor;
      }
    }
  }

  private addBatch(key: PartName | Prop, pieces: BufferGeometry[]): Batch {
    const batch = new Batch(pieces, this.capacity, this.skinning);
    this.batches.set(key, batch);
    this.object.add(batch.mesh);
    return batch;
  }

  private renewPose(input: FigureInput, figure: Figure): void {
    const { actor, slot, performer, appearance } = figure;
    const owedSeconds = Math.min(this.seconds - figure.posedAtSeconds, MAX_OWED_SECONDS);
    const { bones, prop, grip, propTurn, top } = performer.perform(input, actor, owedSeconds);
    figure.posedAtSeconds = this.seconds;
    figure.propBatch = prop && (this.batches.get(prop) ?? this.addBatch(prop, buildProp(prop)));
    this.skinning.setBones(slot, bones, appearance.girths);
    if (prop) {
      this.skinning.setProp(slot, grip, propTurn);
    }
    figure.headHeightM = top * appearance.scale;
    figure.topHeightM = Math.max(top, prop ? grip.y + PROP_REACH_M : 0) * appearance.scale;
  }
}
