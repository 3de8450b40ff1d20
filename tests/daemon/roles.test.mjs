// Every op of the schema and every route of the manual, against every role.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { greenFile, serveGuarded, yardFile } from "./fixtures.mjs";
import { bearer, ROOT, readProjectJson } from "./support.mjs";

const ROLES = ["viewer", "player", "author"];

const tableRows = (page) =>
  readFileSync(join(ROOT, "docs", page), "utf8")
    .split("\n")
    .map((line) => line.split("|").slice(1, -1))
    .map((cells) => cells.map((cell) => [...cell.matchAll(/`(.*?)`/g)].map((match) => match[1])));

/** The least role of each op, as the manual promises it. */
const LEAST_ROLES = new Map(
  tableRows("access.md")
    .filter((row) => ROLES.includes(row[0]?.[0]))
    .flatMap((row) => row.at(-1).map((op) => [op, row[0][0]])),
);
const ROUTES = tableRows("daemon.md")
  .flatMap((row) => row[0] ?? [])
  .filter((path) => path.startsWith("/"));
const OPEN_ROUTES = ["/", "/rig.json", "/clips.json", "/ws", "/healthz"];

const schema = readProjectJson("protocol/request.schema.json");
const OPS = Object.values(schema.definitions).flatMap(
  ({ properties }) => properties?.op?.const ?? [],
);

/** Sound fields for the ops that need some. */
const FIELDS = {
  join: { world: "green", stream: "none" },
  play_arc: { arc: { steps: { only: { event: "Flinch", cast: { who: "bob" } } } } },
  plan: { arc: { steps: {} } },
  rehearse: { arc: "none" },
  command: { event: "Flinch", cast: { who: "ann" } },
  speed: { speed: 1 },
  inspect: { object: "ann" },
  branch: { tick: 0 },
  cancel: { job: 1 },
  possess: { actor: "ann" },
  walk: { actor: "ann", to: [3, 3] },
  touch: { object: "bob" },
  grasp: { object: "toy" },
  carry: { object: "toy", to: [3, 3] },
  drop: { object: "toy" },
  add: { thing: "ball", at: [3, 3] },
  draw: { points: JSON.parse("[[1, 1], [2, 2]]") },
  drive: { actor: "ann", at: [3, 3] },
  stimulus: { event: "Shout", by: "ann" },
  spawn: { actor: "ann", at: [3, 3] },
  remove: { actor: "nobody" },
  offers: { actor: "ann" },
  why: { object: "ann" },
  share: { role: "viewer" },
  revoke: { token_id: 999 },
  edit: { key: "k", patch: [] },
  rename: { path: "/objects/nobody", to: "somebody" },
  upload: { text: "{}" },
  restore: { rev: 0 },
  uses: { path: "/objects/ann" },
  save_version: { version: "first" },
  delete_version: { version: "first" },
  resolve: { path: "/title" },
  save_take: { arc: "none" },
  take: { take: 1 },
  rename_take: { take: 1, name: "first" },
  delete_take: { take: 1 },
  comment: { take: 1, tick: 0, text: "Too soon" },
  delete_comment: { take: 1, comment: 1 },
  hide: { take: 1, actor: "ann" },
  attach: { file: "a.tmx", text: "" },
  read_map: { map: { file: "a.tmx" } },
  replace_ground: { map: { file: "a.tmx" } },
  create_world: { world: "new" },
  delete_world: { world: "new" },
};

/** What became of a request, as far as access goes. */
function verdictOf({ error }) {
  assert.notEqual(error?.code, "bad_request", `FIELDS lacks something: ${error?.message}`);
  return ["unauthorized", "forbidden"].includes(error?.code) ? error.code : "allowed";
}

test("the manual gives every op a role", () => {
  assert.deepEqual(
    OPS.filter((op) => !LEAST_ROLES.has(op)),
    [],
  );
});

for (const role of [undefined, ...ROLES]) {
  for (const scope of role ? [[], ["--world", "green"]] : [[]]) {
    const holder = role ? `the ${role} of ${scope[1] ?? "all worlds"}` : "a stranger";
    test(`${holder} may do just what the manual says`, async (t) => {
      const daemon = await serveGuarded(t, [greenFile()]);
      const token = role && daemon.token(role, ...scope);
      const client = await daemon.connect();
      for (const op of OPS) {
        await client.ask("join", { ...FIELDS.join, token });
        const isInScope = scope.length === 0 || !op.endsWith("_world");
        const isAllowed = isInScope && ROLES.indexOf(role) >= ROLES.indexOf(LEAST_ROLES.get(op));
        const expected = isAllowed ? "allowed" : role ? "forbidden" : "unauthorized";
        assert.equal(verdictOf(await client.ask(op, FIELDS[op])), expected, op);
      }

      assert.ok(ROUTES.length > OPEN_ROUTES.length);
      for (const route of ROUTES) {
        const url = daemon.url + route.replace("NAME", "green");
        for (const method of ["GET", "HEAD"]) {
          const { status, headers } = await fetch(url, { method, headers: bearer(token) });
          if (OPEN_ROUTES.includes(route)) {
            assert.notEqual(status, 401, route);
          } else {
            const challenge = headers.get("www-authenticate");
            assert.deepEqual([status, challenge], role ? [200, null] : [401, "Bearer"], route);
          }
        }
      }
    });
  }
}

test("a player neither outranks nor stops anyone else", async (t) => {
  const daemon = await serveGuarded(t, [yardFile()]);
  const author = await daemon.join("yard", { token: daemon.token("author"), stream: "none" });
  const player = await daemon.join("yard", { token: daemon.token("player"), stream: "none" });
  const walk = (who) => ({ event: "Walk", cast: { who }, with: { to: [10, 6] } });
  const levelsAfterTick = async () => {
    await author.must("step");
    const reports = ["ann", "bob", "extra_1"].map((object) => author.must("inspect", { object }));
    return (await Promise.all(reports)).map(({ object }) => object.event?.level);
  };
  await author.must("pause");
  await author.must("play_arc", { arc: "payday" });
  await author.must("command", walk("extra_1"));
  await player.must("command", walk("bob"));
  assert.deepEqual(await levelsAfterTick(), ["story", "command", "command"]);

  assert.equal(
    verdictOf(await player.ask("command", { ...walk("ann"), level: "reflex" })),
    "forbidden",
  );
  assert.equal(verdictOf(await player.ask("stop", { arc: "payday" })), "forbidden");
  await player.must("stop", { actor: "extra_1" });
  await player.must("stop");
  assert.deepEqual(await levelsAfterTick(), ["story", undefined, "command"]);
});
