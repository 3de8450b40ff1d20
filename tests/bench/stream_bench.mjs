// What a stream costs in bytes, and how far a packed position is from the true one.
import { field } from "../daemon/fixtures.mjs";
import { importClientModule, scratchFile, until } from "../daemon/support.mjs";
import { CITY, joinAsDirector, MARKET, printTable, verdict, withWorld } from "./daemon.mjs";

const { FrameDecoder } = await importClientModule("frame");
const { objectsById } = await importClientModule("scene");

const WARM_UP_TICKS = 100;
const TICKS = 200;
const TARGET = { bytes: 2, errorCm: 1, messageBytes: 60_000 };
// JSON frames, which are exact to a millimetre, serve as the truth.
const TRUTH_HZ = 5;

/** Counts all that the client is sent from its join on, pushes too, but for the scene. */
async function joinCounting(world, fields) {
  const client = await world.join({ stream: "none" });
  client.byteCount = 0;
  client.socket.on("message", (data) => {
    client.byteCount += data.length;
  });
  await client.must("join", { world: world.name, scene: false, ...fields });
  return client;
}

async function record(world, watches) {
  const director = await joinAsDirector(world);
  const { tick } = await director.must("step", { ticks: WARM_UP_TICKS });
  const json = await joinCounting(world, { stream: "json", rate: TRUTH_HZ });
  const streams = [];
  for (const [label, watch] of Object.entries(watches)) {
    const client = await joinCounting(world, { stream: "packed", ...watch });
    streams.push({ label: `${world.name}, ${label}`, client, hasTarget: !watch.rate });
  }
  await director.must("resume");
  await until(() => json.pushes("frame").at(-1)?.tick >= tick + TICKS);
  await director.must("pause");
  for (const client of [json, ...streams.map((stream) => stream.client)]) {
    await client.must("status", { hash: true }); // which waits for the last tick
    await client.close();
  }
  return { name: world.name, json, streams };
}

function decodeAll(client, truths) {
  const { scene } = client.joined;
  const idOf = new Map(objectsById(scene.objects).map((object, id) => [object.name, id]));
  const decoder = new FrameDecoder(scene.actor_count);
  const [lastX, lastY] = [0, 1].map(() => new Float32Array(scene.actor_count));
  const total = { frames: 0, actors: 0, walkers: 0, errorCm: Number.NaN };
  for (const message of client.binaries) {
    if (!decoder.apply(message)) {
      continue;
    }
    const { tick, count, ids, x, y } = decoder;
    total.frames++;
    total.actors += count;
    for (const id of ids.subarray(0, count)) {
      total.walkers += x[id] !== lastX[id] || y[id] !== lastY[id];
      lastX[id] = x[id];
      lastY[id] = y[id];
    }
    for (const truth of truths.get(tick) ?? []) {
      const id = idOf.get(truth.name);
      const errorCm = 100 * Math.hypot(x[id] - truth.x, y[id] - truth.y);
      total.errorCm = Math.max(total.errorCm || 0, errorCm);
    }
  }
  return total;
}

function packedRow({ label, client, hasTarget }, truths) {
  const { frames, actors, walkers, errorCm } = decodeAll(client, truths);
  const sizes = client.binaries.map((message) => message.length);
  const walkerBytes = sizes.reduce((sum, size) => sum + size) / walkers;
  const messageBytes = Math.max(...sizes);
  const isMet =
    walkerBytes <= TARGET.bytes && errorCm <= TARGET.errorCm && messageBytes <= TARGET.messageBytes;
  return {
    Stream: label,
    Actors: Math.round(actors / frames),
    Walking: Math.round(walkers / frames),
    "Per actor": (client.byteCount / actors).toFixed(2),
    "Per walker": walkerBytes.toFixed(2),
    "Worst error, cm": errorCm.toFixed(2),
    "Largest message": messageBytes,
    Target: hasTarget ? verdict("2 B, 1 cm, 60 kB", isMet) : "",
  };
}

function rowsOf({ name, json, streams }) {
  const frames = json.pushes("frame");
  const truths = new Map(frames.map((frame) => [frame.tick, frame.actors]));
  const actorCount = frames.reduce((sum, frame) => sum + frame.actors.length, 0);
  return [
    ...streams.map((stream) => packedRow(stream, truths)),
    {
      Stream: `${name}, JSON`,
      Actors: Math.round(actorCount / frames.length),
      "Per actor": (json.byteCount / actorCount).toFixed(2),
    },
  ];
}

// No figure here depends on time, so the worlds may as well run side by side.
const recordings = await Promise.all(
  [
    [scratchFile("wanderers.json", field(10_000, 141)), { all: { area: "all" } }],
    [CITY, { all: { area: "all" }, middle: {}, "middle at 5 Hz": { rate: 5 } }],
    [MARKET, { all: {} }],
  ].map(([path, watches]) => withWorld(path, (world) => record(world, watches))),
);
printTable(
  `Bytes per update over ${TICKS} ticks, with ids and the first keyframe. "Per actor" counts\n` +
    'every push too. "Per walker" charges the frames, standing actors and all, to those who moved.',
  recordings.flatMap(rowsOf),
);
