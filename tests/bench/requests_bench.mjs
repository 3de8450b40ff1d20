// How soon requests are answered while the city runs and is watched, and what its frames cost.
import { once } from "node:events";
import { Agent, get } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { importClientModule } from "../daemon/support.mjs";
import {
  CITY,
  cpuSeconds,
  joinAsDirector,
  printTable,
  seconds,
  verdict,
  withWorld,
} from "./daemon.mjs";

const { objectsById } = await importClientModule("scene");

const WARM_UP_MS = 3000;
const PACE_MS = 4000;
const REPLIES_SECONDS = 15;
const TARGET_MS = 20;
const AREA_M = 150;

/** Each has a client of its own, so that none waits behind another. */
async function requestsTo(world, scene) {
  const quiet = { stream: "none", scene: false };
  const asker = async (op, fields) => {
    const client = await world.join(quiet);
    return () => client.must(op, fields);
  };
  const agent = new Agent({ keepAlive: true });
  const camera = await world.join({ stream: "packed", scene: false });
  const stray = await world.join(quiet);
  const actor = objectsById(scene.objects)[0].name;
  let cornerM = 0;
  return [
    {
      label: "GET /healthz",
      async send() {
        const [response] = await once(get(`${world.daemon.url}/healthz`, { agent }), "response");
        await once(response.resume(), "end");
      },
    },
    { label: "status", send: await asker("status") },
    {
      label: "join, without the scene",
      send: await asker("join", { world: world.name, ...quiet }),
    },
    {
      label: "watch, from a flying camera",
      send() {
        cornerM = (cornerM + 1) % scene.ground.size[0];
        const area = [cornerM, cornerM, cornerM + AREA_M, cornerM + AREA_M];
        return camera.must("watch", { area });
      },
    },
    { label: "play_arc, misspelt", send: () => stray.ask("play_arc", { arc: "nonsense" }) },
    { label: "inspect", send: await asker("inspect", { object: actor }), needsTick: true },
  ];
}

/** Pauses of uneven length let requests arrive at every point of a tick. */
async function measureReplies({ label, send, needsTick }) {
  const samples = [];
  for (const end = seconds() + REPLIES_SECONDS; seconds() < end; ) {
    await sleep(5 + ((samples.length * 7) % 23));
    const start = performance.now();
    await send();
    samples.push(performance.now() - start);
  }
  samples.sort((a, b) => a - b);
  const percentile = (share) => samples[Math.ceil(share * samples.length) - 1];
  return {
    Request: label,
    Count: samples.length,
    "Median, ms": percentile(0.5).toFixed(1),
    "p99, ms": percentile(0.99).toFixed(1),
    Target: needsTick
      ? "none: it waits for the tick"
      : verdict(`p99 under ${TARGET_MS} ms`, percentile(0.99) < TARGET_MS),
  };
}

async function measurePace(world, label, fields) {
  const viewer = await world.join({ scene: false, ...fields });
  viewer.socket.removeAllListeners("message"); // parsing would take a core from the daemon
  const read = async () => ({
    ticks: await world.metric("ticks_total"),
    ticking: await world.metric("tick_seconds_total"),
    framing: await world.metric("frame_seconds_total"),
    cpu: cpuSeconds(world.daemon),
    wall: seconds(),
  });
  const before = await read();
  await sleep(PACE_MS);
  const after = await read();
  await viewer.close();
  const spent = (what) => after[what] - before[what];
  const msPerTick = (what) => ((1000 * spent(what)) / spent("ticks")).toFixed(1);
  return {
    Viewer: label,
    "Ticks a second": (spent("ticks") / spent("wall")).toFixed(1),
    "Tick, ms": msPerTick("ticking"),
    "Frame, ms": msPerTick("framing"),
    "CPU a tick, ms": msPerTick("cpu"),
  };
}

await withWorld(CITY, async (world) => {
  const { scene } = (await joinAsDirector(world)).joined;
  await sleep(WARM_UP_MS);
  printTable(`The pace of ${scene.actor_count} actors; a frame is made beside the next tick`, [
    await measurePace(world, "no frames", { stream: "none" }),
    await measurePace(world, "packed, the middle", { stream: "packed" }),
    await measurePace(world, "JSON, the middle", { stream: "json" }),
    await measurePace(world, "packed, all", { stream: "packed", area: "all" }),
  ]);
  const requests = await requestsTo(world, scene);
  printTable("Replies while it runs", await Promise.all(requests.map(measureReplies)));
});
