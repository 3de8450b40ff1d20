// `walkon run`: its result, trace, tracks and scripts.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertConforms, field, greenFile, MARKET, YARD, yardFile } from "./fixtures.mjs";
import { scratchFile, scratchPath, WALKON, walkon } from "./support.mjs";

function run(...args) {
  const { status, stdout, stderr } = walkon("run", ...args);
  assert.equal(status, 0, stderr);
  return { ...JSON.parse(stdout), stderr };
}

const linesOf = (path) => readFileSync(path, "utf8").trimEnd().split("\n");
const script = (...requests) =>
  scratchFile("script.jsonl", requests.map((request) => JSON.stringify(request)).join("\n"));
const walk = (t, who, to) => ({ t, op: "command", event: "Walk", cast: { who }, with: { to } });

function traceOf(...args) {
  const result = run(...args, "--trace", scratchPath("trace.jsonl"));
  return { ...result, records: linesOf(scratchPath("trace.jsonl")).map(JSON.parse) };
}

test("the result has the ticks, actors, hash and timings", () => {
  const result = run(yardFile(), "--seconds", "2.5");
  assert.deepEqual([result.ticks, result.actors, result.arc], [50, 8, null]);
  assert.match(result.hash, /^[0-9a-f]{16}$/);
  assert.ok(result.tick_ms.mean > 0 && result.tick_ms.p99 > 0);
  assert.equal(run(yardFile()).ticks, 1200);
});

test("the hash follows the seed, and neither the threads nor the vector path", () => {
  const hash = (...args) =>
    run(scratchFile("field.json", field(5000, 100)), "--seconds", "1", ...args).hash;
  const expected = hash("--threads", "1");
  assert.equal(hash("--threads", "2"), expected);
  assert.equal(hash("--scalar"), expected);
  assert.notEqual(hash("--seed", "99"), expected);
});

test("an arc runs to its end, or is cut short by --seconds", () => {
  const { arc, ticks, records } = traceOf(yardFile(), "--arc", "payday");
  assert.equal(arc, "done");
  const end = records.find((record) => record.kind === "arc");
  assert.deepEqual(end, { t: ticks / 20, kind: "arc", arc: "payday", outcome: "done" });
  assert.equal(run(yardFile(), "--arc", "payday", "--seconds", "1").arc, "running");
});

test("an arc that stays blocked is given up, with the reason", () => {
  const { arc, why, stderr } = run(yardFile(), "--arc", "spree");
  assert.equal(arc, "blocked");
  assert.match(why, /rich/);
  assert.ok(stderr.includes(why));
});

test("a blocked arc is not given up while another of its steps may free it", () => {
  const world = structuredClone(YARD);
  world.events.Earn.do = ["wait 30s"];
  world.events.Spend.pre = ["who.rich"];
  world.arcs.spree.steps.earn = { event: "Earn", cast: { who: "bob" } };
  const { arc, ticks } = run(scratchFile("slow.json", world), "--arc", "spree");
  assert.equal(arc, "done");
  assert.ok(ticks > 600);
});

test("the market's trace matches its schema, is in order, and ends only what has started", () => {
  const { records } = traceOf(MARKET, "--arc", "thief_caught", "--seconds", "30");
  const running = new Set();
  records.forEach((record, index) => {
    assertConforms("trace", record);
    assert.ok(index === 0 || record.t >= records[index - 1].t);
    if (record.kind === "start") {
      running.add(record.id);
    } else if (record.kind === "end") {
      assert.ok(running.delete(record.id));
    }
  });
  assert.ok(records.some((record) => record.kind === "start" && record.step));
});

test("tracks have a row for each actor and tick, and names stay text", () => {
  const objects = { "=1+1": { type: "actor", at: [1, 2] }, 'Zoë, "Z"': { type: "actor" } };
  const world = scratchFile("names.json", { walkon: 1, ground: { size: [9, 9] }, objects });
  run(world, "--seconds", "1", "--tracks", scratchPath("tracks.csv"));
  const [header, ...rows] = linesOf(scratchPath("tracks.csv"));
  assert.equal(header, "t,name,x,y,heading,clip");
  assert.equal(rows.length, 40);
  assert.match(rows[0], /^0\.05,"'=1\+1",1,2,[\d.]+,idle$/);
  assert.ok(rows[39].startsWith('1,"Zoë, ""Z""",'));
});

test("a script's requests come at their times, in any order, and the run waits for them", () => {
  const path = script(walk(2, "bob", [15, 10]), walk(0.15, "ann", [4, 2]));
  const { records, ticks } = traceOf(yardFile(), "--script", path);
  const starts = records.filter((record) => record.kind === "start" && record.level === "command");
  assert.deepEqual(
    starts.map(({ t, cast }) => `${t} ${cast.who}`),
    ["0.15 ann", "2 bob"],
  );
  const end = records.find((record) => record.kind === "end" && record.id === starts[1].id);
  assert.deepEqual([end.outcome, end.t], ["done", ticks / 20]);
});

test("a script plays, and its questions are answered in the trace after their tick", () => {
  const path = script(
    { t: 1, op: "why", object: "bob" },
    { t: 0, op: "possess", actor: "ann" },
    { t: 0.5, op: "command", event: "Shout", cast: { who: "ann" } },
    { t: 2, op: "offers", actor: "ann", object: "lamp" },
    { t: 3, op: "add", thing: "ball", at: [5, 5] },
    { t: 3, op: "grasp", object: "ball_1" },
    { t: 3, op: "carry", object: "ball_1", to: [6, 6] },
    { t: 4, op: "drop", object: "ball_1" },
  );
  const { records, hash, stderr } = traceOf(greenFile(), "--script", path);
  assert.equal(stderr, "");
  records.forEach((record, index) => {
    assertConforms("trace", record);
    assert.ok(index === 0 || record.t >= records[index - 1].t);
  });
  const last = (kind) => records.findLast((record) => record.kind === kind);
  assert.deepEqual([last("why").t, last("why").mind.knows[0].name], [1, "ann"]);
  assert.deepEqual([last("offers").t, last("offers").offers[0].event], [2, "lamp.Polish"]);
  assert.deepEqual([last("gesture").text, last("gesture").points], ["drop", [[6, 6]]]);
  assert.ok(last("episode"));

  const untraced = run(greenFile(), "--script", path);
  assert.match(untraced.stderr, /add --trace/);
  assert.equal(untraced.hash, hash);
});

test("a run waits for a walk to a point and for answers to a gesture, but not for a heading", () => {
  const possess = { t: 0, op: "possess", actor: "ann" };
  const stride = (way) => ({ t: 1, op: "walk", actor: "ann", ...way });
  const seconds = (...requests) => run(greenFile(), "--script", script(...requests)).ticks / 20;
  assert.equal(seconds({ t: 2, op: "touch", object: "bob" }), 12);
  assert.equal(seconds({ t: 2, op: "why", object: "bob" }), 2);
  assert.equal(seconds(possess, stride({ heading: 10 })), 11);
  assert.equal(seconds(possess, stride({ to: [58, 2] }), { t: 3, op: "release" }), 13);

  const path = script(possess, stride({ to: [58, 2] }));
  const { ticks } = run(greenFile(), "--script", path, "--tracks", scratchPath("tracks.csv"));
  const [, , x] = linesOf(scratchPath("tracks.csv"))
    .findLast((row) => row.includes(",ann,"))
    .split(",");
  assert.ok(x > 57.5 && ticks < 60 * 20, `at ${x} after ${ticks} ticks`);
});

test("a request that the world refuses is a warning with its line", () => {
  const play = { t: 0, op: "play_arc", arc: "payday" };
  const { arc, stderr } = run(yardFile(), "--script", script(play, play));
  assert.equal(arc, "done");
  assert.match(stderr, /script\.jsonl:2:1: .*playing already/);
});

test("all of a script's faults are reported, and nothing runs", () => {
  const path = script(walk(1, "anne", [4, 2]), { op: "stop" }, { t: 1, op: "reset" });
  const { status, stdout, stderr } = walkon("run", yardFile(), "--script", path);
  assert.deepEqual([status, stdout], [1, ""]);
  assert.match(stderr, /:1:\d+: \/cast\/who: .*'ann'.*\n.*:2:1: .*'t'.*\n.*:3:\d+: \/op: .*reset/);
});

test("a script in another shape of JSON gets one message, which names the shape", () => {
  const request = walk(1, "ann", [4, 2]);
  for (const [content, message] of [
    [[request], /^.* is a JSON list, but a script is JSON Lines.*\n$/],
    [request, /^.* spreads a request over several lines.*\n$/],
  ]) {
    const path = scratchFile("shape.json", content);
    assert.match(walkon("run", yardFile(), "--script", path).stderr, message);
  }
});

test("as a file, - is standard input or output", () => {
  const input = JSON.stringify(walk(0, "ann", [4, 2]));
  const args = ["run", yardFile(), "--script", "-", "--trace", "-"];
  const output = execFileSync(WALKON, args, { input, encoding: "utf8" });
  const lines = output.trimEnd().split("\n").map(JSON.parse);
  const { hash, records } = traceOf(yardFile(), "--script", scratchFile("walk.jsonl", input));
  assert.equal(lines.pop().hash, hash);
  assert.deepEqual(lines, records);
  assert.equal(walkon("run", yardFile(), "--trace", "-", "--tracks", "-").status, 2);
});

test("an output never overwrites an input, and a full disk is an error", () => {
  const yard = yardFile();
  assert.match(walkon("run", yard, "--trace", yard).stderr, /already uses that file/);
  assert.deepEqual(JSON.parse(readFileSync(yard)), YARD);
  const { status, stderr } = walkon("run", yard, "--tracks", "/dev/full");
  assert.equal(status, 1);
  assert.match(stderr, /cannot write \/dev\/full: No space/);
});
