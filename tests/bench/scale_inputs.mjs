// Worlds, maps and problems that grow in one respect. Each function takes the size.
import { field } from "../daemon/fixtures.mjs";

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const named = (stem, count, make) => Object.fromEntries(times(count, (i) => [stem + i, make(i)]));

const square = ([x, y], side) => [
  [x, y],
  [x + side, y],
  [x + side, y + side],
  [x, y + side],
];

/** A square grid with room for `count`, so that more of them are no denser. */
function grid(count, pitch) {
  const columns = Math.ceil(Math.sqrt(count));
  return {
    side: (columns + 1) * pitch,
    at: (i) => [((i % columns) + 0.5) * pitch, (Math.floor(i / columns) + 0.5) * pitch],
  };
}

/** A wavy ring around (100, 100). */
const ring = (count) =>
  times(count, (i) => {
    const angle = (2 * Math.PI * i) / count;
    const radius = 60 + 10 * Math.sin(40 * angle);
    return [Math.cos(angle), Math.sin(angle)].map((unit) => +(100 + radius * unit).toFixed(4));
  });

/** Strollers, and more sections or more entries of theirs. */
function strollersWith(count, sideM, sections) {
  const world = field(count, sideM);
  for (const [key, entries] of Object.entries(sections)) {
    world[key] = { ...world[key], ...entries };
  }
  return world;
}

const pause = (i) => ({ roles: { who: "local" }, do: [`wait ${1 + (i % 3)}s`, "who: wander"] });

export function objects(count) {
  const { side, at } = grid(count, 2);
  return strollersWith(1, side, {
    objects: named("o", count, (i) => ({ type: "local", at: at(i) })),
  });
}

export function types(count) {
  const type = (i) => ({
    is: "local",
    state: { [`key${i}`]: 1 },
    affordances: { [`Use${i}`]: { do: ["approach owner", "wait 1s"] } },
  });
  return strollersWith(1, 100, {
    types: named("t", count, type),
    objects: named("o", count, (i) => ({ type: `t${i}` })),
  });
}

export const events = (count) =>
  strollersWith(200, 50, {
    events: named("E", count, pause),
    zones: { all: { polygon: square([0, 0], 50) } },
    crowds: { everyone: { zone: "all", mix: named("E", count, () => 1) } },
  });

export const reactions = (count) =>
  strollersWith(500, 60, {
    events: { Pause: pause(0) },
    reactions: named("r", count, (i) => ({
      for: "local",
      when: ["sees(self, other)", `near(self, other, ${1 + (i % 100) / 100})`],
      event: "Pause",
      cooldown: "30s",
    })),
  });

export function relations(count) {
  const people = 2000;
  const pair = (i) => [i % people, (i + 1 + Math.floor(i / people)) % people];
  return strollersWith(people, 100, {
    relations: { knows: times(count, (i) => pair(i).map((number) => `extra_${number + 1}`)) },
    events: { Meet: { roles: { a: "local", b: "local" }, pre: "knows(a, b)", do: "wait 1s" } },
    zones: { all: { polygon: square([0, 0], 100) } },
    crowds: { everyone: { zone: "all", mix: { Meet: 1 } } },
  });
}

/** Ten actors, each of whom has a step in each beat. */
export function arcSteps(count) {
  const step = (i) => ({
    beat: 1 + Math.floor(i / 10),
    event: "Nod",
    cast: { who: `extra_${1 + (i % 10)}` },
  });
  return strollersWith(10, 30, {
    events: { Nod: { roles: { who: "local" }, do: "wait 0.1s" } },
    arcs: { story: { steps: named("s", count, step) } },
  });
}

/** Each step waits for the one before, and needs what that one does. */
export function chainedSteps(count) {
  const turn = (pre, post) => ({ roles: { who: "local" }, pre, post });
  const step = (i) => ({
    event: i % 2 ? "Eat" : "Fast",
    cast: { who: "extra_1" },
    after: i ? `s${i - 1}` : null,
  });
  return strollersWith(10, 30, {
    events: {
      Fast: turn("not who.hungry", "who.hungry"),
      Eat: turn("who.hungry", "not who.hungry"),
    },
    arcs: { story: { steps: named("s", count, step) } },
  });
}

export function zones(count) {
  const { side, at } = grid(count, 2);
  return strollersWith(Math.ceil(count / 10), side, {
    zones: named("z", count, (i) => ({ polygon: square(at(i), 2) })),
  });
}

export function crowds(count) {
  const { side, at } = grid(count, 5);
  return strollersWith(count * 5, side, {
    zones: named("z", count, (i) => ({ polygon: square(at(i), 5) })),
    crowds: named("c", count, (i) => ({ zone: `z${i}`, mix: { Stroll: 1 } })),
  });
}

export function obstacles(count) {
  const { side, at } = grid(count, 5);
  const post = (i) => ({ polygon: square(at(i), 1 + ((i * 37) % 101) / 100) });
  return strollersWith(count, side, { ground: { obstacles: named("b", count, post) } });
}

export const obstaclePoints = (count) =>
  strollersWith(200, 200, { ground: { obstacles: { lake: { polygon: ring(count) } } } });

export const zonePoints = (count) =>
  strollersWith(200, 200, {
    zones: { park: { polygon: ring(count) } },
    objects: { visitor: { type: "local", count: 200, in: "park" } },
    crowds: { visitors: { zone: "park", mix: { Stroll: 1 } } },
  });

/** Houses and benches, most with the same name. */
export function geojson(count) {
  const { at } = grid(count, 8);
  const degrees = ([x, y]) => [25 + x / 55_800, 60 + y / 111_410];
  const house = (i) => ({ type: "Polygon", coordinates: [square(at(i), 4).map(degrees)] });
  const features = times(count, (i) => ({
    type: "Feature",
    properties: i % 2 ? { amenity: "bench" } : { building: "yes", name: "House" },
    geometry: i % 2 ? { type: "Point", coordinates: degrees(at(i)) } : house(i),
  }));
  return { type: "FeatureCollection", features };
}

export function tiled(count) {
  const side = Math.round(Math.sqrt(count));
  const data = times(side * side, (i) => Number((i * 7919) % 101 < 3));
  const size = { width: side, height: side };
  const layers = [{ type: "tilelayer", name: "Walls", ...size, data }];
  return { type: "map", orientation: "orthogonal", ...size, tilewidth: 16, tileheight: 16, layers };
}

export const PDDL_DOMAIN = `(define (domain post)
  (:types person letter)
  (:predicates (has ?p - person ?l - letter) (knows ?a ?b - person))
  (:action pass :parameters (?a ?b - person ?l - letter)
    :precondition (and (has ?a ?l) (knows ?a ?b))
    :effect (and (has ?b ?l) (not (has ?a ?l)))))`;

/** A letter goes down a tree of acquaintances, in which no two are alike. */
export const pddlProblem = (count) => `(define (problem far) (:domain post)
  (:objects ${times(count, (i) => `p${i}`).join(" ")} - person note - letter)
  (:init (has p0 note) ${times(count - 1, (i) => `(knows p${i >> 1} p${i + 1})`).join("\n")})
  (:goal (has p${count - 1} note)))`;

/** A hundred commands a second, for the world of `field(100, 30)`. */
export const script = (count) =>
  times(count, (i) =>
    JSON.stringify({
      t: i / 100,
      op: "command",
      event: "Stroll",
      cast: { who: `extra_${1 + (i % 100)}` },
    }),
  ).join("\n");
