import { Group, MathUtils, type Object3D } from "three";
import { advance, type Bounds, type Point, toStage } from "../common/geometry";
import type { World } from "../connection/world";
import { measure } from "../set/items";
import { modelWord, type Thing } from "../set/looks";
import { buildCarriage, buildDoorways, buildEngine, CAR_METRES } from "../set/train";
import { createPart } from "./models";

/** How long one takes to leave the ground, or to come back. */
const JOURNEY_SECONDS = 12;
/** After a longer gap in the world's time, a train is put where its posture says at once. */
const JUMP_SECONDS = 5;
/** The postures for the new time may come a little after its first frame. */
const LANDING_SECONDS = 0.5;
const MAX_CARS = 40;

/** The things that look like trains, which run off the ground while their posture is `away`. */
export class Trains {
  readonly object = new Group();
  private readonly trains = new Map<number, Train>();
  private seconds = -Infinity;
  private landedAt = 0;

  constructor(private readonly world: World) {
    for (const footprint of world.scene.ground.obstacles) {
      const id = footprint.object === undefined ? undefined : world.mirror.idOf(footprint.object);
      const at = id === undefined ? undefined : world.scene.objects[id].at;
      if (id !== undefined && at && modelWord(world.thingOf(id)) === "train") {
        const thing = world.thingOf(id);
        const [length] = measure(footprint, MathUtils.degToRad(thing.heading ?? 0));
        const train = new Train(thing, at, length, world.bounds);
        this.trains.set(id, train);
        this.object.add(train.object);
      }
    }
  }

  /** They keep to the world's time, so a pause stops them. */
  update(seconds: number): void {
    const passed = seconds - this.seconds;
    if (passed < 0 || passed > JUMP_SECONDS) {
      this.landedAt = seconds;
    }
    const stride = seconds - this.landedAt < LANDING_SECONDS ? 1 : passed / JOURNEY_SECONDS;
    this.seconds = seconds;
    for (const [id, train] of this.trains) {
      train.follow(this.world.things.get(id)?.posture, stride);
    }
  }
}

class Train {
  readonly object = new Group();
  /** From the rear. */
  private readonly cars: Object3D[];
  private readonly doorways: Object3D[];
  private readonly carMetres: number;
  /** How far ahead of its middle the ground ends. */
  private readonly runway: number;
  /** From 0 in its place to 1 when it has gone. */
  private absence = 0;

  constructor(
    thing: Thing,
    at: Point,
    private readonly length: number,
    ground: Bounds,
  ) {
    const count = MathUtils.clamp(Math.round(length / CAR_METRES), 1, MAX_CARS);
    const radians = MathUtils.degToRad(thing.heading ?? 0);
    this.carMetres = length / count;
    this.runway = runwayOf(at, radians, ground);
    const [engine, carriage, doorways] = [buildEngine, buildCarriage, buildDoorways].map((build) =>
      createPart(thing, [this.carMetres, 0, 0], build),
    );
    this.doorways = Array.from({ length: count - 1 }, () => doorways.clone());
    this.cars = [...this.doorways.map((own) => carriage.clone().add(own)), engine];
    this.object.name = thing.name;
    this.object.rotation.y = radians;
    toStage([...at, 0], this.object.position);
    this.object.add(...this.cars);
  }

  follow(posture: string | null | undefined, stride: number): void {
    const { absence, length, runway, carMetres } = this;
    this.absence = MathUtils.clamp(posture === "away" ? 1 : 0, absence - stride, absence + stride);
    const travelled = this.absence ** 2 * (runway + length / 2);
    for (const [index, car] of this.cars.entries()) {
      car.position.x = (index + 0.5) * carMetres - length / 2 + travelled;
      car.visible = travelled === 0 || car.position.x + carMetres / 2 < runway;
    }
    for (const doorways of this.doorways) {
      doorways.visible = posture === "open";
    }
  }
}

function runwayOf([x, y]: Point, radians: number, { left, right, bottom, top }: Bounds): number {
  const [east, north] = advance([0, 0], radians, 1);
  const metres = (before: number, beyond: number, pace: number): number =>
    Math.max(pace < 0 ? before : beyond, 0) / Math.max(Math.abs(pace), Number.EPSILON);
  return Math.min(metres(x - left, right - x, east), metres(y - bottom, top - y, north));
}
