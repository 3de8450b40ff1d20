// Maps that are sent to the daemon. import.test.mjs has the readers themselves.
import assert from "node:assert/strict";
import { test } from "node:test";
import { documentOf, edit, remove } from "./editing.mjs";
import { serve, YARD } from "./fixtures.mjs";
import { LANE_TMX, WALLS_TSX } from "./maps.mjs";
import { scratchFile, walkon } from "./support.mjs";

const LANE = { "lane.tmx": LANE_TMX, "walls.tsx": WALLS_TSX };
const PIECE = 500_000;

/** Attaches the files, and asks for an op on the first. */
async function send(client, op, files, { map, ...fields } = {}) {
  for (const [file, text] of Object.entries(files)) {
    for (let at = 0; at < text.length; at += PIECE) {
      await client.must("attach", { file, text: text.slice(at, at + PIECE), append: at > 0 });
    }
  }
  return client.ask(op, { map: { file: Object.keys(files)[0], ...map }, ...fields });
}

test("a map of several files and pieces makes the world that the command line does", async (t) => {
  const client = await (await serve(t)).connect();
  const files = { ...LANE, "lane.tmx": LANE_TMX.replace("<layer", `${" ".repeat(2 << 20)}<layer`) };
  const map = { people: 7, tile: 2 };
  const { report, document } = await send(client, "read_map", files, { map });
  assert.deepEqual(report.taken, [{ what: "solid tiles", count: 3 }]);
  assert.deepEqual(report.notes, ["The ground is 16 by 8 m, with 7 people."]);

  scratchFile("walls.tsx", WALLS_TSX);
  const path = scratchFile("lane.tmx", LANE_TMX.replace("../sets/", ""));
  const { stdout } = walkon("import", path, "-o", "-", "--people", "7", "--tile", "2");
  assert.deepEqual(document, JSON.parse(stdout));
  assert.ok((await send(client, "create_world", files, { world: "lane", map })).ok);
  await client.must("join", { world: "lane", stream: "none" });
  assert.equal((await client.must("download")).text, stdout);
});

test("faults have their place, the daemon's disk is not read, and the limit holds", async (t) => {
  const client = await (await serve(t)).connect();
  const onDisk = LANE_TMX.replace("../sets/walls.tsx", scratchFile("walls.tsx", WALLS_TSX));
  const { error } = await send(client, "create_world", { "a.tmx": onDisk }, { world: "a" });
  assert.deepEqual([error.code, error.faults[0].line], ["invalid", 3]);
  assert.match(error.message, /walls.tsx': it was not sent with the map/);
  const again = await client.ask("read_map", { map: { file: "a.tmx" } });
  assert.equal(again.error.code, "not_found");

  const broken = await send(client, "read_map", { "b.geojson": '{"type":\n  oops}' });
  assert.equal(broken.error.faults[0].line, 2);
  const unparsed = await client.ask("create_world", { world: "b", text: "{oops" });
  assert.equal(unparsed.error.code, "invalid");
  const area = await send(client, "read_map", LANE, { map: { area: [2, 0, 1, 1] } });
  assert.equal(area.error.faults[0].pointer, "/map/area");
  const empties = Array.from({ length: 255 }, (_, i) => ({ file: `${i}`, text: "" }));
  const replies = await Promise.all(empties.map((file) => client.ask("attach", file)));
  assert.deepEqual([replies.at(-2).ok, replies.at(-1).error.code], [true, "limit"]);
});

test("a map over another leaves only what the story needs, and can be undone", async (t) => {
  const square = JSON.parse("[[1, 1], [3, 1], [3, 3], [1, 3]]");
  const world = {
    ...YARD,
    ground: { size: [20, 12], obstacles: { shed: { polygon: square } } },
    zones: { lawn: { polygon: square }, patio: { polygon: square } },
    types: { ...YARD.types, post: {} },
    objects: {
      ...YARD.objects,
      extra_2: { title: "Goes with the family" },
      guard: { type: "local", count: 2, in: "patio" },
      pole: { type: "post", at: [5, 5] },
    },
    arcs: { round: { steps: { go: { event: "Stroll", cast: { who: "guard_2" } } } } },
  };
  const daemon = await serve(t, [scratchFile("old.json", world)]);
  const client = await daemon.join("old", { stream: "none" });
  assert.deepEqual((await send(client, "replace_ground", LANE)).kept, ["guard", "patio"]);
  const { ground, zones, objects, arcs } = await documentOf(daemon, "old");
  assert.deepEqual([ground.size, ground.obstacles.shed, arcs], [[8, 4], undefined, world.arcs]);
  assert.deepEqual(Object.keys(zones).sort(), ["patio", "town"]);
  assert.deepEqual(Object.keys(objects).sort(), ["ann", "bob", "guard", "town visitor"]);
  await client.push("scene", ({ scene }) => scene.ground.size[0] === 8);

  await client.must("undo");
  assert.deepEqual(await documentOf(daemon, "old"), world);
  await edit(client, remove("/arcs/round"));
  assert.deepEqual((await send(client, "replace_ground", LANE)).kept, []);
});
