// Possession, gestures and questions, with several players at once.
import assert from "node:assert/strict";
import { test } from "node:test";
import { greenFile, rewind, serve, yardFile } from "./fixtures.mjs";
import { until } from "./support.mjs";

/** Players who have joined the green, which is at rest at tick 0. */
async function gather(t, count, fields = {}) {
  const daemon = await serve(t, [greenFile(), yardFile()]);
  const players = [];
  while (players.length < count) {
    players.push(await daemon.join("green", { stream: "none", ...fields }));
  }
  await rewind(players[0]);
  return Object.assign(players, { daemon });
}

/** Waits until the client's latest push of a kind has these members. */
async function learns(client, kind, members) {
  const latest = () => client.pushes(kind).at(-1) ?? {};
  const matches = ([key, value]) => JSON.stringify(latest()[key]) === JSON.stringify(value);
  await until(() => Object.entries(members).every(matches), JSON.stringify(members));
}

async function placeOf(client, object) {
  const { x, y } = (await client.must("inspect", { object })).object;
  return [x, y];
}

function assertNear([x, y], [wantedX, wantedY], withinM) {
  assert.ok(Math.hypot(x - wantedX, y - wantedY) <= withinM, `at ${x}, ${y}`);
}

const codeOf = async (reply) => (await reply).error?.code;
const NOBODY = { possessed: [], grasped: [] };

test("a newcomer is told its number, who has what, and where things are", async (t) => {
  const players = await gather(t, 1);
  const [first] = players;
  await first.must("possess", { actor: "ann" });
  await first.must("grasp", { object: "toy" });
  const late = await players.daemon.join("green");
  const { player } = first.joined;
  assert.notEqual(late.joined.player, player);
  await learns(late, "players", {
    possessed: [{ actor: "ann", player }],
    grasped: [{ object: "toy", player }],
  });
  await learns(late, "things", { things: [{ name: "toy", x: 10, y: 10, footing: "lifted" }] });
  const { palette, interactive } = late.joined.scene;
  assert.deepEqual(palette, { ball: { type: "ball", title: "A ball", count: 2 } });
  assert.equal(interactive, true);
});

test("an actor or a thing belongs to one player at a time", async (t) => {
  const [one, two] = await gather(t, 2);
  await one.must("possess", { actor: "ann" });
  await one.must("grasp", { object: "toy" });
  for (const [op, fields] of [
    ["possess", { actor: "ann" }],
    ["release", { actor: "ann" }],
    ["walk", { actor: "ann", heading: 0 }],
    ["grasp", { object: "ann" }],
    ["grasp", { object: "toy" }],
    ["carry", { object: "toy", to: [1, 1] }],
    ["drop", { object: "toy" }],
  ]) {
    assert.equal(await codeOf(two.ask(op, fields)), "busy", op);
  }
  await two.must("release");
  assert.equal(await codeOf(two.ask("possess", { actor: "ann" })), "busy");
  await one.must("release");
  await two.must("possess", { actor: "ann" });
  await two.must("grasp", { object: "toy" });
});

test("possessing lets go of the last actor, unless it is kept", async (t) => {
  const [one] = await gather(t, 1);
  const as = (actor) => ({ actor, player: one.joined.player });
  await one.must("possess", { actor: "ann" });
  await one.must("possess", { actor: "bob" });
  await learns(one, "players", { possessed: [as("bob")] });
  await one.must("possess", { actor: "cat", keep: true });
  await learns(one, "players", { possessed: [as("bob"), as("cat")] });
  await one.must("release", { actor: "bob" });
  await learns(one, "players", { possessed: [as("cat")] });
  assert.deepEqual(
    one.records.filter(({ kind }) => kind === "player").map((r) => `${r.object} ${r.outcome}`),
    ["ann possessed", "ann released", "bob possessed", "cat possessed", "bob released"],
  );
});

test("two players walk at once: to a point, and along a heading until it stops", async (t) => {
  const [one, two] = await gather(t, 2);
  await one.must("possess", { actor: "ann" });
  await two.must("possess", { actor: "bob" });
  await one.must("walk", { actor: "ann", to: [5, 8], pace: "run" });
  await two.must("walk", { actor: "bob", heading: 0 });
  await one.must("step", { ticks: 100 });
  assertNear(await placeOf(one, "ann"), [5, 8], 0.5);
  assertNear(await placeOf(one, "bob"), [12, 2], 1.5);
  await two.must("walk", { actor: "bob" });
  await one.must("step", { ticks: 20 });
  const rest = await placeOf(one, "bob");
  await one.must("step", { ticks: 40 });
  assert.deepEqual(await placeOf(one, "bob"), rest);
});

const DEPARTURES = {
  closes: (client) => client.close(),
  "is cut off": (client) => client.socket.terminate(),
  "joins another world": (client) => client.must("join", { world: "yard" }),
};

for (const [how, depart] of Object.entries(DEPARTURES)) {
  for (const pace of ["pause", "resume"]) {
    test(`after '${pace}', a player who ${how} lets go, and the others do not`, async (t) => {
      const [leaver, stayer] = await gather(t, 2);
      await stayer.must(pace);
      await stayer.must("possess", { actor: "cat" });
      await leaver.must("possess", { actor: "ann" });
      await leaver.must("grasp", { object: "toy" });
      await leaver.must("carry", { object: "toy", to: [12, 9] });
      await learns(stayer, "things", { things: [{ name: "toy", x: 12, y: 9, footing: "lifted" }] });
      await depart(leaver);
      await learns(stayer, "things", { things: [{ name: "toy", x: 12, y: 9, footing: "ground" }] });
      await learns(stayer, "players", {
        possessed: [{ actor: "cat", player: stayer.joined.player }],
        grasped: [],
      });
    });
  }
}

test("the last player to leave lets go too, and a refused join does not", async (t) => {
  const players = await gather(t, 1);
  const [last] = players;
  await last.must("possess", { actor: "ann" });
  assert.equal(await codeOf(last.ask("join", { world: "nowhere" })), "not_found");
  await last.must("walk", { actor: "ann", heading: 90 });
  await last.must("join", { world: "yard" });
  const next = await players.daemon.join("green");
  await learns(next, "players", NOBODY);
  await next.must("step", { ticks: 20 });
  assert.deepEqual(await placeOf(next, "ann"), [2, 2]);
});

test("a reset lets go of everything, and says so", async (t) => {
  const [one, two] = await gather(t, 2);
  await one.must("possess", { actor: "ann" });
  await one.must("grasp", { object: "bob" });
  await one.must("add", { thing: "ball", at: [3, 3] });
  await two.push("players", ({ grasped }) => grasped.length > 0);
  await two.push("things", ({ things }) => things.length === 2);
  assert.equal((await two.must("status")).played, true);
  await two.must("reset");
  await learns(one, "players", NOBODY);
  await learns(one, "things", { things: [{ name: "toy", x: 10, y: 10, footing: "ground" }] });
  assert.equal(await codeOf(one.ask("walk", { actor: "ann", heading: 0 })), "impossible");
  await two.must("possess", { actor: "ann" });
});

test("everyone sees a gesture, and characters answer it", async (t) => {
  const players = await gather(t, 2);
  const [one, two] = players;
  const witness = await players.daemon.join("green", { trace: "all" });
  const line = [
    [1, 1],
    [3, 1.5],
  ];
  await one.must("touch", { object: "bob" });
  assert.equal((await one.must("add", { thing: "ball", at: [4, 5] })).object, "ball_1");
  await one.must("grasp", { object: "ann" });
  await one.must("carry", { object: "ann", to: [9, 9] });
  await one.must("step");
  await witness.push("frame", ({ actors: [ann] }) => ann.x === 9 && ann.posture === "dangle");
  await one.must("drop", { object: "ann", at: [22, 16] });
  await one.must("draw", { points: line });
  await two.must("step");
  assert.deepEqual(
    two.records.filter(({ kind }) => kind === "gesture").map((r) => [r.text, r.object, r.points]),
    [
      ["touch", "bob", [[6, 2]]],
      ["add", "ball_1", [[4, 5]]],
      ["grasp", "ann", [[2, 2]]],
      ["drop", "ann", [[22, 16]]],
      ["line", undefined, line],
    ],
  );
  await until(() => witness.records.some((r) => r.reaction === "giggle" && r.cast.who === "bob"));
  assert.equal((await one.must("inspect", { object: "bob" })).object.event.reaction, "giggle");
});

test("an offer can be sent as a command, and a witness can say what it made of it", async (t) => {
  const [one] = await gather(t, 1);
  await one.must("possess", { actor: "ann" });
  const { offers } = await one.must("offers", { actor: "ann" });
  const offer = (event) => offers.find((each) => each.event === event);
  assert.equal(offer("Shout").menu, "Shout at everyone");
  assert.match(offer("Sulk").why, /hostility/);
  assert.deepEqual(offer("Count").needs, { time: "time" });
  const atLamp = await one.must("offers", { actor: "ann", object: "lamp" });
  assert.deepEqual(atLamp.offers, [offer("lamp.Polish")]);

  await one.must("command", { event: "Shout", cast: offer("Shout").cast });
  await one.must("step", { ticks: 5 });
  assert.deepEqual(
    one.records.filter(({ kind }) => kind === "witness").map((r) => [r.event, r.object, r.other]),
    [["Shout", "bob", "ann"]],
  );
  const { mind } = await one.must("why", { object: "bob", event: "Sulk" });
  assert.equal(mind.knows[0].opinions.hostility.opinion, 0.6);
  assert.equal(mind.weighed.find(({ name }) => name === "flinch").status, "running");
  assert.equal(mind.event.can, false);
  const [episode] = (await one.must("why", { object: "cat" })).mind.episodes;
  assert.equal(episode.tree.children[0].phase, "event");
});

test("a bad request of play is refused with its place, and changes nothing", async (t) => {
  const [one] = await gather(t, 1);
  const { hash } = await one.must("status", { hash: true });
  for (const [op, fields, code, pointer] of [
    ["possess", {}, "bad_request", "/actor"],
    ["possess", { actor: "an" }, "not_found", "/actor"],
    ["possess", { actor: "toy" }, "bad_request", "/actor"],
    ["possess", { actor: "ann", keep: "yes" }, "bad_request", "/keep"],
    ["release", { actor: "ann" }, "impossible"],
    ["walk", { actor: "ann", to: [1, 1] }, "impossible"],
    ["walk", { actor: "ann", to: [1] }, "bad_request", "/to"],
    ["walk", { actor: "ann", to: [1e300, 1] }, "bad_request", "/to/0"],
    ["walk", { actor: "ann", to: [1, 1], heading: 0 }, "bad_request", "/heading"],
    ["walk", { actor: "ann", pace: "fast" }, "bad_request", "/pace"],
    ["touch", { object: 3 }, "bad_request", "/object"],
    ["touch", { object: "ball_1" }, "impossible"],
    ["grasp", { object: "lamp" }, "impossible"],
    ["carry", { object: "toy", to: [1, 1] }, "impossible"],
    ["carry", { object: "toy" }, "bad_request", "/to"],
    ["drop", { object: "toy", to: [1, 1] }, "bad_request", "/to"],
    ["add", { thing: "bal", at: [1, 1] }, "not_found", "/thing"],
    ["draw", { points: [[1, 1]] }, "bad_request", "/points"],
    ["draw", { points: Array(257).fill([1, 1]) }, "bad_request", "/points"],
    ["draw", { points: [[1, 1], "there"] }, "bad_request", "/points/1"],
    ["why", { object: "nobody" }, "not_found", "/object"],
    ["why", { object: "ann", event: "Shuot" }, "not_found", "/event"],
    ["offers", { actor: "lamp" }, "bad_request", "/actor"],
    ["offers", { actor: "ann", with: "lamp" }, "bad_request", "/with"],
  ]) {
    const { error } = await one.ask(op, fields);
    const what = `${op} ${JSON.stringify(fields).slice(0, 60)}: ${error?.message}`;
    assert.deepEqual([error?.code, error?.faults?.[0].pointer], [code, pointer], what);
  }
  await one.must("why", { object: "ann", event: "Shout" });
  await one.must("why", { object: "ball_1" });
  await one.must("offers", { actor: "ann" });
  await one.must("offers", { actor: "ann", object: "ball_1" });
  assert.equal((await one.must("status", { hash: true })).hash, hash);
});

test("a palette that is all in use refuses one more", async (t) => {
  const [one] = await gather(t, 1);
  for (const at of [3, 4]) {
    const { object } = await one.must("add", { thing: "ball", at: [at, at] });
    await one.must("grasp", { object });
  }
  assert.equal(await codeOf(one.ask("add", { thing: "ball", at: [5, 5] })), "limit");
});

for (const pace of ["pause", "resume"]) {
  test(`after '${pace}', a flood is answered in order and is not passed on`, async (t) => {
    const [flooder, other] = await gather(t, 2);
    await other.must(pace);
    await flooder.must("possess", { actor: "ann" });
    await flooder.must("grasp", { object: "toy" });
    const startMs = performance.now();
    const flood = [];
    for (let i = 1; i <= 5000; i++) {
      flood.push(flooder.must("carry", { object: "toy", to: [i / 100, 10] }));
      flood.push(flooder.must("walk", { actor: "ann", to: [i / 100, 6] }));
    }
    await other.must("possess", { actor: "bob" });
    await Promise.all(flood);
    await learns(other, "things", { things: [{ name: "toy", x: 50, y: 10, footing: "lifted" }] });

    const order = flooder.received.filter(({ re }) => re).map(({ re }) => re);
    assert.ok(order.every((re, index) => re === index + 1));
    // However slow the machine: one push for each tick, and one for each 50 ms within a tick.
    const { tick } = await other.must("status");
    const most = tick + (performance.now() - startMs) / 50 + 6;
    assert.ok(other.pushes("things").length <= most, `${other.pushes("things").length} pushes`);
  });
}
