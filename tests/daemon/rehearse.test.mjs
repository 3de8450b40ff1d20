// Rehearsals, from the command line and in the daemon, and pinned steps.
import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "./fixtures.mjs";
import { scratchFile, walkon } from "./support.mjs";

const DARE = {
  walkon: 1,
  ground: { size: [10, 10] },
  types: { person: { is: "actor", state: { nerve: { between: [0, 1] } } } },
  objects: { ann: { type: "person", at: [5, 5] } },
  events: { Jump: { roles: { who: "person" }, pre: "who.nerve > 0.3", do: "wait 2s..6s" } },
  arcs: { dare: { steps: { jump: { event: "Jump" } } } },
};
const file = () => scratchFile("dare.json", JSON.stringify(DARE));
const rehearse = (...flags) =>
  walkon("rehearse", file(), "--arc", "dare", "--seeds", "12", ...flags);

test("each seed ends as a run of it does, on any number of threads", () => {
  const result = JSON.parse(rehearse("--json").stdout);
  const runs = Array.from({ length: 12 }, (_, i) => ({
    seed: i + 1,
    ...JSON.parse(walkon("run", file(), "--arc", "dare", "--seed", `${i + 1}`).stdout),
  }));
  const failed = runs.filter(({ arc }) => arc !== "done").map(({ seed, why }) => ({ seed, why }));
  const ticks = runs.filter(({ arc }) => arc === "done").map((run) => run.ticks);
  assert.ok(failed.length > 0 && ticks.length > 1);
  assert.deepEqual([result.done, result.failed], [ticks.length, failed]);
  assert.deepEqual(
    [result.seconds.min, result.seconds.max],
    [Math.min(...ticks) / 20, Math.max(...ticks) / 20],
  );
  assert.deepEqual(JSON.parse(rehearse("--json", "--threads", "1").stdout), result);
  assert.match(
    rehearse().stdout,
    new RegExp(
      `done on ${ticks.length} of 12[^]*${failed.length} failed: .*nerve[^]*seed ${failed[0].seed}`,
    ),
  );
});

test("a run that is too long has failed, and bad requests are refused", () => {
  const { done, failed } = JSON.parse(rehearse("--json", "--seconds", "1").stdout);
  assert.equal(done, 0);
  assert.ok(failed.some(({ why }) => why === "it was still playing after 1 s"));
  assert.equal(rehearse("--arc", "dear").status, 1);
  assert.equal(rehearse("--seeds", "0").status, 2);
  assert.equal(walkon("rehearse", file()).status, 2);
});

const TIMED = {
  ...DARE,
  objects: { ...DARE.objects, bob: { type: "person", at: [2, 2] } },
  events: { ...DARE.events, Clap: { roles: { who: "person" }, do: "wait 1s" } },
  arcs: {
    dare: {
      beats: { 1: "The jump" },
      steps: {
        jump: { beat: 1, event: "Jump", cast: { who: "ann" } },
        clap: { beat: 2, at: "4s", event: "Clap", cast: { who: "bob" } },
      },
    },
    never: { steps: { clap: { at: "50min", event: "Clap" } } },
  },
};

async function rehearseLive(client, fields) {
  const { job } = await client.must("rehearse", fields);
  return client.push("job", (push) => push.job === job && push.state !== "running");
}

test("the daemon reports what the command line does, and a seed opens as it was rehearsed", async (t) => {
  const path = scratchFile("timed.json", TIMED);
  const client = await (await serve(t, [path])).join("timed", { stream: "none" });
  const { result } = await rehearseLive(client, { arc: "dare", seeds: 30 });
  const flags = ["rehearse", path, "--arc", "dare", "--seeds", "30"];
  assert.deepEqual(result, JSON.parse(walkon(...flags, "--json").stdout));

  const [{ done, failed, histogram, beats, pins, causes }, sum] = [result, (a, b) => a + b];
  assert.equal(histogram.counts.reduce(sum), done);
  assert.deepEqual([beats[0].title, beats[0].done], ["The jump", done]);
  assert.deepEqual(beats[1].seconds, result.seconds);
  assert.ok(pins[0].late > 0 && pins[0].late < done && pins[0].started === done);
  assert.ok(Math.abs(beats[0].seconds.max - 4 - pins[0].seconds.max) < 0.01);
  assert.deepEqual([causes.length, causes[0].seeds.length], [1, failed.length]);
  assert.match(walkon(...flags).stdout, /Beat 2 was over on.*\n'clap', pinned to 4 s, was late on/);

  const { seed, t: seconds } = causes[0].seeds[0];
  await client.must("pause");
  await client.must("reset", { seed });
  await client.must("play_arc", { arc: "dare" });
  await client.must("step", { ticks: 100 });
  const [arc] = client.pushes("arcs").at(-1).arcs;
  assert.deepEqual([arc.status, arc.why, arc.changed / 20], ["blocked", failed[0].why, seconds]);
  const run = walkon("run", path, "--arc", "dare", "--seed", `${seed}`, "--seconds", "5");
  assert.equal((await client.must("status", { hash: true })).hash, JSON.parse(run.stdout).hash);
});

test("a rehearsal is cancelled in mid-seed, and an unknown arc is refused", async (t) => {
  const daemon = await serve(t, [scratchFile("timed.json", TIMED)]);
  const client = await daemon.join("timed", { stream: "none" });
  const ended = rehearseLive(client, { arc: "never", seeds: 10_000 });
  const { job, total } = await client.push("job");
  await client.must("cancel", { job });
  assert.deepEqual([total, (await ended).state], [10_000, "cancelled"]);
  assert.match((await client.ask("rehearse", { arc: "dear" })).error.message, /unknown arc/);
  assert.equal((await client.ask("rehearse", { arc: "dare", seeds: 0 })).error.code, "bad_request");
});

test("a missed pin is foreseen by plan, and then told in the trace and the arc", async (t) => {
  const world = structuredClone(TIMED);
  world.events.Jump = { roles: { who: "person" }, do: "wait 6s" };
  const path = scratchFile("late.json", world);
  const client = await (await serve(t, [path])).join("late", { stream: "none" });
  const why = "it is pinned to 4 s, but cannot start before about 6.0 s: 'jump' takes 6.0 s";
  const { late } = await client.must("plan", { arc: "dare", reset: true });
  assert.deepEqual(late, [{ step: "clap", at: 4, earliest: 6, why }]);
  assert.ok(walkon("plan", path, "--arc", "dare").stderr.includes(why));

  await client.must("play_arc", { arc: "dare", reset: true });
  await client.must("step", { ticks: 160 });
  const clap = client.pushes("arcs").at(-1).arcs[0].steps[0];
  assert.deepEqual([clap.at, clap.late], [4, 2.05]);
  assert.equal(client.records.find(({ kind }) => kind === "warning").step, "clap");
});
