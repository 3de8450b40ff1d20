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
  scratchFile("planned.json", JSON.stringify({ ...world, arcs: { arc } }));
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
  for (let seed = 1; seed <= 40; seed++) {
    answers.add(tryCompletion(seed));
    answers.add(tryCompletion(seed, ["pop", "apop", "dpop"][seed % 3]));
    answers.add(tryRepair(seed));
  }
  assert.deepEqual([...answers].sort(), ["blocked", "done", "impossible", "plan"]);
});
