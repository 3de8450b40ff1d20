// Cuts, poses and proposals. None of it needs a browser.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { readProjectJson, scratchFile, scratchPath, walkon } from "../daemon/support.mjs";
import { importViewerModules } from "./modules.mjs";
import { yard } from "./shooting.mjs";

const { take, changes, cameras, cues, cuts, entries, pose, recording, trails, listing, propose } =
  await importViewerModules([
    "../../protocol/clients/typescript/take",
    "./editing/changes",
    "./editing/cues",
    ...["cameras", "cuts", "entries", "pose", "recording", "trails"].map(
      (name) => `./shots/${name}`,
    ),
    "./proposal/listing",
    "./proposal/propose",
  ]);

const TICK_SECONDS = 0.05;

async function record(world, ...options) {
  const path = scratchPath("run.take");
  const { status, stdout, stderr } = walkon(
    "run",
    scratchFile("world.json", world),
    "--take",
    path,
    ...options,
  );
  assert.equal(status, 0, stderr);
  return { hash: JSON.parse(stdout).hash, file: await take.Take.open(readFileSync(path)) };
}

const coverageOf = (parts) => entries.coverageOf({ ground: { size: [30, 20] }, ...parts });
const minus = (a, b) => a.map((value, axis) => value - b[axis]);
const dot = (a, b) => a.reduce((sum, value, axis) => sum + value * b[axis], 0);
const unit = (a) => a.map((value) => value / Math.hypot(...a));
const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];

test("shots cut on their cues, and a run that is under way has the cuts so far", () => {
  const scene = coverageOf({
    cameras: { a: {} },
    shots: {
      timed: { camera: "a", time: "1s" },
      outranked: { camera: "a", arc: "x" },
      first: { camera: "a", arc: "x", beat: 1 },
      late: { camera: "a", arc: "x", beat: 1, time: "4s" },
      deed: { camera: "a", arc: "x", step: "lift", time: 0.5 },
      draft: { arc: "x", beat: 2 },
      elsewhere: { camera: "a", arc: "y", beat: 2 },
    },
  });
  const cutsIn = (marks) =>
    cuts.cutsOf(
      { ...scene, tick_ms: 50 },
      marks.map((mark) => ({ arc: "x", to: null, ...mark })),
    );
  const inWords = (list) => list.map(({ shot, from, to }) => `${shot.name} ${from}-${to}`);
  const begun = [
    { kind: "arc", from: 40 },
    { kind: "beat", beat: 1, from: 40 },
  ];
  assert.deepEqual(inWords(cutsIn(begun)), ["timed 20-40", "first 40-120", "late 120-Infinity"]);
  const later = cutsIn([
    begun[0],
    { ...begun[1], to: 100 },
    { kind: "beat", beat: 2, from: 100 },
    { kind: "step", step: "lift", from: 130 },
  ]);
  assert.deepEqual(inWords(later), ["timed 20-40", "first 40-140", "deed 140-Infinity"]);
  assert.deepEqual(
    [0, 39.5, 40, 999].map((tick) => cuts.cutAt(later, tick).shot.name),
    ["timed", "timed", "first", "deed"],
  );
});

test("a move eases from one framing to the other, and goes round whom it follows", () => {
  const [orbit] = coverageOf({
    cameras: {
      orbit: {
        follows: "ann",
        at: [4, 0, 1],
        looks_at: [0, 0, 1],
        lens: 20,
        to: { at: [-4, 0.01, 1], lens: 80 },
        over: "2s",
      },
    },
  }).cameras;
  const timing = { from: 100, tickSeconds: TICK_SECONDS, trails: { placeAt: () => [10, 10] } };
  const at = (tick) => {
    const { eye, lens } = pose.poseAt(orbit, tick, timing);
    return [...eye, lens].map((value) => Math.round(value * 10) / 10);
  };
  assert.deepEqual([90, 101, 120, 140, 500].map(at), [
    [14, 10, 1, 20],
    [14, 10, 1, 20.1],
    [10, 14, 1, 40],
    [6, 10, 1, 80],
    [6, 10, 1, 80],
  ]);
});

test("a following camera is smooth, keeps up, and is the same live and in any order", async () => {
  const world = { ...yard(120), cameras: { track: { follows: "ann" } } };
  const { file } = await record(world, "--arc", "meet", "--seconds", "12");
  const [camera] = file.sceneAt(0).cameras;
  const ticks = Array.from({ length: file.last }, (_, tick) => tick + 1);
  const aimAt = (places) => (tick) =>
    pose
      .poseAt(camera, tick, { from: 0, tickSeconds: TICK_SECONDS, trails: places })
      .focus.slice(0, 2);
  const recorded = recording.trailsOf(file, ["ann"]);
  const path = ticks.map((tick) => recorded.placeAt("ann", tick));
  const aims = ticks.map(aimAt(recorded));

  const backwards = ticks.toReversed().map(aimAt(recording.trailsOf(file, ["ann"])));
  assert.deepEqual(backwards.toReversed(), aims);
  const live = new trails.Trails();
  live.note("ann", 0, recorded.placeAt("ann", 0));
  ticks.forEach((tick, index) => {
    live.note("ann", tick, path[index]);
    live.forgetBefore(tick - pose.MEMORY_SECONDS / TICK_SECONDS);
    assert.ok(Math.hypot(...minus(aimAt(live)(tick), aims[index])) < 1e-9, `live at ${tick}`);
  });

  const worstJolt = (points) =>
    Math.max(
      ...points
        .slice(2)
        .map((point, i) =>
          Math.hypot(...minus(minus(point, points[i + 1]), minus(points[i + 1], points[i]))),
        ),
    );
  assert.ok(
    worstJolt(aims) < worstJolt(path) / 2.5,
    `${worstJolt(aims)} against ${worstJolt(path)}`,
  );
  assert.ok(aims.every((aim, index) => Math.hypot(...minus(aim, path[index])) < 0.4));
});

test("the studio reads cameras and shots as the daemon does", async () => {
  const world = readProjectJson("tests/unit/format/sampler.json");
  world.cameras.tail = { follows: "clerk", to: {} };
  const { cameras, shots } = (await record(world, "--seconds", "0.1")).file.sceneAt(0);
  assert.equal(cameras.length, 4);
  assert.deepEqual(entries.coverageOf(world), { cameras, shots });
});

test("shots keep to their steps when beats are renumbered, and go with what cues them", () => {
  const shots = {
    a: { arc: "x", beat: 1 },
    b: { arc: "x", beat: 2 },
    c: { arc: "x", step: "one" },
    d: { arc: "y", beat: 1 },
    e: { arc: "x", step: "two" },
  };
  const before = { steps: { one: { beat: 1 }, two: { beat: 2 } } };
  const edit = cues.recued(shots, "x", before, { steps: { two: { beat: 1 } } });
  assert.deepEqual(changes.compile({ shots }, edit)[1].shots, {
    b: { arc: "x", beat: 1 },
    d: shots.d,
    e: shots.e,
  });
  const deletion = cues.withItsShots(shots, ["arcs", "x"]);
  assert.deepEqual(changes.compile({ shots }, deletion)[1].shots, { d: shots.d });
});

/** Marches along the line of sight, with none of the studio's geometry. */
function faultIn({ eye, focus, lens, sensor, aspect }, face, boxes, others) {
  const ahead = unit(minus(focus, eye));
  const right = unit(cross(ahead, [0, 0, 1]));
  const ray = minus(face, eye);
  const [x, y] = [right, cross(right, ahead)].map(
    (axis) => (dot(ray, axis) / dot(ray, ahead)) * lens,
  );
  if (dot(ray, ahead) <= 0 || Math.abs(x) > sensor / 2 || Math.abs(y) > sensor / aspect / 2) {
    return "out of frame";
  }
  const steps = Math.ceil(Math.hypot(...ray) / 0.1);
  for (let step = 0; step < steps; step++) {
    const [east, north, up] = eye.map((start, axis) => start + (ray[axis] * step) / steps);
    const isIn = ({ polygon: [low, , high], height }) =>
      up < height && east > low[0] && east < high[0] && north > low[1] && north < high[1];
    if (boxes.some(isIn)) {
      return "behind a wall";
    }
    if (up < 1.75 && others.some((at) => Math.hypot(at[0] - east, at[1] - north) < 0.22)) {
      return "behind somebody";
    }
  }
  return undefined;
}

test("proposed shots have each beat's principals in frame and unblocked at every tick", async () => {
  const world = yard(120);
  const first = await record(world, "--arc", "meet");
  const search = propose.propose(first.file, entries.DEFAULTS);
  let step = search.next();
  while (!step.done) {
    step = search.next();
  }
  const proposal = listing.listingOf(world, "meet", first.file, step.value);
  const { file, hash } = await record(changes.compile(world, proposal.changes)[1], "--arc", "meet");
  assert.equal(hash, first.hash, "cameras change nothing in the run");

  const scene = file.sceneAt(0);
  const list = cuts.cutsOf(scene, file.marks);
  assert.deepEqual(
    list.map(({ from }) => from),
    step.value.map(({ tick }) => tick),
  );
  const places = recording.trailsOf(file, cameras.followedBy(scene.cameras));
  const boxes = Object.values(world.ground.obstacles);
  const seen = { 1: new Set(), 2: new Set() };
  const plainFaults = new Set();
  for (const { shot, camera, from, to } of list) {
    const { subjects, beat } = proposal.shots.get(shot.name);
    for (let tick = from; tick < Math.min(to, file.last); tick++) {
      const { x, y } = file.frameAt(tick);
      const people = Array.from(x, (east, id) => [east, y[id]]);
      const view = pose.poseAt(camera, tick, { from, tickSeconds: TICK_SECONDS, trails: places });
      for (const { name } of subjects) {
        const id = scene.objects.findIndex((object) => object.name === name);
        const [face, others] = [[...people[id], 1.6], people.toSpliced(id, 1)];
        assert.equal(
          faultIn(view, face, boxes, others),
          undefined,
          `${name} in ${shot.name} at ${tick}`,
        );
        plainFaults.add(
          tick % 20 === 0 &&
            faultIn({ ...view, eye: [face[0], face[1] - 6, 1.6] }, face, boxes, others),
        );
        seen[beat].add(name);
      }
    }
  }
  assert.ok(seen[1].has("ann"));
  assert.deepEqual([...seen[2]].sort(), ["ann", "bob", "cy"]);
  assert.equal(step.value[0].size, "wide");
  assert.ok(new Set(step.value.map(({ size }) => size)).size >= 3);
  assert.ok(
    plainFaults.has("behind a wall"),
    "a camera put down without looking would have failed",
  );
});
