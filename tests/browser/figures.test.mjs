// The figures' data and motion, checked without a browser.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { importViewerModules } from "./modules.mjs";

const ROOT = new URL("../../", import.meta.url);
const FRAME_SECONDS = 1 / 60;
/** A point of the sole this close to the ground is standing on it. */
const CONTACT_M = 0.0002;

function readJson(path) {
  return JSON.parse(readFileSync(new URL(path, ROOT), "utf8"));
}

const { index, animator, dog, tricks, looks, rig, skeleton, three } = await importViewerModules(
  ["./index", "./animator", "./dog/dog", "./dog/tricks", "./looks", "./rig", "./skeleton", "three"],
  "figures",
);
const { clips } = readJson("protocol/clips.json");

function createInput(count) {
  const floats = (value) => new Float32Array(count).fill(value);
  const none = () => new Int32Array(count).fill(-1);
  const motion = { x: floats(0), y: floats(0), heading: floats(0), vx: floats(0), vy: floats(0) };
  const gaze = { gazeX: floats(Number.NaN), gazeY: floats(Number.NaN) };
  const roster = { count, ids: Int32Array.from({ length: count }, (_, actor) => actor) };
  return {
    ...roster,
    ...motion,
    ...gaze,
    clip: none(),
    posture: none(),
    prop: none(),
    symbols: [],
  };
}

/** One figure, driven a frame at a time and measured in the world. */
class Puppet {
  input = createInput(1);
  skeleton = new skeleton.Skeleton();
  pose = rig.createPose();

  constructor(look = { height: 1.75 }) {
    this.animator = new animator.Animator(looks.chooseAppearance("puppet", look), rig.createPose());
    this.step(0);
  }

  show(field, name) {
    this.input[field][0] = this.input.symbols.push(name) - 1;
  }

  step(seconds = FRAME_SECONDS) {
    const { input } = this;
    input.x[0] += input.vx[0] * seconds;
    input.y[0] += input.vy[0] * seconds;
    this.animator.advance(input, 0, seconds, this.pose);
    this.skeleton.solve(this.pose, 1);
  }

  play(seconds, afterFrame = () => {}) {
    for (let frame = 0; frame < seconds / FRAME_SECONDS; frame++) {
      this.step();
      afterFrame();
    }
  }

  /** East, north and up. */
  locate(joint, offset = new three.Vector3()) {
    const { x, y, z } = this.skeleton.locate({ joint, offset }, new three.Vector3());
    const { place } = this.animator;
    return new three.Vector3(
      place.x + place.eastOf(x, z),
      place.y + place.northOf(x, z),
      y * place.scale,
    );
  }

  soles() {
    return rig.LEGS.flatMap(({ foot }) => [
      this.locate(foot, rig.HEEL),
      this.locate(foot, rig.TOE),
    ]);
  }

  joints() {
    return rig.JOINTS.map((_, joint) => this.locate(joint));
  }

  faceDegrees() {
    const nose = this.locate(rig.HEAD, new three.Vector3(0, 0, 1)).sub(this.locate(rig.HEAD));
    return three.MathUtils.radToDeg(Math.atan2(nose.y, nose.x));
  }
}

/** How fast grounded points of the soles move on average, how low they go, and how often one lands. */
function watchFeet(puppet, seconds, steer = () => {}) {
  const seen = { slidM: 0, contacts: 0, lowestM: Number.POSITIVE_INFINITY, landings: 0 };
  let before = puppet.soles();
  puppet.play(seconds, () => {
    const now = puppet.soles();
    now.forEach((point, at) => {
      seen.lowestM = Math.min(seen.lowestM, point.z);
      if (point.z < CONTACT_M && before[at].z < CONTACT_M) {
        seen.slidM += point.distanceTo(before[at]);
        seen.contacts++;
      } else if (point.z < CONTACT_M) {
        seen.landings++;
      }
    });
    before = now;
    steer();
  });
  return { ...seen, slideSpeed: seen.slidM / (seen.contacts * FRAME_SECONDS) };
}

function assertSureFooted(feet) {
  assert.ok(feet.landings >= 4, `${feet.landings} landings`);
  assert.ok(feet.slideSpeed < 0.02, `planted feet slide at ${feet.slideSpeed} m/s`);
  assert.ok(feet.lowestM > -0.002, `a foot sinks to ${feet.lowestM} m`);
}

function largestMove(from, to) {
  return Math.max(...from.map((point, at) => point.distanceTo(to[at])));
}

/** The clips that a world file names in `play` leaves, as postures, and as arguments called `clip`. */
function clipsIn(value) {
  if (typeof value === "string") {
    return value.match(/(?:^|: )play ([a-z_]+)/)?.slice(1) ?? [];
  }
  if (value === null || typeof value !== "object") {
    return [];
  }
  const named = [value.posture, value.with?.clip].filter((name) => typeof name === "string");
  const parameters = Object.keys(value.params ?? {});
  return [...named, ...Object.values(value).flatMap(clipsIn)].filter(
    (name) => !parameters.includes(name),
  );
}

function cameraAt(heightM) {
  const camera = new three.PerspectiveCamera(40, 1, 0.1, 1000);
  camera.position.set(0, heightM, 0.01);
  camera.lookAt(0, 0, 0);
  return camera;
}

function draw(figures, input, camera) {
  figures.update(input, FRAME_SECONDS, camera);
  const shown = (kind) =>
    figures.object
      .getObjectsByProperty(kind, true)
      .filter((part) => part.visible)
      .map((part) => part.geometry);
  const drawn = shown("isMesh");
  const triangles = drawn.reduce(
    (sum, part) => sum + (part.instanceCount * part.index.count) / 3,
    0,
  );
  const sprites = shown("isPoints")[0]?.drawRange.count ?? 0;
  return { calls: drawn.length, triangles, sprites };
}

function crowdOf(count) {
  return new index.Figures(count, (actor) => ({ name: `extra_${actor}`, look: {} }));
}

test("clips key real joints, in order, and loops close", () => {
  const { joints, layers, legs } = readJson("protocol/rig.json");
  const solved = legs.flatMap((leg) => [leg.thigh, leg.shin]);
  const keyable = joints.map((joint) => joint.name).filter((name) => !solved.includes(name));
  for (const [name, clip] of Object.entries(clips)) {
    assert.ok(clip.layer in layers, `${name}: layer ${clip.layer}`);
    for (const [joint, keys] of [
      ...Object.entries(clip.turn),
      ...Object.entries(clip.move ?? {}),
    ]) {
      const where = `${name}: ${joint}`;
      assert.ok(keyable.includes(joint), where);
      assert.ok(
        keys.every(
          (key, at) => key.length === 4 && (at === 0 ? key[0] === 0 : key[0] > keys[at - 1][0]),
        ),
        where,
      );
      assert.ok(keys.at(-1)[0] <= clip.duration, where);
      if (clip.loop && keys.length > 1) {
        const [seconds, ...values] = keys.at(-1);
        assert.deepEqual(
          [seconds, ...values.map((value) => value % 360)],
          [clip.duration, ...keys[0].slice(1)],
          where,
        );
      }
    }
  }
});

test("every clip that the bundled worlds play exists", () => {
  const files = readdirSync(new URL("server/worlds", ROOT)).filter((file) =>
    file.endsWith(".json"),
  );
  const played = new Set(files.flatMap((file) => clipsIn(readJson(`server/worlds/${file}`))));
  // These postures are for things, not figures.
  for (const posture of ["lit", "open", "locked", "stocked", "away"]) {
    played.delete(posture);
  }
  assert.ok(played.size > 0);
  assert.deepEqual(
    [...played].filter((name) => !(name in clips) && !tricks.TRICK_NAMES.includes(name)),
    [],
  );
});

const TRAVELS = [
  ...[0.3, 0.8, 1.4, 2.3, 3.5, 5.5].map((east) => ({ east, north: 0, height: 1.75 })),
  { east: 1.3, north: 0, height: 1.2 },
  { east: 1.3, north: 0, height: 2 },
  { east: -1, north: 0, height: 1.75 },
  { east: 0, north: 0.8, height: 1.75 },
  { east: 0.9, north: -0.9, height: 1.75 },
];
for (const { east, north, height } of TRAVELS) {
  test(`planted feet stay put at (${east}, ${north}) m/s on someone ${height} m tall`, () => {
    const puppet = new Puppet({ height });
    puppet.input.vx[0] = east;
    puppet.input.vy[0] = north;
    puppet.play(1);
    assertSureFooted(watchFeet(puppet, 5));
  });
}

test("turning on the spot takes steps, which end with the turn", () => {
  const puppet = new Puppet();
  puppet.play(1);
  assertSureFooted(
    watchFeet(puppet, 3, () => puppet.input.heading.set([puppet.input.heading[0] + 1.5])),
  );
  puppet.play(1.5);
  assert.equal(watchFeet(puppet, 8).landings, 0);
});

test("no change of clip makes a joint jump, even in the middle of a blend", () => {
  const names = Object.keys(clips);
  for (const from of names) {
    const puppet = new Puppet();
    for (const to of names) {
      for (const [name, seconds] of [
        [from, 0.6],
        [to, 0.15],
      ]) {
        const before = puppet.joints();
        puppet.show("clip", name);
        puppet.step(1e-5);
        assert.ok(largestMove(before, puppet.joints()) < 0.002, `between ${from} and ${to}`);
        puppet.play(seconds);
      }
    }
  }
});

test("every clip blends in, loops and blends out smoothly, above the ground", () => {
  for (const [name, { duration }] of Object.entries(clips)) {
    const puppet = new Puppet();
    let before = puppet.joints();
    const check = () => {
      const now = puppet.joints();
      assert.ok(largestMove(before, now) < 0.25, `${name} jumps ${largestMove(before, now)} m`);
      assert.ok(
        now.every((joint) => joint.z > 0),
        `${name} goes underground`,
      );
      before = now;
    };
    puppet.show("clip", name);
    puppet.play(duration * 1.5, check);
    puppet.show("clip", "idle");
    puppet.play(1, check);
  }
});

test("hips rest on the seat whatever the sitter's height and gesture", () => {
  for (const height of [1.5, 1.75, 2]) {
    for (const gesture of ["sit", "talk", "inspect", "cheer", "dance"]) {
      const puppet = new Puppet({ height });
      puppet.show("posture", "sit");
      puppet.show("clip", gesture);
      puppet.play(1);
      const hips = puppet.locate(rig.HIPS);
      assert.ok(
        hips.distanceTo(new three.Vector3(-0.42, 0, 0.57)) < 0.03,
        `${gesture}, ${height} m`,
      );
    }
  }
});

test("the head turns to what it looks at, but not to what is behind", () => {
  for (const [bearing, expected] of [
    [60, 60],
    [-45, -45],
    [140, 100],
    [175, 0],
  ]) {
    const puppet = new Puppet();
    puppet.input.gazeX[0] = 5 * Math.cos(three.MathUtils.degToRad(bearing));
    puppet.input.gazeY[0] = 5 * Math.sin(three.MathUtils.degToRad(bearing));
    puppet.play(1);
    assert.ok(
      Math.abs(puppet.faceDegrees() - expected) < 12,
      `${bearing}: ${puppet.faceDegrees()}`,
    );
  }
});

test("a change while paused, or after a long gap, shows at once", () => {
  for (const seconds of [0, 60]) {
    const figures = new index.Figures(1, () => ({ name: "sitter", look: { height: 1.75 } }));
    const input = { ...createInput(1), symbols: ["sit"] };
    figures.update(input, 0, cameraAt(10));
    assert.ok(Math.abs(figures.headHeight(0) - 1.75) < 0.04);
    input.posture[0] = 0;
    figures.update(input, seconds, cameraAt(10));
    assert.ok(Math.abs(figures.headHeight(0) - 1.36) < 0.04);
  }
});

test("a look follows from the name, and what an author sets changes nothing else", () => {
  const plain = looks.chooseAppearance("ada", {});
  const red = looks.chooseAppearance("ada", { top: "#ff0000" });
  assert.equal(red.colors.top.getHexString(), "ff0000");
  assert.deepEqual(
    [red.scale, red.nearParts, red.colors.hair],
    [plain.scale, plain.nearParts, plain.colors.hair],
  );
  assert.notEqual(looks.chooseAppearance("bea", {}).scale, plain.scale);
});

test("unknown clips, props and looks are drawn with the defaults", () => {
  const look = { hat: "constructor", outfit: "toga", build: "toString", height: -3 };
  const figures = new index.Figures(1, () => ({ name: "odd", look }));
  const input = { ...createInput(1), symbols: ["constructor"] };
  const emptyHanded = draw(figures, input, cameraAt(5));
  input.clip[0] = 0;
  input.prop[0] = 0;
  assert.equal(draw(figures, input, cameraAt(5)).calls, emptyHanded.calls + 1);
  assert.ok(figures.headHeight(0) > 0);
});

test("draw calls do not grow with the crowd, distance is cheaper, and out of view is free", () => {
  const crowd = crowdOf(1400);
  const input = createInput(1400);
  const near = draw(crowd, input, cameraAt(10));
  assert.equal(near.calls, draw(crowdOf(500), createInput(500), cameraAt(10)).calls);
  assert.ok(draw(crowd, input, cameraAt(100)).triangles < near.triangles / 3);
  assert.deepEqual(draw(crowd, input, cameraAt(200)), { calls: 0, triangles: 0, sprites: 1400 });
  input.x.fill(100);
  assert.deepEqual(draw(crowd, input, cameraAt(10)), { calls: 0, triangles: 0, sprites: 0 });
});

test("in a crush the nearest have limbs, and a slot that is lent again keeps nothing", () => {
  const count = 6000;
  const crowd = new index.Figures(count, (actor) => ({
    name: `extra_${actor}`,
    look: { height: 1 + actor / count },
  }));
  const input = createInput(count);
  const camera = new three.PerspectiveCamera(40, 1, 0.1, 1000);
  camera.position.set(0, 1, 0);
  for (const first of [0, 2000, 4000, 0]) {
    input.y.fill(-50);
    for (let place = 0; place < 2000; place++) {
      input.y[first + place] = 5 + place / 20;
    }
    const { sprites } = draw(crowd, input, camera);
    assert.ok(sprites >= 500 && sprites < 600, `${sprites} sprites`);
    assert.ok(Math.abs(crowd.headHeight(first) - (1 + first / count)) < 0.08);
  }
});

test("a dropped prop rests on the ground", () => {
  for (const name of ["wallet", "briefcase", "apple", "broom", "lantern", "anything"]) {
    const bounds = new three.Box3().setFromObject(index.createProp(name));
    assert.ok(Math.abs(bounds.min.y) < 1e-6 && bounds.max.y > 0.02, name);
  }
});

test("a flyer and someone who dangles are off the ground, and do not walk as they go", () => {
  for (const [field, name, lowestM] of [
    ["clip", "fly", 1.3],
    ["posture", "dangle", 1],
  ]) {
    const puppet = new Puppet();
    puppet.show(field, name);
    puppet.input.vx[0] = 3;
    puppet.play(1.5);
    assert.ok(watchFeet(puppet, 3).lowestM > lowestM, name);
  }
});

test("a clip that needs a prop shows it, and then gives the hand back", () => {
  const puppet = new Puppet();
  puppet.show("prop", "apple");
  puppet.play(0.1);
  const apple = puppet.animator.prop;
  puppet.show("clip", "sweep");
  puppet.play(0.1);
  assert.notEqual(puppet.animator.prop, apple);
  puppet.show("clip", "idle");
  puppet.play(0.1);
  assert.equal(puppet.animator.prop, apple);
});

test("a dog stays above the ground in every trick, with a prop at its mouth", () => {
  const mouthHeights = {};
  for (const name of [...tricks.TRICK_NAMES, "run", "constructor"]) {
    const pet = new dog.Dog(looks.chooseAppearance("rex", { model: "dog" }));
    const input = { ...createInput(1), symbols: [name, "bone"] };
    input.clip[0] = 0;
    input.prop[0] = 1;
    input.vx[0] = name === "run" ? 4 : 0;
    for (let frame = 0; frame < 90; frame++) {
      const { bones, grip } = pet.perform(input, 0, FRAME_SECONDS);
      assert.ok(
        bones.positions.every(({ y }) => y >= 0),
        name,
      );
      mouthHeights[name] = grip.y;
    }
  }
  assert.ok(mouthHeights.eat < 0.2 && mouthHeights.sit > 0.45 && mouthHeights.dangle > 1.5);
});
