// Seeded worlds that are small enough to search exhaustively, and the planner's trials in them.
import assert from "node:assert/strict";
import { anyOrder, Oracle } from "./oracle.mjs";
import { scratchFile, walkon } from "./support.mjs";

const ACTORS = ["ann", "bob"];
const ANSWERS = { 0: "plan", 3: "impossible", 4: "out of budget" };

export function drawer(seed) {
  let state = (seed * 2654435761) % 2147483647 || 1;
  return (count) => {
    state = (state * 48271) % 2147483647;
    return Math.floor(state / 7) % count;
  };
}

function inventEvent(draw, counts) {
  const pick = (...choices) => choices[draw(choices.length)];
  const roles = pick({ a: "person" }, { a: "person", b: "person" }, { a: "person", t: "box" });
  const atom = () =>
    pick(
      `a.f${draw(3)}`,
      `a.f${draw(3)}`,
      roles.t ? `t.g${draw(2)}` : roles.b ? pick(`b.f${draw(3)}`, "likes(a, b)") : `box_1.g0`,
    );
  const literal = () => (draw(3) ? "" : "not ") + atom();
  const some = (least, make) => Array.from({ length: least + draw(2) }, make);
  const pre = some(draw(2), () => (draw(5) ? literal() : `${literal()} or ${literal()}`));
  const post = some(1, literal);
  if (counts && draw(2)) {
    const [bound, sum] = pick(["a.coins < 3", "a.coins += 1"], ["a.coins >= 2", "a.coins -= 2"]);
    pre.push(bound);
    post.push(sum);
  }
  return { roles, pre, do: `wait ${1 + draw(3)}s`, post, cost: 1 + draw(3) };
}

export function inventWorld(seed) {
  const draw = drawer(seed);
  const counts = draw(3) === 0;
  const flags = (...keys) => Object.fromEntries(keys.map((key) => [key, draw(4) === 0]));
  const events = {};
  for (let i = 0, count = 4 + draw(4); i < count; i++) {
    events[`E${i}`] = inventEvent(draw, counts);
  }
  const steps = {};
  for (let beat = 1, count = draw(3); beat <= count; beat++) {
    steps[`s${beat}`] = { beat, event: `E${draw(4)}`, cast: draw(3) ? { a: ACTORS[draw(2)] } : {} };
  }
  const wish = () =>
    `${draw(4) ? "" : "not "}${draw(3) ? `${ACTORS[draw(2)]}.f${draw(3)}` : `box_${1 + draw(2)}.g${draw(2)}`}`;
  const goal = [wish(), wish(), ...(counts && draw(2) ? ["ann.coins == 1"] : [])];
  const meddling = `${wish()}`;
  events.Meddle = { planned: false, do: "wait 0.1s", post: [meddling, wish()] };
  return {
    walkon: 1,
    ground: { size: [10, 10] },
    types: {
      person: { is: "actor", state: { f0: false, f1: false, f2: false, coins: 0 } },
      box: { state: flags("g0", "g1") },
    },
    objects: {
      ann: { type: "person", at: [2, 2], state: flags("f0", "f1", "f2") },
      bob: { type: "person", at: [4, 2], state: flags("f0", "f1", "f2") },
      box: { type: "box", count: 2 },
    },
    relations: { likes: draw(2) ? [["ann", "bob"]] : [] },
    events,
    arcs: { tale: { goal, steps } },
  };
}

/** Checks `walkon plan` against the oracle, and returns its answer. */
export function tryCompletion(seed, planner = "forward") {
  const world = inventWorld(seed);
  const oracle = new Oracle(world);
  const { goal, steps } = world.arcs.tale;
  const least = oracle.cheapest(Object.values(steps), goal);
  const file = scratchFile("small.json", JSON.stringify(world));
  const { status, stdout, stderr } = walkon("plan", file, "--arc", "tale", "--planner", planner);
  const where = `seed ${seed}, ${planner}: ${stderr}`;
  assert.equal(ANSWERS[status], least === Infinity ? "impossible" : "plan", where);
  if (status === 0) {
    const completed = JSON.parse(stdout).steps;
    const draw = drawer(seed);
    for (let i = 0; i < 10; i++) {
      assert.equal(oracle.fault(anyOrder(completed, draw), goal), undefined, where);
    }
    const added = Object.values(completed).filter((step) => step.reason);
    assert.equal(added.length + Object.keys(steps).length, Object.keys(completed).length, where);
    const cost = added.reduce((sum, step) => sum + world.events[step.event].cost, 0);
    assert.ok(
      planner === "forward" ? cost === least : cost >= least,
      `${where} costs ${cost}, not ${least}`,
    );
  }
  return ANSWERS[status];
}

/**
 * Plays the arc and meddles with it. Every step must start with its preconditions true, and the
 * arc must be done if, and only if, the oracle finds a way from where it stopped.
 */
export function tryRepair(seed) {
  const world = inventWorld(seed);
  const oracle = new Oracle(world);
  const { goal, steps } = world.arcs.tale;
  const meddle = { t: 0.3 + drawer(seed + 1)(30) / 10, op: "command", event: "Meddle" };
  const script = scratchFile("small.jsonl", JSON.stringify(meddle));
  const file = scratchFile("small.json", JSON.stringify(world));
  const { stdout } = walkon("run", file, "--arc", "tale", "--script", script, "--trace", "-");
  const lines = stdout.trim().split("\n").map(JSON.parse);
  const { arc, why } = lines.pop();
  const state = oracle.start();
  const left = new Map(Object.entries(steps));
  for (const line of lines) {
    if (line.kind === "state") {
      const fact = line.other
        ? `${line.key}(${line.object},${line.other})`
        : `${line.object}.${line.key}`;
      state.set(fact, Number(line.value));
    } else if (line.kind === "start" && line.step) {
      assert.equal(oracle.fault([line], [], state), undefined, `seed ${seed}`);
    } else if (line.kind === "step" && line.outcome === "done") {
      left.delete(line.step);
    }
  }
  const least = oracle.cheapest([...left.values()], goal, state);
  assert.deepEqual(
    [arc, least],
    arc === "done" ? ["done", 0] : ["blocked", Infinity],
    `seed ${seed}: ${why}`,
  );
  return arc;
}
