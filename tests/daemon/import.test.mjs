// `walkon import`: GeoJSON and Tiled maps.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { deflateSync, gzipSync } from "node:zlib";
import { ROOT, scratchFile, scratchPath, walkon } from "./support.mjs";

const SHARED_MAPS = join(ROOT, "../shared/data/maps");
const FLIPS_X = 0x80000000;

function tryImport(name, content, ...flags) {
  const text = typeof content === "string" ? content : JSON.stringify(content);
  return walkon("import", scratchFile(name, text), "-o", "-", ...flags);
}

function imported(name, content, ...flags) {
  const { status, stdout, stderr } = tryImport(name, content, ...flags);
  assert.equal(status, 0, stderr);
  return { ...JSON.parse(stdout), report: stderr };
}

function assertRefused(name, content, pattern) {
  const { status, stdout, stderr } = tryImport(name, content);
  assert.deepEqual([status, stdout], [1, ""]);
  assert.match(stderr, pattern);
}

/** [west, south, east, north] */
function boundsOf({ polygon }) {
  const [xs, ys] = [0, 1].map((axis) => polygon.map((point) => point[axis]));
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

const boxesOf = (world) =>
  Object.values(world.ground.obstacles ?? {})
    .map(boundsOf)
    .sort();
const sizeOf = (region) =>
  boundsOf(region)
    .slice(2)
    .map((high, axis) => high - boundsOf(region)[axis]);

// At 60 degrees north, a thousandth of a degree is 55.80 m east and 111.41 m north.
const ring = (west, south, east, north) =>
  [
    [west, south],
    [east, south],
    [east, north],
    [west, north],
    [west, south],
  ].map(([x, y]) => [25 + x / 1000, 60 + y / 1000]);
const feature = (properties, type, coordinates) => ({
  type: "Feature",
  properties,
  geometry: { type, coordinates },
});
const collection = (...features) => ({ type: "FeatureCollection", features });
const house = (properties) => feature(properties, "Polygon", [ring(0, 0, 1, 1)]);

test("GeoJSON is projected to metres, with courtyards, furniture and a crowd in the square", () => {
  const world = imported(
    "town.geojson",
    collection(
      feature({ building: "yes", name: "Town <b>hall</b>" }, "MultiPolygon", [
        [ring(0, 0, 1, 1), ring(0.3, 0.3, 0.6, 0.6)],
        [ring(2, 0, 2.5, 0.5)],
      ]),
      feature({ building: "yes" }, "LineString", ring(2, 0, 2.5, 0.5)),
      feature({ place: "square", name: "Tori" }, "Polygon", [ring(0, 1, 2, 2)]),
      feature({ amenity: "bench", direction: "180" }, "Point", [25.001, 60.0015]),
      feature({ tags: { natural: "tree" } }, "Point", [25.0012, 60.0015, 12]),
      feature(
        { other_tags: '"wheelchair"=>"yes","amenity"=>"fountain"' },
        "Point",
        [25.0015, 60.0015],
      ),
      feature({ barrier: "hedge" }, "LineString", ring(0, 2.1, 1, 2.2).slice(0, 2)),
      feature({ building: "roof" }, "Polygon", [ring(0, 1, 0.2, 1.2)]),
      feature({ highway: "primary" }, "LineString", ring(0, 0, 9, 9).slice(0, 2)),
      { type: "Feature", properties: null, geometry: null },
    ),
    "--people",
    "40",
  );
  const hall = world.ground.obstacles["Town <b>hall</b>"];
  assert.deepEqual(
    sizeOf(hall).map((metres) => metres.toFixed(1)),
    ["55.8", "111.4"],
  );
  assert.deepEqual([hall.polygon.length, hall.holes.length], [4, 1]);
  assert.deepEqual(Object.keys(world.ground.obstacles), [
    "Town <b>hall</b>",
    "Town <b>hall</b>_2",
    "basin_1",
    "hedge_1",
  ]);
  assert.ok(boundsOf(world.zones.Tori)[1] > boundsOf(hall)[1]);
  assert.equal(world.objects.bench_1.heading, 270);
  assert.deepEqual(
    Object.values(world.objects).map(({ type }) => type),
    ["bench", "tree", "fountain", "passer_by"],
  );
  assert.deepEqual(world.objects["Tori visitor"], { type: "passer_by", count: 40, in: "Tori" });
  assert.match(
    world.report,
    /Taken:\n +2 buildings[\s\S]*Left out:[\s\S]*1 roofs[\s\S]*1 other features tagged highway\n +1 features with no geometry/,
  );
});

test("a crowd rests only if a seat is in its very zone", () => {
  const [southWest, southEast, , northWest] = ring(0, 0, 1, 1);
  const corner = [southWest, southEast, northWest, southWest];
  const rests = [0.2, 0.8].map((part) => {
    const { crowds, report } = imported(
      "corner.geojson",
      collection(
        feature({ place: "square", name: "Tori" }, "Polygon", [corner]),
        feature({ amenity: "bench" }, "Point", ring(part, part, 1, 1)[0]),
      ),
    );
    assert.doesNotMatch(report, /warning/);
    return "rest" in crowds["Tori crowd"].mix;
  });
  assert.deepEqual(rests, [true, false]);
});

test("heights are read as people write them", () => {
  const heights = [
    [{ height: "12,5 m" }, 12.5],
    [{ HEIGHT: 20 }, 20],
    [{ height: "10'6\"" }, 3.2],
    [{ height: "tall", "building:levels": "4", "roof:levels": 1 }, 16],
    [{}, 9],
  ];
  const world = imported("heights.geojson", collection(...heights.map(([tags]) => house(tags))));
  assert.deepEqual(
    Object.values(world.ground.obstacles).map(({ height }) => height),
    heights.map(([, metres]) => metres),
  );
});

test("a projected map is understood by its crs, and a large one can be cut", () => {
  const inCrs = (code, side) => ({
    ...collection(
      feature({ building: "yes" }, "Polygon", [
        [
          [0, 0],
          [side, 0],
          [side, side],
          [0, side],
        ].map(([x, y]) => [2782987 + x, 8399738 + y]),
      ]),
    ),
    crs: { type: "name", properties: { name: `urn:ogc:def:crs:EPSG::${code}` } },
  });
  const widthOf = (map) =>
    Math.round(sizeOf(imported("qgis.geojson", map).ground.obstacles.building_1)[0]);
  assert.deepEqual([widthOf(inCrs(3067, 100)), widthOf(inCrs(3857, 100))], [100, 50]);
  assertRefused(
    "bare.geojson",
    { ...inCrs(3067, 100), crs: undefined },
    /bare.geojson:1:\d+: .*\/features\/0\/geometry\/coordinates: .*EPSG:4326/,
  );

  const wide = collection(
    house({ building: "yes" }),
    feature({ building: "yes" }, "Polygon", [ring(200, 0, 201, 1)]),
  );
  assertRefused("wide.geojson", wide, /4096 m a side; choose a part/);
  const part = imported("wide.geojson", wide, "--area", "24.999,59.999,25.002,60.002");
  assert.deepEqual([boxesOf(part).length, Math.round(part.ground.size[0])], [1, 167]);
});

// Four by three tiles. The second kind collides, and one of those is flipped.
const TILES = [2, 2, 1, 0, 2, 2 + FLIPS_X, 1, 1, 1, 1, 1, 2];
const WALLS = [
  [0, 1, 2, 3],
  [3, 0, 4, 1],
];
const BYTES = Buffer.from(new Uint32Array(TILES).buffer);
const COLLIDES = { name: "collides", type: "bool", value: true };
const TILESET = { firstgid: 1, tiles: [{ id: 1, properties: [COLLIDES] }] };
const XML_TILE =
  '<tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>';
// One raw block, since Node has no zstd of its own.
const ZSTD = Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, 48, 0x81, 1, 0]), BYTES]);
const PACKINGS = { "": BYTES, zlib: deflateSync(BYTES), gzip: gzipSync(BYTES), zstd: ZSTD };

const tileLayer = (fields) => ({
  type: "tilelayer",
  name: "World",
  width: 4,
  height: 3,
  ...fields,
});
const tiled = (layers, fields) => ({
  type: "map",
  width: 4,
  height: 3,
  tilewidth: 16,
  tileheight: 16,
  tilesets: [TILESET],
  layers,
  ...fields,
});
const tmx = (inside, tileset = `<tileset firstgid="1">${XML_TILE}</tileset>`) =>
  `<?xml version="1.0"?>\n<map width="4" height="3" tilewidth="16" tileheight="16">\n${tileset}\n${inside}\n</map>`;
const tmxLayer = (data) => `<layer name="World" width="4" height="3">${data}</layer>`;
const CSV_LAYER = tmxLayer(`<data encoding="csv">\n${TILES.join(",\n")}\n</data>`);

test("every encoding of a Tiled layer gives the same walls", () => {
  const maps = [
    tiled([tileLayer({ data: TILES })]),
    tmx(CSV_LAYER),
    tmx(
      tmxLayer(
        `<data>${TILES.map((gid) => (gid ? `<tile gid="${gid}"/>` : "<tile/>")).join("")}</data>`,
      ),
    ),
  ];
  for (const [compression, bytes] of Object.entries(PACKINGS)) {
    const data = bytes.toString("base64");
    maps.push(tiled([tileLayer({ encoding: "base64", compression, data })]));
    maps.push(
      tmx(tmxLayer(`<data encoding="base64" compression="${compression}">\n ${data}\n</data>`)),
    );
  }
  for (const map of maps) {
    assert.deepEqual(boxesOf(imported("map.tmx", map)), WALLS);
  }
});

test("tilesets and templates may be in files of their own", () => {
  scratchFile("set.tsx", `<tileset>${XML_TILE}</tileset>`);
  scratchFile("set.tsj", JSON.stringify(TILESET));
  scratchFile("seat.tx", '<template><object type="Bench" width="16" height="16"/></template>');
  const seat = '<objectgroup><object template="seat.tx" x="32" y="0"/></objectgroup>';
  for (const source of ["set.tsx", "set.tsj"]) {
    const world = imported(
      "map.tmx",
      tmx(CSV_LAYER + seat, `<tileset firstgid="1" source="${source}"/>`),
    );
    assert.deepEqual([boxesOf(world), world.objects.bench_1.at], [WALLS, [2.5, 2.5]]);
  }
  assertRefused(
    "map.tmx",
    tmx(CSV_LAYER, '<tileset firstgid="1" source="gone.tsx"/>'),
    /map.tmx:3:1: cannot read 'gone.tsx'/,
  );
});

test("an infinite map reaches as far as it is drawn, and a layer can block by its name", () => {
  const chunks = [
    { x: -16, y: -16, width: 4, height: 3, data: TILES },
    { x: 0, y: 0, width: 1, height: 1, data: [1] },
  ];
  const world = imported(
    "far.json",
    tiled([tileLayer({ chunks })], { infinite: true }),
    "--tile",
    "2",
  );
  assert.deepEqual(
    [world.ground.size, boxesOf(world)],
    [
      [34, 34],
      [
        [0, 30, 4, 34],
        [6, 28, 8, 30],
      ],
    ],
  );

  const layer = tileLayer({ data: [0, 0, 0, 0, 0, 9, 9, 0, 0, 0, 0, 0] });
  const group = { type: "group", name: "Collision", offsetx: 16, layers: [layer] };
  assert.deepEqual(boxesOf(imported("map.json", tiled([group]))), [[2, 1, 4, 2]]);
  assert.deepEqual(boxesOf(imported("map.json", tiled([layer]), "--solid", "world")), [
    [1, 1, 3, 2],
  ]);
  assert.match(imported("map.json", tiled([layer])).report, /Nothing blocks the way/);
});

test("a wall's height may be a property of any type", () => {
  for (const value of [3.5, "3.5"]) {
    const layer = tileLayer({ data: TILES, properties: [{ name: "height", value }] });
    const { obstacles } = imported("map.json", tiled([layer])).ground;
    assert.equal(Object.values(obstacles)[0].height, 3.5);
  }
});

test("a tile's own collision shape is flipped with it", () => {
  const tilesets = [
    {
      firstgid: 1,
      tiles: [{ id: 0, objectgroup: { objects: [{ x: 0, y: 0, width: 4, height: 16 }] } }],
    },
  ];
  const data = [1, 0, 1 + FLIPS_X, 0, 0, 0, 0, 0, 1 + 0x20000000, 0, 0, 0];
  assert.deepEqual(boxesOf(imported("map.json", tiled([tileLayer({ data })], { tilesets }))), [
    [0, 0.75, 1, 1],
    [0, 2, 0.25, 3],
    [2.75, 2, 3, 3],
  ]);
});

test("Tiled's objects become zones, walls, things and markers", () => {
  const objects = [
    { name: "porch", x: 0, y: 0, width: 32, height: 16 },
    { x: 48, y: 0, width: 32, height: 16, rotation: 90, properties: [COLLIDES] },
    { name: "door", point: true, x: 8, y: 40 },
    { class: "tree", gid: 1, x: 16, y: 48, width: 16, height: 16 },
    {
      x: 0,
      y: 0,
      polyline: [
        { x: 0, y: 0 },
        { x: 9, y: 9 },
      ],
    },
  ];
  const world = imported("map.json", tiled([{ type: "objectgroup", objects }]));
  assert.deepEqual([boundsOf(world.zones.porch), boxesOf(world)], [[0, 2, 2, 3], [[2, 1, 3, 3]]]);
  assert.deepEqual(
    [world.objects.door, world.objects.tree_1],
    [
      { type: "marker", at: [0.5, 0.5] },
      { type: "tree", at: [1.5, 0.5] },
    ],
  );
  assert.match(world.report, /Left out:\n +1 lines/);
});

test("all the people can be put in one zone", () => {
  const box = (name, x) => ({ name, x, y: 0, width: 16, height: 16 });
  const map = tiled([{ type: "objectgroup", objects: [box("yard", 0), box("porch", 16)] }]);
  const { objects } = imported("zones.json", map, "--people", "3", "--in", "porch");
  assert.deepEqual(objects, { "porch visitor": { type: "passer_by", count: 3, in: "porch" } });
  const { status, stderr } = walkon("import", scratchPath("zones.json"), "-o", "-", "--in", "yrad");
  assert.equal(status, 1);
  assert.match(stderr, /no zone 'yrad'.*yard/);
});

test("a bad map is refused with its place", () => {
  assertRefused(
    "short.tmx",
    tmx(tmxLayer('<data encoding="csv">1,2</data>')),
    /short.tmx:4:1: .*'World'.*as many tiles/,
  );
  assertRefused("torn.tmx", tmx("<layer>"), /torn.tmx:5:\d+: mismatched tag/);
  assertRefused(
    "hex.json",
    tiled([], { orientation: "hexagonal" }),
    /hexagonal maps are not supported/,
  );
  assertRefused(
    "huge.json",
    tiled([tileLayer({ width: 1e5, height: 1e5, data: [] })]),
    /tiles in all/,
  );
  assertRefused("vast.json", tiled([], { width: 1e300 }), /it is 1e\+300 by 3 m/);
  assertRefused("flat.json", tiled([], { height: "3" }), /1:\d+: \/height: .*a number/);
  assertRefused("odd.geojson", collection({ ...house({}), type: "feature" }), /is 'feature'/);
  assertRefused("bomb.tmx", '<!DOCTYPE map [<!ENTITY a "aaaa">]><map/>', /entities/);
  const latin = walkon(
    "import",
    scratchFile("old.tmx", Buffer.from('<map name="é"/>', "latin1")),
    "-o",
    "-",
  );
  assert.match(latin.stderr, /old.tmx:1:12: .*save the file as UTF-8/);
  assertRefused("pasted.json", "```json\n{}\n```", /pasted.json:1:1: .*lines of Markdown/);
  assertRefused("osm.json", { elements: [] }, /neither GeoJSON nor a Tiled map; convert/);
  assertRefused("empty.geojson", collection(), /no building/);
});

test("a map that is imported over a world replaces it, and the old one is kept", () => {
  const path = scratchFile("mine.json", '{"mine": 1}');
  const map = scratchFile("over.tmx", tmx(CSV_LAYER));
  assert.match(walkon("import", map, "-o", path).stderr, /mine.json.old/);
  assert.equal(readFileSync(`${path}.old`, "utf8"), '{"mine": 1}');
  assert.deepEqual(boxesOf(JSON.parse(readFileSync(path, "utf8"))), WALLS);
  assert.equal(walkon("import", map, "-o", map).status, 1);
  assert.equal(readFileSync(map, "utf8"), tmx(CSV_LAYER));
});

test("each shared map becomes a world in which a crowd walks", {
  skip: !existsSync(SHARED_MAPS) && "../shared/data/maps is absent",
}, () => {
  for (const name of readdirSync(SHARED_MAPS)) {
    const [world, tracks] = ["shared.json", "shared.csv"].map(scratchPath);
    rmSync(world, { force: true });
    assert.equal(
      walkon(
        "import",
        join(SHARED_MAPS, name),
        "-o",
        world,
        "--people",
        "30",
        ...(name.endsWith("geojson") ? ["--area", "24.950,60.1685,24.955,60.1705"] : []),
      ).status,
      0,
    );
    assert.equal(walkon("run", world, "--seconds", "10", "--tracks", tracks).status, 0);
    const rows = readFileSync(tracks, "utf8")
      .trim()
      .split("\n")
      .slice(1)
      .map((row) => row.split(","));
    const [first, last] = [rows.slice(0, 30), rows.slice(-30)];
    const walkers = first.filter(
      (row, i) => Math.hypot(row[2] - last[i][2], row[3] - last[i][3]) > 1,
    );
    assert.ok(walkers.length >= 15, `${name}: ${walkers.length} of 30 walked`);
  }
});
