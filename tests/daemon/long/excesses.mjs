// Inputs that are past a limit, most of them by a road on which a small file makes much work.
// Each is the words of its refusal, a function that writes it and gives the command, and any
// exit code but that of bad input.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { times } from "../../bench/scale_inputs.mjs";
import { yardFile } from "../fixtures.mjs";
import { ROOT, scratchFile } from "../support.mjs";
import { assemble, chunksOf } from "../take_chunks.mjs";

const MIB = 1 << 20;
const OUT_OF_BUDGET = 4;
const list = (count, make, gap = ",") => times(count, make).join(gap);
const file = (name, content) =>
  scratchFile(name, typeof content === "string" ? content : JSON.stringify(content));

const GROUND = { walkon: 1, ground: { size: [100, 100] } };
const check = (sections) => ["check", file("world.json", { ...GROUND, ...sections })];
const checkText = (members) => [
  "check",
  file("world.json", `${JSON.stringify(GROUND).slice(0, -1)}, ${members}}`),
];
const TRIANGLE = JSON.parse("[[0, 0], [1, 0], [1, 1]]");
const layout = (repeat, block) =>
  check({ layouts: { town: { cell: [1, 1], map: ["a"], repeat, blocks: { a: block } } } });
const camera = (fields) => check({ cameras: { one: fields } });
const entries = (count, value) => Object.fromEntries(times(count, (i) => [`n${i}`, value]));

/** A list of about 30 MB, unless a count is given. */
const dense = (value, count = Math.floor((30 * MIB) / (value.length + 1))) =>
  `[${`${value},`.repeat(count)}${value}]`;
const LONG_NAME = "n".repeat(240);

const WORLDS = {
  "an endless world file": [/\/dev\/zero.* 32 MiB/, () => ["check", "/dev/zero"]],
  "a million opening brackets": [
    /world.json:1:\d+: .* 256 levels/,
    () => checkText(`"about": ${"[".repeat(MIB)}`),
  ],
  "a million objects and one, by count": [
    /\/objects\/b.* 1000000/,
    () => check({ objects: { a: { type: "actor", count: 1e6 }, b: { type: "actor" } } }),
  ],
  "a million objects and one, with long names": [
    /\/objects\/z.* 1000000/,
    () => check({ objects: { [LONG_NAME]: { type: "actor", count: 1e6 }, z: { type: "actor" } } }),
  ],
  "ten million empty records": [
    /world.json:1:\d+: \/about\/\d+: .* 20000000 values/,
    () => checkText(`"about": ${dense("{}")}`),
  ],
  "ten million empty lists, in short lists": [
    /world.json:1:\d+: \/about\/\d+\/\d+: .* 20000000 values/,
    () => checkText(`"about": ${dense(dense("[]", 1000))}`),
  ],
  "a list of fifteen million zeroes": [
    /world.json:1:\d+: \/about\/4000000: .* 4000000 entries/,
    () => checkText(`"about": ${dense("0")}`),
  ],
  "900,000 types": [
    /\/types\/t4096: .* 4096 types/,
    () => checkText(`"types": {${list(900_000, (i) => `"t${i}":{"state":{"a":1}}`)}}`),
  ],
  "six million nodes": [
    /\/events\/E20\/do\/0: .* 200000 nodes/,
    () => checkText(`"events": {${list(600, (i) => `"E${i}": {"do": ${dense("[]", 9999)}}`)}}`),
  ],
  "400,000 unknown keys": [
    /and 399000 more; at most 1000 are listed/,
    () => checkText(list(400_000, (i) => `"unknown${i}": 0`)),
  ],
  "three million points, in three polygons": [
    /\/zones\/z1\/polygon\/0: .* 1000000 points/,
    () =>
      checkText(`"zones": {${list(3, (i) => `"z${i}": {"polygon": ${dense("[1,1]", 999_999)}}`)}}`),
  ],
  "a million objects and one, by name": [
    /\/objects.* 1000000/,
    () => checkText(`"objects": {${list(1e6 + 1, (i) => `"${i}":{"type":"any"}`)}}`),
  ],
  "a million points and one": [
    /\/zones\/z\/polygon.* 1000000/,
    () =>
      checkText(`"zones": {"z": {"polygon": [${list(1e6 + 1, (i) => `[${i % 97},${i % 89}]`)}]}}`),
  ],
  "a layout of sixteen million empty cells": [
    /\/layouts\/town.* 2000000/,
    () => layout([4096, 4096], {}),
  ],
  "a layout that multiplies a family": [
    /\/layouts\/town.* 1000000/,
    () => layout([100, 100], { objects: { a: { type: "actor", count: 1e6 } } }),
  ],
  "a layout that multiplies obstacles": [
    /\/layouts\/town.* 2000000/,
    () => layout([400, 400], { obstacles: { a: { polygon: TRIANGLE } } }),
  ],
  "a layout that multiplies crowds": [
    /\/crowds.* 10000/,
    () => layout([300, 300], { zones: { z: { polygon: TRIANGLE } }, crowds: { c: { zone: "z" } } }),
  ],
  "a layout that multiplies long text": [
    /\/layouts\/town.* 2000000/,
    () =>
      layout([1000, 400], { objects: { a: { type: "actor", count: 3, look: "l".repeat(4000) } } }),
  ],
  "conditions that double forty times": [
    /\/conditions\/c\d+.* (256|32)/,
    () =>
      checkText(
        `"conditions": {"c0": "time > 1", ${list(40, (i) => `"c${i + 1}": "c${i} or c${i}"`)}}`,
      ),
  ],
  "2,001 cameras": [/\/cameras.* 2000/, () => check({ cameras: entries(2001, {}) })],
  "2,001 shots": [
    /\/shots.* 2000/,
    () => check({ cameras: { one: {} }, shots: entries(2001, { camera: "one" }) }),
  ],
  "a camera that follows 17": [
    /\/cameras\/one\/follows.* 16/,
    () =>
      check({
        objects: { a: { type: "actor", count: 17 } },
        cameras: { one: { follows: times(17, (i) => `a_${i + 1}`) } },
      }),
  ],
  "a lens of 2,001 mm": [/\/cameras\/one\/lens.* 2000/, () => camera({ lens: 2001 })],
  "a sensor of 201 mm": [/\/cameras\/one\/sensor.* 200/, () => camera({ sensor: 201 })],
  "an aspect of 5:1": [/\/cameras\/one\/aspect.*"4:1"/, () => camera({ aspect: "5:1" })],
  "a floor plan of 500,001 bytes": [
    /\/ground\/tracing\/image.* 500000/,
    () => {
      const image = "data:image/png;base64,".padEnd(500_001, "A");
      return check({ ground: { size: [9, 9], tracing: { image, at: [0, 0], size: [9, 9] } } });
    },
  ],
  ...Object.fromEntries(
    Object.entries({ heading: 3600, speed: 50, radius: 5 }).map(([key, most]) => [
      `a ${key} over ${most}`,
      [
        new RegExp(`/objects/a/${key}.* ${most}`),
        () => check({ objects: { a: { type: "actor", [key]: most + 1 } } }),
      ],
    ]),
  ),
  "a clock that is too fast": [/\/clock\/rate.* 100000/, () => check({ clock: { rate: 100_001 } })],
  "a seed of 2⁵³": [/\/seed.* 9007199254740991/, () => check({ seed: 2 ** 53 })],
};

const script = (text) => ["run", yardFile(), "--script", file("script.jsonl", text)];

const SCRIPTS = {
  "an endless script": [/\/dev\/zero.* 32 MiB/, () => ["run", yardFile(), "--script", "/dev/zero"]],
  "a request that is nested too deep": [
    /script.jsonl:1:\d+: .* 256 levels/,
    () => script(`{"op": ${"[".repeat(MIB)}`),
  ],
  "a script of ten million empty records": [
    /script.jsonl:3333334:1: .* 20000000 values/,
    () => script("{}\n".repeat(10 * MIB)),
  ],
  "a script of a million faulty lines": [
    /at most 1000 are listed/,
    () => script("0\n".repeat(MIB)),
  ],
  "a request for the end of time": [
    /script.jsonl:1:\d+: \/t: .* 10000000/,
    () => script('{"t": 1e300, "op": "stop"}'),
  ],
  "a drawn line of 257 points": [
    /script.jsonl:1:\d+: \/points: .* 256/,
    () => script(JSON.stringify({ t: 0, op: "draw", points: times(257, () => [1, 1]) })),
  ],
};

const importing = (name, content) => ["import", file(name, content), "-o", "-"];
const packed = (bytes) => ({
  encoding: "base64",
  compression: "zlib",
  data: deflateSync(bytes, { level: 1 }).toString("base64"),
});

/** A square layer whose tiles repeat the pattern. */
const layerOf = (side, pattern, name = "Floor") => ({
  type: "tilelayer",
  name,
  width: side,
  height: side,
  ...packed(Buffer.alloc(4 * side * side, Buffer.from(Uint32Array.from(pattern).buffer))),
});

function tiledMap(side, layers, tile = {}) {
  const tilesets = [{ firstgid: 1, tiles: [{ id: 0, ...tile }] }];
  const size = { width: side, height: side, tilewidth: 16, tileheight: 16 };
  return importing("map.json", { type: "map", ...size, tilesets, layers });
}

const zigzag = (count) => times(count, (i) => ({ x: (16 * i) / count, y: i % 2 ? 16 : i && 8 }));
const tmx = (inside, before = "") =>
  importing(
    "map.tmx",
    `${before}<map width="9" height="9" tilewidth="1" tileheight="1">${inside}</map>`,
  );

const MAPS = {
  "an endless map": [/\/dev\/zero.* 32 MiB/, () => ["import", "/dev/zero", "-o", "-"]],
  "an endless tileset": [
    /map.tmx:1:\d+: .*not a plain file/,
    () => tmx('<tileset firstgid="1" source="/dev/zero"/>'),
  ],
  "a map of ten million empty features": [
    /map.geojson:1:\d+: \/features\/\d+: .* 20000000 values/,
    () => importing("map.geojson", `{"type": "FeatureCollection", "features": ${dense("{}")}}`),
  ],
  "a tileset that takes its map past 20 million values": [
    /\/tilesets\/0: .*set.tsj:1:\d+: \/tiles\/\d+: .* 20000000 values/,
    () => {
      const source = file("set.tsj", `{"tiles": ${dense("{}", 3_300_000)}}`);
      const size = { width: 9, height: 9, tilewidth: 1, tileheight: 1 };
      const rest = { tilesets: [{ firstgid: 1, source }], about: Array(300_000).fill(0) };
      return importing("map.json", { type: "map", ...size, ...rest });
    },
  ],
  "a layer that unpacks to more than its size": [
    /\/layers\/0: .*width and height/,
    () => tiledMap(9, [{ ...layerOf(4096, [1]), width: 9, height: 9 }]),
  ],
  "a layer of 10¹² tiles": [
    /\/layers\/0: .* 33554432/,
    () => tiledMap(9, [{ ...layerOf(9, [1]), width: 1e6, height: 1e6 }]),
  ],
  "layers that have too many tiles together": [
    /\/layers\/2: .* 33554432/,
    () => tiledMap(4096, Array(3).fill(layerOf(4096, [1], "Walls"))),
  ],
  "a packed layer that is too wide a ground": [
    /map.json:1:1: .* 4096 m/,
    () => tiledMap(5000, [layerOf(5000, [1], "Walls")]),
  ],
  "a packed layer of eight million walls": [
    /map.json:1:\d+: .* 100000 /,
    () => tiledMap(4095, [layerOf(4095, [1, 0], "Walls")]),
  ],
  "a packed layer of sixteen million trees": [
    /map.json:1:\d+: .* 100000 /,
    () => tiledMap(4096, [layerOf(4096, [1])], { type: "tree" }),
  ],
  "a tile whose shape is copied to 10⁹ points": [
    /map.json:1:\d+: .* 1000000 /,
    () =>
      tiledMap(300, [layerOf(300, [1])], {
        objectgroup: { objects: [{ polygon: zigzag(10_000) }] },
      }),
  ],
  "a template that is copied to 10⁹ points": [
    /map.json:1:\d+: .* 1000000 /,
    () => {
      const object = { template: file("shape.tj", { object: { polygon: zigzag(50_000) } }) };
      return tiledMap(9, [{ type: "objectgroup", objects: Array(20_000).fill(object) }]);
    },
  ],
  "a tileset that is named 100,000 times": [
    /\/tilesets\/\d+: .* 250000/,
    () => {
      const source = file("set.tsj", { tiles: times(10_000, (id) => ({ id })) });
      const tilesets = Array(100_000).fill({ firstgid: 1, source });
      const size = { width: 9, height: 9, tilewidth: 1, tileheight: 1 };
      return importing("map.json", { type: "map", ...size, tilesets });
    },
  ],
  "a template of 1 MB that is used 100 times": [
    /\/layers\/0\/objects\/\d+: .* 64 MB/,
    () => {
      const object = { template: file("long.tj", { object: { about: "a".repeat(MIB) } }) };
      return tiledMap(9, [{ type: "objectgroup", objects: Array(100).fill(object) }]);
    },
  ],
  "layers that lie far apart": [
    /\/layers\/1: .* 33554432/,
    () => tiledMap(9, [layerOf(9, [1]), { ...layerOf(9, [1]), x: 1e6, y: 1e6 }]),
  ],
  "XML entities that multiply": [
    /map.tmx:1:\d+: entities/,
    () => {
      const entity = (i) => `<!ENTITY e${i + 1} "${`&e${i};`.repeat(10)}">`;
      return tmx("&e9;", `<!DOCTYPE map [<!ENTITY e0 "ha">${list(9, entity, "")}]>`);
    },
  ],
  "XML attributes that are given by default": [
    /map.tmx:1:\d+: declarations of attributes/,
    () =>
      tmx("<a/>".repeat(100_000), `<!DOCTYPE map [<!ATTLIST a b CDATA "${"c".repeat(100_000)}">]>`),
  ],
  "XML that is nested too deep": [/map.tmx:1:\d+: .* 256/, () => tmx("<group>".repeat(MIB))],
  "a million XML elements": [/map.tmx:1:\d+: .* 500000/, () => tmx("<a/>".repeat(MIB))],
  "GeoJSON of half the earth": [
    /map.geojson:1:1: .* 4096 m/,
    () =>
      importing("map.geojson", '{"type": "Polygon", "coordinates": [[[0, 0], [80, 0], [80, 60]]]}'),
  ],
  "a fence of 200,000 lengths": [
    /map.geojson:1:\d+: .* 100000 /,
    () => {
      const geometry = {
        type: "LineString",
        coordinates: times(200_000, (i) => [(i % 2) / 1e4, 0]),
      };
      return importing("map.geojson", {
        type: "Feature",
        properties: { barrier: "fence" },
        geometry,
      });
    },
  ],
};

const pddl = (domain, problem = "(:goal (and))") => [
  "plan",
  "--pddl",
  file("domain.pddl", `(define (domain d) ${domain})`),
  file("problem.pddl", `(define (problem p) (:domain d) ${problem})`),
];
const words = (count, stem) => list(count, (i) => stem + i, " ");

const PDDL = {
  "an endless domain": [/\/dev\/zero.* 32 MiB/, () => ["plan", "--pddl", "/dev/zero", "/dev/zero"]],
  "lists that are nested too deep": [/domain.pddl:1:\d+: .* 256/, () => pddl("(".repeat(MIB))],
  "a predicate of 25": [
    /domain.pddl:1:\d+: .* 24/,
    () => pddl(`(:predicates (p ${words(25, "?v")}))`),
  ],
  "an action of 25": [
    /domain.pddl:1:\d+: .* 24/,
    () => pddl(`(:predicates (p)) (:action a :parameters (${words(25, "?v")}) :effect (p))`),
  ],
  "a goal of 10,001": [
    /problem.pddl:1:\d+: .* 10000/,
    () =>
      pddl(
        "(:predicates (p ?x))",
        `(:objects ${words(10_001, "o")}) (:goal (and ${list(10_001, (i) => `(p o${i})`, " ")}))`,
      ),
  ],
  "2,001 types": [/domain.pddl:1:\d+: .* 2000/, () => pddl(`(:types ${words(2001, "t")})`)],
  "types that multiply the objects": [
    /problem.pddl:1:\d+: .* 4000000/,
    () => {
      const action = (i) => `(:action a${i} :parameters (?x - t${i}) :effect (p ?x))`;
      const types = list(1000, (i) => `t${i} - t${i + 1}`, " ");
      return pddl(
        `(:types ${types}) (:predicates (p ?x)) ${list(1000, action, " ")}`,
        `(:objects ${words(100_000, "o")} - t0) (:goal (p o1))`,
      );
    },
  ],
  "a cost of seven places": [
    /domain.pddl:1:\d+: .* 6/,
    () => pddl("(:functions (total-cost)) (:action a :effect (increase (total-cost) 0.1234567))"),
  ],
  "a cost of 10¹⁰": [
    /domain.pddl:1:\d+: .* 1000000000/,
    () => pddl("(:functions (total-cost)) (:action a :effect (increase (total-cost) 10000000000))"),
  ],
  "an action with 100²⁴ instances": [
    /out of (budget|memory)/,
    () => {
      const [all, atoms] = [words(24, "?v"), list(100, (i) => `(p o${i})`, " ")];
      const action = `(:action a :parameters (${all}) :effect (and (p ?v0) (q ${all})))`;
      const undo = `(:action b :parameters (${all}) :precondition (q ${all}) :effect (r))`;
      return pddl(
        `(:predicates (p ?x) (q ${all}) (r)) ${action} ${undo}`,
        `(:objects ${words(100, "o")}) (:goal (and (r) ${atoms}))`,
      );
    },
    OUT_OF_BUDGET,
  ],
};

/** Exports the protocol's small take, with another content in each chunk of that tag. */
function exporting(tag, content) {
  const chunks = chunksOf(readFileSync(join(ROOT, "protocol/vectors/yard.take")));
  const take = assemble(
    chunks.map((chunk) => (chunk.name === tag ? { ...chunk, content } : chunk)),
  );
  return ["export", scratchFile("bomb.take", take), "--tracks", "-"];
}

const emptyRecords = (bytes) =>
  Buffer.concat([
    Buffer.from('{"a": ['),
    Buffer.alloc(3 * Math.floor(bytes / 3), "{},"),
    Buffer.from("{}]}"),
  ]);

/** Text that hardly packs, so that its chunk may have twenty million values. */
const ballast = () => list(60_000, (i) => createHash("sha256").update(`${i}`).digest("hex"), "");
const withBallast = (key) => Buffer.from(`{"about": "${ballast()}", "${key}": ${dense("{}")}}`);

const TAKES = {
  "notes that hide ten million records": [
    /bomb.take: .*notes are unreadable/,
    () => exporting("NOTE", withBallast("hidden")),
  ],
  "a scene of ten million records": [
    /bomb.take: .*scene is unreadable/,
    () => exporting("SCEN", withBallast("objects")),
  ],
  "an endless take": [/not a regular file/, () => ["export", "/dev/zero", "--tracks", "-"]],
  "a chunk that unpacks to over 256 MiB": [
    /bomb.take: .* 256 MiB/,
    () => exporting("NOTE", Buffer.alloc(256 * MIB + 1)),
  ],
  "notes that unpack to five million records": [
    /bomb.take: .* values/,
    () => exporting("NOTE", emptyRecords(15 * MIB)),
  ],
  "a scene that unpacks to five million records": [
    /bomb.take: .* values/,
    () => exporting("SCEN", emptyRecords(15 * MIB)),
  ],
};

export const EXCESSES = { ...WORLDS, ...SCRIPTS, ...MAPS, ...PDDL, ...TAKES };
