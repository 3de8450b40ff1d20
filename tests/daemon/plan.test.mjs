// Completing arcs: `walkon plan`, the `plan` request, and both against exhaustive search.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { assertConforms, MARKET } from "./fixtures.mjs";
import { tryCompletion, tryRepair } from "./small_worlds.mjs";
import { Client, ROOT, readProjectJson, scratchFile, startDaemon, walkon } from "./support.mjs";

const ARMOURY_PATH = "tests/scenario/worlds/armoury.json";
const ARMOURY = readProjectJson(ARMOURY_PATH);

const withArc = (world, arc) =>
  scratchFile("planned.json", JSON.stringify({ ...world, arcs: { arc }, shots: {} }));
const plan = (world, arc, ...flags) =>
  walkon("plan", withArc(world, arc), "--arc", "arc", ...flags);
const eventsOf = ({ steps }) => Object.values(steps).map(({ event }) => event);

test("the completed arc keeps what was written, and plays with nothing more added", () => {
  const written = { title: "A hold-up", on_fail: "abort", ...ARMOURY.arcs.hold_up };
  const { status, stdout, stderr } = plan(ARMOURY, written);
  assert.equal(status, 0);
  assert.match(stderr, /as written: step 'threaten': `buyer.armed` is false/);
  const arc = JSON.parse(stdout);
  assert.deepEqual(eventsOf(arc), ["Pause", "Open", "Enter", "Buy", "Threaten"]);
  assert.deepEqual(arc.steps.wait, written.steps.wait);
  assert.deepEqual(arc.steps.threaten, { ...written.steps.threaten, after: ["buy"] });
  assert.equal(arc.steps.buy.reason, "'threaten' needs `buyer.armed`");
  assert.equal(arc.title, written.title);

  assert.deepEqual(JSON.parse(plan(ARMOURY, arc).stdout), arc);
  const played = walkon("run", withArc(ARMOURY, arc), "--arc", "arc", "--trace", "-").stdout;
  assert.match(played, /"arc":"done"/);
  assert.doesNotMatch(played, /"kind":"plan"/);
});

test("a theft that the planner adds comes before the thief has surrendered", () => {
  const market = readProjectJson("server/worlds/market.json");
  const steps = {
    chase: { beat: 1, event: "Chase", cast: { hero: "hero", thief: "thief" } },
    recover: { beat: 2, event: "Recover", cast: { hero: "hero", thief: "thief" } },
  };
  assert.deepEqual(eventsOf(JSON.parse(plan(market, { steps }).stdout)), [
    "Steal",
    "Chase",
    "Recover",
  ]);
});

test("open, implicit and named roles are all cast", () => {
  const market = readProjectJson("server/worlds/market.json");
  const steps = {
    steal: { beat: 1, event: "Steal", cast: { victim: "?mark" } },
    stare: { beat: 2, event: "LookAt", cast: { who: "?mark" } },
    recover: { beat: 3, event: "Recover", cast: { hero: "hero" } },
  };
  const completed = JSON.parse(plan(market, { steps }).stdout).steps;
  const { thief, victim } = completed.steal.cast;
  assert.match(victim, /^\w+$/);
  assert.equal(completed.stare.cast.who, victim);
  assert.deepEqual(completed.recover.cast, { hero: "hero", thief, victim });
  assert.equal(completed.chase.cast.thief, thief);
});

test("the market's own stories lack nothing", () => {
  for (const name of ["thief_caught", "thief_escapes"]) {
    const { status, stdout, stderr } = walkon("plan", MARKET, "--arc", name);
    assert.deepEqual([status, stderr], [0, ""]);
    assert.doesNotMatch(stdout, /"reason"/);
  }
});

test("impossible, out of budget, bad input and bad usage have their own exit codes", () => {
  const impossible = plan(ARMOURY, { goal: ["buyer.armed", "player.armed"] });
  assert.deepEqual([impossible.status, impossible.stdout], [3, ""]);
  const sold = structuredClone(ARMOURY);
  sold.objects.pistol.state = { for_sale: false };
  assert.match(
    plan(sold, { goal: "buyer.armed" }).stderr,
    /impossible: .*nothing can bring about `pistol.for_sale`, which Buy needs/,
  );
  const spent = plan(ARMOURY, { goal: "buyer.rich" }, "--budget", "1");
  assert.deepEqual([spent.status, spent.stdout], [4, ""]);
  assert.match(spent.stderr, /out of budget/);
  const unknown = walkon("plan", join(ROOT, ARMOURY_PATH), "--arc", "purchas");
  assert.equal(unknown.status, 1);
  assert.match(unknown.stderr, /purchase/);
  assert.equal(walkon("plan", join(ROOT, ARMOURY_PATH)).status, 2);
});

test("one special extra is found among thousands", () => {
  const world = structuredClone(ARMOURY);
  world.ground.size = [120, 120];
  world.objects.extra = { type: "porter", count: 5000 };
  world.objects.extra_4321 = { state: { has_key: true, inside: true } };
  const { steps } = JSON.parse(plan(world, { goal: "chest.open" }).stdout);
  assert.deepEqual(
    Object.values(steps).map(({ cast }) => cast.who),
    ["extra_4321"],
  );
  assert.equal(
    plan(world, { goal: ["not hook.has_key", "not extra_7.inside", "not extra_4321.inside"] })
      .status,
    3,
  );
});

const actorsWith = (state, count, events, more = {}) => ({
  walkon: 1,
  ground: { size: [200, 200] },
  types: { person: { is: "actor", state }, pot: { state: { full: true } } },
  objects: { p: { type: "person", count }, pot: { type: "pot", at: [5, 5] } },
  events: Object.fromEntries(
    Object.entries(events).map(([name, event]) => [
      name,
      { roles: { who: "person" }, do: "wait 1s", ...event },
    ]),
  ),
  ...more,
});
const completedEvents = (world, arc) => eventsOf(JSON.parse(plan(world, arc).stdout));

test("it counts several numbers at once, and far", () => {
  const world = actorsWith({ coins: 0 }, 6, { Earn: { post: "who.coins += 1" } });
  const goal = [1, 2, 3, 4, 5].map((number) => `p_${number}.coins >= 2`);
  assert.equal(completedEvents(world, { goal }).length, 10);
  assert.equal(completedEvents(world, { goal: "p_1.coins == 150" }).length, 150);
});

test("a group is as large as the story needs", () => {
  const Feast = {
    roles: { all: "2..5 person", pot: "pot" },
    pre: "pot.full",
    post: ["all.fed", "not pot.full"],
  };
  const arc = { goal: ["p_1.fed", "p_2.fed", "p_3.fed"] };
  const { steps } = JSON.parse(plan(actorsWith({ fed: false }, 5, { Feast }), arc).stdout);
  assert.ok(["p_1", "p_2", "p_3"].every((name) => steps.feast.cast.all.includes(name)));
});

test("a crowd does not hide a chain of friends, nor that one pot cannot feed two", () => {
  const friend = Array.from({ length: 30 }, (_, i) => [`p_${i + 1}`, `p_${i + 2}`]);
  const events = {
    Tell: {
      roles: { who: "person", to: "person" },
      pre: ["who.knows or who == p_1", "friend(who, to)"],
      post: "to.knows",
    },
    Eat: {
      roles: { who: "person", pot: "pot" },
      pre: "pot.full",
      post: ["who.fed", "not pot.full"],
    },
  };
  const world = actorsWith({ knows: false, fed: false }, 3000, events, { relations: { friend } });
  assert.equal(completedEvents(world, { goal: "p_13.knows" }).length, 12);
  assert.equal(plan(world, { goal: ["p_1.fed", "p_2.fed"] }).status, 3);
});

test("a circumstance is trusted, unless it is false now and there is another way", () => {
  const events = {
    Fetch: { post: "who.key" },
    Pass: { pre: "who.key or near(who, [190, 190], 1)" },
    Go: { do: "who: go_to pot" },
    Eat: { roles: { who: "person", pot: "pot" }, pre: "near(who, pot)", post: "who.fed" },
  };
  const world = actorsWith({ key: false, fed: false }, 1, events);
  const steps = (event) => ({ only: { event, cast: { who: "p_1" } } });
  assert.deepEqual(completedEvents(world, { steps: steps("Pass") }), ["Fetch", "Pass"]);
  assert.deepEqual(completedEvents(world, { steps: steps("Go"), goal: "p_1.fed" }), ["Go", "Eat"]);
});

test("a run waits for what its script does to free a blocked arc", () => {
  const requests = [
    { t: 1, op: "possess", actor: "buyer" },
    { t: 15, op: "release" },
  ];
  const script = scratchFile("late.jsonl", requests.map((line) => JSON.stringify(line)).join("\n"));
  const { stdout } = walkon(
    "run",
    join(ROOT, ARMOURY_PATH),
    "--arc",
    "purchase",
    "--script",
    script,
  );
  assert.equal(JSON.parse(stdout).arc, "done");
});

test("the plan request proposes from now or from the start, and changes nothing", async (t) => {
  const daemon = await startDaemon([scratchFile("armoury.json", JSON.stringify(ARMOURY))]);
  t.after(() => daemon.stop());
  const client = await Client.connect(daemon);
  await client.must("join", { world: "armoury", stream: "none" });
  await client.must("command", { event: "Open", cast: { who: "player" } });
  await client.must("step", { ticks: 100 });
  const { hash } = await client.must("status", { hash: true });

  const now = await client.must("plan", { arc: "purchase" });
  assertConforms("reply", now);
  assert.deepEqual([now.answer, now.added, now.cost], ["plan", ["enter", "buy"], 2]);
  assert.deepEqual(now.flaws, [{ step: null, why: "`buyer.armed` is false" }]);
  const afresh = await client.must("plan", { arc: "purchase", reset: true });
  assert.deepEqual(eventsOf(afresh.arc), ["Open", "Enter", "Buy"]);
  const stuck = await client.must("plan", { arc: { goal: ["buyer.armed", "pistol.for_sale"] } });
  assertConforms("reply", stuck);
  assert.deepEqual([stuck.answer, stuck.impasse.step], ["impossible", null]);
  assert.equal((await client.ask("plan", { arc: "nothing" })).error.code, "not_found");
  assert.equal((await client.must("status", { hash: true })).hash, hash);

  await client.must("edit", {
    key: "accept",
    patch: [{ op: "replace", path: "/arcs/purchase", value: now.arc }],
  });
  assert.deepEqual((await client.must("plan", { arc: "purchase" })).added, []);
});

test("in small worlds every planner agrees with exhaustive search", () => {
  const answers = new Set();
  for (let seed = 61; seed <= 100; seed++) {
    answers.add(tryCompletion(seed));
    answers.add(tryCompletion(seed, ["pop", "apop", "dpop"][seed % 3]));
    answers.add(tryRepair(seed));
  }
  assert.deepEqual([...answers].sort(), ["blocked", "done", "impossible", "plan"]);
});
