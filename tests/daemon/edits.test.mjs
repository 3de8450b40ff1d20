// Edits, and how the running world and its viewers follow them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { add, applyRevision, documentOf, edit, remove, replace, tryEdit } from "./editing.mjs";
import { newDataFolder, serve, YARD, yardFile } from "./fixtures.mjs";
import { importClientModule, until } from "./support.mjs";

const QUIET = { stream: "none" };
const placeOf = async (client, object) => (await client.must("inspect", { object })).object;

test("an edit is pushed to everyone before its reply, and the world runs on with it", async (t) => {
  const daemon = await serve(t);
  const ann = await daemon.join("yard", { ...QUIET, name: "Ann" });
  const viewer = await daemon.join("yard");
  await ann.must("command", { event: "Walk", cast: { who: "bob" }, with: { to: [12, 10] } });
  const patch = [add("/objects/cy", { type: "principal", at: [0.1 + 0.2, 7] })];
  const reply = await ann.must("edit", { key: "one", patch, base: 0 });
  assert.equal(reply.rev, 1);
  assert.ok(ann.received.indexOf(ann.pushes("edit")[0]) < ann.received.indexOf(reply));
  const push = await viewer.push("edit");
  assert.deepEqual(push, { ...push, rev: 1, author: "Ann", kind: "edit", key: "one", patch });
  assert.deepEqual((await documentOf(daemon, "yard")).objects.cy, patch[0].value);
  assert.equal((await placeOf(ann, "cy")).y, 7);

  await viewer.push("frame", ({ actors }) => actors.some(({ name }) => name === "cy"));
  await ann.must("step", { ticks: 200 });
  const end = ann.records.find(({ kind }) => kind === "end");
  assert.equal(end.outcome, "done");
  const frames = viewer.pushes("frame");
  assert.ok(
    frames.every((frame, i) => frame.epoch === 0 && frame.tick > (frames[i - 1]?.tick ?? -1)),
  );
  assert.equal((await daemon.join("yard", QUIET)).joined.rev, 1);
});

test("two authors can both make the same parent", async (t) => {
  const daemon = await serve(t);
  const client = await daemon.join("yard", QUIET);
  for (const name of ["early", "late"]) {
    const parent = { ...add("/conditions", {}), if_absent: true };
    await edit(client, [parent, add(`/conditions/${name}`, "time > 5")]);
  }
  assert.deepEqual(Object.keys((await documentOf(daemon, "yard")).conditions), ["early", "late"]);
});

test("a packed stream gets the new scene and then a keyframe, even while paused", async (t) => {
  const { FrameDecoder } = await importClientModule("frame");
  const daemon = await serve(t);
  const client = await daemon.join("yard", { stream: "packed" });
  const small = await daemon.join("yard", { ...QUIET, scene: false });
  await client.must("pause");
  await edit(client, [
    replace("/ground/size", [300, 200]),
    add("/objects/aaron", { type: "principal", at: [250, 150] }),
  ]);
  const push = await client.push("scene");
  const after = () => client.received.slice(client.received.indexOf(push)).filter(Buffer.isBuffer);
  const decoder = new FrameDecoder(push.scene.actor_count);
  assert.ok(decoder.apply(await until(() => after()[0])));
  assert.deepEqual([decoder.count, decoder.x[0], decoder.y[0]], [9, 250, 150]);
  assert.equal((await small.push("scene")).scene, undefined);
});

test("a refused edit changes nothing and says where; a draft passes with warnings", async (t) => {
  const daemon = await serve(t);
  const client = await daemon.join("yard", QUIET);
  const refusal = async (patch, fields) => {
    const { code, faults = [] } = (await tryEdit(client, patch, fields)).error;
    return [code, ...faults.map(({ pointer }) => pointer)];
  };
  const title = replace("/title", "Lost");
  assert.deepEqual(await refusal([title, remove("/objects/ann")]), [
    "invalid",
    "/arcs/payday/steps/earn/cast/who",
    "/arcs/payday/steps/go/cast/who",
  ]);
  const guard = { op: "test", path: "/seed", value: 4 };
  assert.deepEqual(await refusal([title, guard]), ["conflict", "/patch/1/path"]);
  assert.deepEqual(await refusal(replace("/no/such", 1)), ["conflict", "/patch/0/path"]);
  assert.deepEqual(await refusal({ op: "add", path: "x" }), [
    "bad_request",
    "/patch/0/path",
    "/patch/0/value",
  ]);
  assert.deepEqual(await refusal(replace("", [])), ["invalid", ""]);
  assert.deepEqual(await refusal(title, { base: 1 }), ["not_found"]);
  const wall = { polygon: JSON.parse("[[-1, -1], [21, -1], [21, 13], [-1, 13]]") };
  assert.deepEqual(await refusal(add("/ground/obstacles", { wall })), ["invalid", "/ground"]);
  assert.deepEqual(await documentOf(daemon, "yard"), YARD);
  assert.deepEqual(client.pushes("edit"), []);

  const draft = await tryEdit(client, add("/arcs/empty", {}));
  assert.deepEqual([draft.rev, draft.warnings[0].pointer], [1, "/arcs/empty"]);

  const sizes = [21, 22, 23, 20].map((width) => replace("/ground/size/0", width));
  const burst = [...sizes, add("/ground/obstacles", { wall }), title];
  const replies = await Promise.all(burst.map((patch) => tryEdit(client, patch)));
  assert.deepEqual(
    replies.map(({ rev, error }) => rev ?? error.code),
    [2, 3, 4, 5, "invalid", 6],
  );
});

test("a key applies once, even after a kill, and never to another patch", async (t) => {
  const args = [yardFile(), "--data", newDataFolder()];
  const request = { key: "once", patch: [add("/events/Walk/do/-", "wait 1s")] };
  const first = await serve(t, args, { isKilled: true });
  const client = await first.join("yard", QUIET);
  const replies = await Promise.all([client.must("edit", request), client.must("edit", request)]);
  assert.deepEqual([replies[0].rev, replies[1].rev], [1, 1]);
  await first.stop("SIGKILL");

  const second = await serve(t, args);
  const again = await second.join("yard", QUIET);
  assert.equal((await again.must("edit", { ...request, base: 1 })).rev, 1);
  assert.equal((await again.ask("edit", { key: "once", patch: [] })).error.code, "conflict");
  assert.equal((await documentOf(second, "yard")).events.Walk.do.length, 2);
});

test("an index is rebased over unseen edits or refused, and the later value wins", async (t) => {
  const daemon = await serve(t);
  const ann = await daemon.join("yard", QUIET);
  const bob = await daemon.join("yard", QUIET);
  const list = "/events/Earn/do";
  const base = await edit(ann, replace(list, ["wait 1s", "wait 2s", "wait 3s"]));
  await edit(ann, [remove(`${list}/0`), replace("/seed", 5)], { base });
  await edit(bob, [replace(`${list}/2`, "wait 9s"), replace("/seed", 6)], { base });
  assert.equal((await tryEdit(bob, remove(`${list}/0`), { base })).error.code, "conflict");
  const { events, seed } = await documentOf(daemon, "yard");
  assert.deepEqual([events.Earn.do, seed], [["wait 2s", "wait 9s"], 6]);
});

test("replies keep their order, and every copy agrees, when many edit at once", async (t) => {
  const daemon = await serve(t);
  const clients = await Promise.all([1, 2, 3].map(() => daemon.join("yard", QUIET)));
  const asks = clients.flatMap((client, who) =>
    Array.from({ length: 60 }, (_, i) =>
      i % 20 === 19
        ? client.must("inspect", { object: `o${who}x${i - 1}` })
        : edit(client, add(`/objects/o${who}x${i}`, { type: "actor" })),
    ),
  );
  await Promise.all(asks);
  const document = await documentOf(daemon, "yard");
  for (const client of clients) {
    await client.push("edit", ({ rev }) => rev === 3 * 57);
    assert.deepEqual(client.pushes("edit").reduce(applyRevision, structuredClone(YARD)), document);
    const order = client.received.flatMap(({ re }) => re ?? []);
    assert.deepEqual(
      order,
      client.sent.map(({ id }) => id),
    );
  }
  const late = await daemon.join("yard", QUIET);
  const { edits } = await late.must("document", { since: 0 });
  assert.deepEqual(edits.reduce(applyRevision, structuredClone(YARD)), document);
  assert.deepEqual((await late.must("document")).document, document);
  assert.deepEqual((await late.must("document", { since: 3 * 57 })).edits, []);
});

test("a rename reaches every reference, and the actor carries on under the new name", async (t) => {
  const daemon = await serve(t);
  const client = await daemon.join("yard", QUIET);
  await client.must("play_arc", { arc: "payday" });
  await client.must("step", { ticks: 30 });
  const { x } = await placeOf(client, "ann");
  assert.deepEqual((await client.must("uses", { path: "/objects/ann" })).uses, [
    "/arcs/payday/steps/earn/cast/who",
    "/arcs/payday/steps/go/cast/who",
  ]);
  await client.must("rename", { path: "/objects/ann", to: "Zoë 2" });
  await client.must("rename", { path: "/types/principal/state/rich", to: "well off" });
  assert.deepEqual((await documentOf(daemon, "yard")).events.Earn.post, ["who.'well off'"]);
  assert.equal((await placeOf(client, "Zoë 2")).x, x);
  await client.must("step", { ticks: 200 });
  assert.equal(client.records.findLast(({ kind }) => kind === "arc").outcome, "done");
  assert.ok(client.records.some(({ object, key }) => object === "Zoë 2" && key === "well off"));
  const taken = await client.ask("rename", { path: "/objects/bob", to: "Zoë 2" });
  assert.equal(taken.error.code, "conflict");
});

test("deleting an object in use stops its event, and an edited tree applies live", async (t) => {
  const daemon = await serve(t);
  const client = await daemon.join("yard", QUIET);
  await client.must("command", { event: "Walk", cast: { who: "bob" }, with: { to: [1, 1] } });
  await client.must("step", { ticks: 5 });
  await edit(client, [remove("/arcs/spree"), remove("/objects/bob")]);
  await client.must("step", { ticks: 2 });
  assert.notEqual(client.records.find(({ kind }) => kind === "end").outcome, "done");

  assert.equal((await tryEdit(client, replace("/events/Walk/do/0", "who: fly"))).ok, false);
  await edit(client, replace("/events/Walk/do/0", "who: go_to [9, 9]"));
  await client.must("command", { event: "Walk", cast: { who: "ann" }, with: { to: [1, 1] } });
  await client.must("step", { ticks: 300 });
  assert.ok((await placeOf(client, "ann")).y > 8);
});

test("check places the faults of a text, and upload merges one that began earlier", async (t) => {
  const daemon = await serve(t);
  const client = await daemon.join("yard", QUIET);
  const { text, rev: base } = await client.must("download");
  const { faults } = await client.must("check", { text: text.replace('"seed"', '"sead"') });
  assert.deepEqual(faults, [{ ...faults[0], pointer: "/sead", line: 4, column: 3 }]);
  assert.equal((await client.must("check", { patch: [remove("/ground")] })).faults.length, 1);

  await edit(client, replace("/title", "Theirs"));
  await client.must("upload", { base, text: text.replace('"seed": 3,', '"seed": 4, // lucky') });
  assert.match((await client.must("download")).text, /"Theirs",\n {2}"seed": 4, \/\/ lucky/);
  const clash = await client.ask("upload", { base, text: text.replace("The <b>", "Mine") });
  assert.deepEqual([clash.error.code, clash.error.faults[0].pointer], ["conflict", "/title"]);
});

test("those who are present see each other come, point and go", async (t) => {
  const daemon = await serve(t);
  const ann = await daemon.join("yard", { ...QUIET, name: "Ann" });
  const bob = await daemon.join("yard", { ...QUIET, name: "Bob" });
  const viewer = await daemon.join("yard", QUIET);
  await ann.must("presence");
  await bob.must("presence", { selection: ["/objects/ann"] });
  await bob.must("presence", { pointer: { at: [3, 4] } });
  const { present } = await ann.push("presence", (push) => push.present[1]?.pointer);
  assert.deepEqual(present[1], {
    player: bob.joined.player,
    name: "Bob",
    selection: ["/objects/ann"],
    pointer: { at: [3, 4] },
  });
  await bob.close();
  await until(() => ann.pushes("presence").at(-1).present.length === 1);
  assert.deepEqual(viewer.pushes("presence"), []);
});

test("deleting something in use says what uses it", async (t) => {
  const client = await (await serve(t)).join("yard", { stream: "none" });
  const { uses } = await client.must("uses", { path: "/objects/ann" });
  const { error } = await tryEdit(client, remove("/objects/ann"));
  assert.ok(
    error.message.includes(`'ann' cannot be deleted, since it is in use at ${uses.join(", ")}`),
    error.message,
  );
});

test("a relation that the library has too can be renamed, and keeps its pairs", async (t) => {
  const daemon = await serve(t, ["--data", newDataFolder()]);
  const client = await daemon.join("market", { stream: "none" });
  const { friend_of } = (await documentOf(daemon, "market")).relations;
  await client.must("rename", { path: "/relations/friend_of", to: "pal_of" });
  const { relations } = await documentOf(daemon, "market");
  assert.deepEqual([relations.pal_of, relations.friend_of], [friend_of, undefined]);
  assert.match(JSON.stringify(await client.must("inspect", { object: "hero" })), /pal_of/);
});

test("the world may be moved onto itself, and a request that cannot be read keeps its id", async (t) => {
  const client = await (await serve(t)).join("yard", { stream: "none" });
  assert.equal(await edit(client, { op: "move", from: "", path: "" }), 1);
  for (const value of ["a\0b", 2 ** 64]) {
    assert.equal((await tryEdit(client, replace("/title", value))).error.code, "bad_request");
  }
});
