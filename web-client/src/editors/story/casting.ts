// Who may play what, and when.
import { centreOf, contains, distance, type Point, regionOf } from "../../common/geometry";
import type { World } from "../../connection/world";
import { type Catalogue, paramsOf, type Role, rolesOf } from "../../editing/catalogue";
import {
  type ArcEntry,
  entriesOf,
  listOf,
  type Named,
  type StepEntry,
  table,
  tersely,
} from "../../editing/format";
import { valueAt } from "../../editing/json";
import { tidy } from "../../editing/rounding";
import { withArticle } from "../../editing/wording";
import { samplesFor } from "../sheets/choices";
import { areInTurn, beatOf, closure, stepsOf, tiedTo } from "./order";
import { stepsIn, withBeat, withRoomAt } from "./revisions";

/** A step that had to make way, and for whom. */
export interface Clash {
  rival: string;
  object: string;
}

export function isVariable(name: string): boolean {
  return name.startsWith("?");
}

export function partOf(step: Pick<StepEntry, "cast">, role: string): readonly string[] {
  return listOf(valueAt(step.cast, [role]) as string[] | undefined);
}

export function everyoneIn(step: StepEntry): string[] {
  return entriesOf(step.cast).flatMap(([, part]) => listOf(part));
}

function isFull(step: StepEntry, { name, group }: Role): boolean {
  return partOf(step, name).length >= (group?.[1] ?? 1);
}

export class Casting {
  constructor(
    readonly catalogue: Catalogue,
    readonly world: World,
  ) {}

  /** Those that an author fills. An implicit one follows from the precondition. */
  rolesOf(step: Pick<StepEntry, "event" | "cast">): Role[] {
    return rolesOf(this.catalogue.event(step.event)).filter(
      ({ name, implicit }) => !implicit || partOf(step, name).length > 0,
    );
  }

  typeOf(object: string): string | undefined {
    return this.world.objectNamed(object)?.type;
  }

  whyNot(step: StepEntry, role: Role, object: string): string | undefined {
    const type = this.typeOf(object);
    const title = this.world.titleOf(object);
    if (!isVariable(object) && type === undefined) {
      return `Nobody and nothing is called ${object}.`;
    }
    if (type !== undefined && !this.catalogue.isA(type, role.type)) {
      return `${title} is ${withArticle(type)}, but “${role.name}” must be ${withArticle(role.type)}.`;
    }
    const taken = this.rolesOf(step).find(({ name }) => partOf(step, name).includes(object));
    if (taken && (taken.name !== role.name || role.group)) {
      return `${title} is already “${taken.name}” in this step.`;
    }
    if (role.group && isFull(step, role)) {
      return `“${role.name}” takes at most ${role.group[1]}.`;
    }
    return undefined;
  }

  /** The role for an object that is dropped on a step: open ones first. Or else why it has none. */
  roleFor(step: StepEntry, object: string, wanted?: string): Role | string {
    const roles = this.rolesOf(step).filter(({ name }) => wanted === undefined || name === wanted);
    const ranked = roles.toSorted((a, b) => Number(isFull(step, a)) - Number(isFull(step, b)));
    const reasons = ranked.map((role) => this.whyNot(step, role, object));
    return ranked[reasons.indexOf(undefined)] ?? reasons[0] ?? "This event has no roles.";
  }

  /** What a new step needs in `with` to be sound. */
  argumentsFor(event: string): Named<unknown> | undefined {
    const places = {
      middle: this.openGround(),
      zones: this.world.scene.zones.map(({ name }) => name),
    };
    return table(samplesFor(places, paramsOf(this.catalogue.event(event))));
  }

  /** The step with another event, and the parts and arguments that suit that one. */
  adapt(old: StepEntry, event: string): StepEntry {
    const kindIn = (name: string, key: string): string | undefined =>
      paramsOf(this.catalogue.event(name)).find((param) => param.name === key)?.kind;
    const kept = entriesOf(old.with).filter(
      ([key]) => kindIn(event, key) === kindIn(old.event, key),
    );
    const given = table([...Object.entries(this.argumentsFor(event) ?? {}), ...kept]);
    let step: StepEntry = { ...old, event, cast: undefined, with: given };
    for (const [former, part] of entriesOf(old.cast)) {
      for (const object of listOf(part)) {
        const roles = this.rolesOf(step).toSorted(
          (a, b) => Number(b.name === former) - Number(a.name === former),
        );
        const role = roles.find((each) => !isFull(step, each) && !this.whyNot(step, each, object));
        if (role) {
          const cast = { ...step.cast, [role.name]: tersely([...partOf(step, role.name), object]) };
          step = { ...step, cast };
        }
      }
    }
    return step;
  }

  /** Another step of its beat that may play at the same time, and controls one of its cast. */
  clashOf(arc: ArcEntry, name: string): Clash | undefined {
    const steps = stepsOf(arc);
    const step = steps.get(name);
    const beat = beatOf(step);
    const own = this.controlledBy(step);
    for (const rival of beat === null ? [] : stepsIn(arc, beat)) {
      const object = this.controlledBy(steps.get(rival)).find((each) => own.includes(each));
      if (object && rival !== name && !areInTurn(steps, name, rival)) {
        return { rival, object };
      }
    }
    return undefined;
  }

  /** Moves a step that clashes to the next beat, or to a new one if it would clash there too. */
  makeWay(arc: ArcEntry, name: string): [ArcEntry, Clash?] {
    const clash = this.clashOf(arc, name);
    const steps = stepsOf(arc);
    const beat = beatOf(steps.get(name)) ?? 0;
    const waiters = closure([name], (awaited) =>
      [...steps].flatMap(([other, step]) => (tiedTo(step).includes(awaited) ? other : [])),
    );
    if (!clash || waiters.has(clash.rival)) {
      return [arc];
    }
    const moving = stepsIn(arc, beat).filter((each) => waiters.has(each));
    const joined = withBeat(arc, moving, beat + 1);
    const fits = moving.every((each) => !this.clashOf(joined, each));
    return [fits ? joined : withBeat(withRoomAt(arc, beat + 1), moving, beat + 1), clash];
  }

  private controlledBy(step: StepEntry | undefined): string[] {
    const active = step ? this.rolesOf(step).filter(({ passive }) => !passive) : [];
    return active.flatMap(({ name }) => partOf(step ?? {}, name));
  }

  /** The middle of the ground or of a zone, as near as may be to the characters; or else where one starts. */
  private openGround(): Point {
    const { ground, zones, objects } = this.world.scene;
    const middle: Point = [ground.size[0] / 2, ground.size[1] / 2];
    const starts = objects.flatMap(({ kind, at }) => (kind === "actor" && at ? [at] : []));
    const metresOff = (place: Point): number => distance(place, starts[0] ?? middle);
    const middles = [middle, ...zones.map(({ polygon }) => centreOf(polygon))];
    const places = [...middles.sort((a, b) => metresOff(a) - metresOff(b)), ...starts];
    const isOpen = (place: Point): boolean =>
      !ground.obstacles.some((obstacle) => contains(regionOf(obstacle), place));
    return tidy(places.find(isOpen) ?? middle, 1);
  }
}
