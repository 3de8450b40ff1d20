// The TypeScript package, packed and installed as an outside project would have it.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, mkdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { afterEach, test } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { add, documentOf } from "./editing.mjs";
import { field, rewind, serve, serveGuarded } from "./fixtures.mjs";
import { goBetween, OWNER_LOST } from "./go_between.mjs";
import {
  ROOT,
  readProjectJson,
  requirePackage,
  scratchFile,
  scratchPath,
  until,
} from "./support.mjs";

const MODULES = join(ROOT, "web-client/node_modules");
const PROJECT = scratchPath("project");

async function run(cwd, command, ...args) {
  const env = { ...process.env, PATH: join(MODULES, ".bin") + delimiter + process.env.PATH };
  const ran = promisify(execFile)(command, args, { cwd, env, timeout: 60_000 });
  return (await ran.catch(({ message, stdout }) => assert.fail(message + stdout))).stdout;
}

cpSync(join(ROOT, "protocol/clients/typescript"), scratchPath("source"), { recursive: true });
const tarball = (await run(scratchPath("source"), "npm", "pack", "--silent")).trim();
mkdirSync(PROJECT);
scratchFile("project/package.json", { type: "module" });
const offline = ["--offline", "--no-audit", "--ignore-scripts", "--install-links=false"];
await run(PROJECT, "npm", "install", ...offline, `../source/${tarball}`, join(MODULES, "ws"));
const { Client, Disconnected, Refused } = await import(
  pathToFileURL(scratchFile("project/all.js", 'export * from "walkon-client";'))
);

// One that stayed open would try to reconnect for ever.
const clients = [];
afterEach(() => {
  for (const client of clients) {
    client.close();
  }
});

async function connect({ url }, fields = {}) {
  const client = await Client.connect(url, { world: "yard", ...fields });
  clients.push(client);
  return client;
}

test("the example takes an actor for a walk", async (t) => {
  const { url } = await serve(t);
  const said = await run(PROJECT, "node", "node_modules/walkon-client/example.mjs", url, "yard");
  const places = [...said.matchAll(/^ann of 8: \w+ at ([\d.]+), /gm)].map(([, x]) => Number(x));
  assert.equal(places.length, 5, said);
  assert.ok(places[4] > places[0], said);
});

test("its types reach an outside project, and have what the schemas have", async () => {
  const keysOf = (type, keys) =>
    `({${keys.map((key) => `${key}: 0`)}}) satisfies Record<${type}, 0>;`;
  const kindsIn = (name, tag) =>
    Object.values(readProjectJson(`protocol/${name}.schema.json`).definitions)
      .filter(({ properties }) => properties?.[tag]?.const)
      .map(({ properties: { [tag]: kind, ...rest } }) => [kind.const, Object.keys(rest)]);
  const ops = kindsIn("request", "op");
  const lines = [
    'import { Client, type Fields, type Op, type Pushes } from "walkon-client";',
    keysOf(
      "Op",
      ops.map(([op]) => op),
    ),
    keysOf(
      "keyof Pushes",
      kindsIn("push", "push").map(([push]) => push),
    ),
    ...ops.map(([op, fields]) => keysOf(`keyof Fields<"${op}"> | "id" | "t"`, fields)),
    'const client = await Client.connect("", { world: "yard" });',
    '(await client.request("command", { event: "Wave" })).ticket satisfies number;',
    "// @ts-expect-error",
    'client.request("possess");',
    "// @ts-expect-error",
    '(await client.request("step")).ticket;',
  ];
  scratchFile("project/use.ts", lines.join("\n"));
  await run(PROJECT, "tsc", "--strict", "--noEmit", "--module", "nodenext", "use.ts");

  const bundle = { entryPoints: [join(PROJECT, "all.js")], bundle: true, write: false };
  const [{ text }] = (await requirePackage("esbuild").build(bundle)).outputFiles;
  assert.doesNotMatch(text, /allowSynchronousEvents/, "a browser's bundle has no need of ws");
});

test("a frame that comes again for a new area leaves velocities as they were", async (t) => {
  const client = await connect(await serve(t, [scratchFile("field.json", field(200, 40))]), {
    world: "field",
  });
  await client.request("pause");
  await client.request("step", { ticks: 10 });
  const before = new Map(client.world.actors().map((actor) => [actor.name, actor.vx]));
  await Promise.all([client.next("frame"), client.watch({ area: [0, 0, 1, 1] })]);
  const after = client.world.actors();
  assert.ok(after.length < before.size && after.some(({ vx }) => vx !== 0));
  assert.deepEqual(
    after.filter(({ name, vx }) => vx !== before.get(name)),
    [],
  );
});

test("it keeps the crowd as the JSON stream tells it, through speech and an edit", async (t) => {
  const daemon = await serve(t);
  const witness = await daemon.join("yard");
  await rewind(witness);
  const client = await connect(daemon);
  const step = async () => {
    const { tick } = await client.request("step");
    assert.equal(client.world.crowd.tick, tick);
    const frame = await witness.push("frame", (push) => push.tick === tick && push.epoch === 1);
    assert.equal(client.world.actors().length, frame.actors.length);
    for (const told of frame.actors) {
      const actor = client.world.actor(told.name);
      assert.ok(Math.hypot(actor.x - told.x, actor.y - told.y) < 0.011, told.name);
      assert.ok(Math.hypot(actor.vx - told.vx, actor.vy - told.vy) < 0.3, told.name);
      assert.deepEqual(
        [actor.clip, actor.speech, actor.level],
        [told.clip, told.speech, told.level],
      );
    }
  };
  await client.request("command", {
    event: "Speak",
    cast: { who: "bob" },
    with: { line: "Grüß <b>" },
  });
  await client.request("command", { event: "Walk", cast: { who: "ann" }, with: { to: [12, 2] } });
  for (let tick = 0; tick < 20; tick++) {
    await step();
  }
  assert.equal(client.world.actor("bob").speech, "Grüß <b>");
  const ann = client.world.actor("ann");
  assert.ok(Math.abs(ann.vx - 1.34) < 0.3 && ann.phase > 0.3, JSON.stringify(ann));
  assert.equal(client.status.paused, true);

  await client.edit("edit", { patch: [add("/objects/abe", { type: "actor", at: [9, 9] })] });
  await step();
  assert.deepEqual(
    [client.world.actor("abe").x, client.world.actor("bob").speech],
    [9, "Grüß <b>"],
  );

  const report = await client.job("rehearse", { arc: "payday", seeds: 2 });
  assert.equal(report.done, 2);
  const refusal = await client.request("possess", { actor: "anne" }).catch((error) => error);
  assert.ok(refusal instanceof Refused);
  assert.deepEqual([refusal.code, refusal.faults[0].pointer], ["not_found", "/actor"]);
});

for (const [failure, kind] of [
  ["cut", "link"],
  ["loseOwner", "owner"],
]) {
  test(`it joins again after ${failure}, and each edit is made once and in order`, async (t) => {
    const daemon = await serve(t);
    const between = await goBetween(t, daemon);
    const client = await connect(between);
    await client.watch({ rate: 5 });
    await client.edit("edit", { patch: [add("/events/Rest", { do: [] })] });
    const losses = [];
    client.on("lost", (why) => losses.push(why));

    between.afterNextEdit(between[failure]);
    const waits = ["wait 1s", "wait 2s", "wait 3s"];
    const edits = waits.map((wait) =>
      client.edit("edit", { patch: [add("/events/Rest/do/-", wait)] }),
    );
    await until(() => losses.length > 0);
    await assert.rejects(client.request("status"), Disconnected);
    assert.equal(losses[0].kind, kind);
    if (kind === "owner") {
      await until(() => losses.length > 1, "a join that is refused");
      assert.deepEqual([losses[1].kind, losses[1].message], [kind, OWNER_LOST]);
      between.regainOwner();
    }

    assert.deepEqual(
      (await Promise.all(edits)).map(({ rev }) => rev),
      [2, 3, 4],
    );
    assert.deepEqual((await documentOf(daemon, "yard")).events.Rest.do, waits);
    assert.deepEqual([client.joined.rev, client.joined.rate], [2, 5]);
    assert.equal((await client.next("frame")).crowd.count, 8);
  });
}

test("it starts afresh after a message that it cannot read", async (t) => {
  const between = await goBetween(t, await serve(t));
  const client = await connect(between);
  for (const garbage of [Buffer.from([9, 9]), "null"]) {
    between.inject(garbage);
    assert.equal((await client.next("lost")).kind, "garbled");
    await client.next("joined");
  }
});

test("it gives up, and says why, where trying again cannot help", async (t) => {
  const daemon = await serveGuarded(t);
  const token = daemon.token("author");
  await assert.rejects(connect(daemon), { code: "unauthorized" });
  await assert.rejects(connect(daemon, { token, world: "yrad" }), { code: "not_found" });
  await assert.rejects(connect({ url: "yard" }), /must start with http/);

  const author = await connect(daemon, { token });
  const shared = await author.request("share", { role: "viewer" });
  const guest = await connect(daemon, { token: shared.token });
  const closures = [];
  guest.on("closed", (why) => closures.push(why.code));
  await author.request("revoke", { token_id: shared.token_id });
  await until(() => closures.length > 0);
  assert.deepEqual(closures, ["unauthorized"]);

  await author.request("create_world", { world: "brief" });
  await author.join({ world: "brief" });
  await author.request("delete_world", { world: "brief" });
  await until(() => author.state === "closed");
  await assert.rejects(author.edit("undo"), /has been deleted/);

  await daemon.stop();
  await assert.rejects(connect(daemon, { token }), /ECONNREFUSED/);
});
