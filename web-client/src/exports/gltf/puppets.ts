// People as nodes whose movements are recorded.
import {
  Bone,
  Group,
  MathUtils,
  Matrix4,
  Mesh,
  type Object3D,
  Quaternion,
  Skeleton,
  SkinnedMesh,
} from "three";
import { toStage } from "../../common/geometry";
import { DOG_BONE_COUNT } from "../../figures/dog/anatomy";
import { Dog } from "../../figures/dog/dog";
import type { Person } from "../../figures/input";
import { chooseAppearance, isDog } from "../../figures/looks";
import {
  type Bones,
  type Performance,
  type Performer,
  PersonPerformer,
} from "../../figures/performer";
import { PROP_NAMES, type Prop, propNamed } from "../../figures/props";
import { JOINTS } from "../../figures/rig";
import type { Poses } from "../../motion/poses";
import { SETTLE_SECONDS, type Tableau } from "../../stage/tableau";
import type { Costumes } from "./costumes";
import { PAINT } from "./meshes";
import { Motion, type Tolerance } from "./motion";

const FINE: Tolerance = { metres: 0.01, degrees: 1 };
const COARSE: Tolerance = { metres: 0.05, degrees: 5 };

/** A dog borrows a person's bones, and places each from its body. */
const DOG_JOINTS = JOINTS.slice(0, DOG_BONE_COUNT).map(({ rest }, index) => ({
  name: `dog_${index}`,
  parent: index === 0 ? -1 : 0,
  rest,
}));

const unturn = new Quaternion();

export interface Puppet {
  readonly motions: readonly Motion[];
  follow(tableau: Tableau, seconds: number): void;
}

/** One rigid figure, who only goes where the actor does. */
export class StandIn implements Puppet {
  readonly object: Object3D;
  readonly motions: Motion[];

  constructor({ name, look }: Person, costumes: Costumes) {
    const appearance = chooseAppearance(name, look);
    this.object = Object.assign(new Mesh(...costumes.rigid(appearance)), { name });
    this.object.scale.setScalar(appearance.scale);
    this.motions = [new Motion(this.object, COARSE)];
  }

  follow(tableau: Tableau, seconds: number): void {
    followActor(this.motions[0], tableau, seconds);
  }
}

/** A skeleton, its skin, and whatever it holds. */
export class Character implements Puppet {
  readonly object = new Group();
  /** glTF wants it at the top of the scene. */
  readonly skin: SkinnedMesh;
  private readonly whole = new Motion(this.object, FINE);
  private readonly joints: readonly { parent: number; motion: Motion }[];
  private readonly props = new Map<Prop, Motion>();
  private readonly performer: Performer;
  private posedAt = -Infinity;

  constructor(
    { name, look }: Person,
    private readonly costumes: Costumes,
  ) {
    const appearance = chooseAppearance(name, look);
    const joints = isDog(look) ? DOG_JOINTS : JOINTS;
    const bones = joints.map((joint) => Object.assign(new Bone(), { name: joint.name }));
    const unbinds = joints.map(({ rest }) => new Matrix4().makeTranslation(rest).invert());
    this.joints = joints.map(({ parent }, index) => {
      (bones[parent] ?? this.object).add(bones[index]);
      return { parent, motion: new Motion(bones[index], FINE) };
    });
    this.performer = isDog(look) ? new Dog(appearance) : new PersonPerformer(appearance);
    this.object.name = name;
    this.object.scale.setScalar(appearance.scale);
    this.skin = new SkinnedMesh(...costumes.skinned(appearance));
    this.skin.name = `${name} skin`;
    this.skin.bind(new Skeleton(bones, unbinds), new Matrix4());
  }

  get motions(): Motion[] {
    return [this.whole, ...this.joints.map(({ motion }) => motion), ...this.props.values()];
  }

  follow(tableau: Tableau, seconds: number): void {
    const actor = followActor(this.whole, tableau, seconds);
    if (actor !== undefined) {
      const elapsed = Math.min(seconds - this.posedAt, SETTLE_SECONDS);
      const performance = this.performer.perform(tableau.poses, actor, elapsed);
      this.pose(performance.bones, seconds);
      this.hold(performance, seconds);
      this.posedAt = seconds;
    }
  }

  /** A performer places every bone in the figure's space, and glTF in its parent's. */
  private pose({ positions, rotations }: Bones, seconds: number): void {
    for (const [joint, { parent, motion }] of this.joints.entries()) {
      const { position, quaternion } = motion.node;
      position.copy(positions[joint]);
      quaternion.copy(rotations[joint]);
      if (parent >= 0) {
        unturn.copy(rotations[parent]).invert();
        position.sub(positions[parent]).applyQuaternion(unturn);
        quaternion.premultiply(unturn);
      }
      motion.note(seconds);
    }
  }

  private hold({ prop, grip, propTurn }: Performance, seconds: number): void {
    if (prop && !this.props.has(prop)) {
      const mesh = new Mesh(this.costumes.prop(prop), PAINT);
      const kind = PROP_NAMES.find((name) => propNamed(name) === prop) ?? "parcel";
      mesh.name = `${this.object.name} ${kind}`;
      this.object.add(mesh);
      this.props.set(prop, new Motion(mesh, FINE));
    }
    for (const [each, motion] of this.props) {
      if (each === prop) {
        motion.node.position.copy(grip);
        motion.node.quaternion.copy(propTurn);
        motion.note(seconds);
      } else {
        motion.noteAbsence(seconds);
      }
    }
  }
}

/** Puts a node where the actor of its name is. Returns that actor, if they are there. */
function followActor(
  motion: Motion,
  { world, poses }: Tableau,
  seconds: number,
): number | undefined {
  const actor = world.actorNamed(motion.node.name);
  if (actor === undefined || !poses.has(actor)) {
    motion.noteAbsence(seconds);
    return undefined;
  }
  stand(motion.node, poses, actor);
  motion.note(seconds);
  return actor;
}

/** A figure faces along z, which is south. */
function stand(node: Object3D, poses: Poses, actor: number): void {
  toStage([...poses.at(actor), 0], node.position);
  node.quaternion.setFromAxisAngle(node.up, MathUtils.degToRad(poses.heading[actor] + 90));
}
