// What viewers behind two relays cost the world's owner, NATS and the relays, and how late they are.
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { startNats } from "../daemon/nats.mjs";
import { Client, readMetric, scratchFile, startDaemon } from "../daemon/support.mjs";
import { CITY, MARKET, printTable, seconds, verdict } from "./daemon.mjs";

const WARM_UP_MS = 1500;
const TURN_MS = 4000;
const TURN_COUNT = 5;
const [FEW, MANY] = [10, 2000];
const TARGET_RATIO = 1.2;
const TARGET_DELAY_MS = 10;
const CAMERA_M = 64;

/** One district of the city: 10,000 people. */
function district() {
  const city = JSON.parse(readFileSync(CITY, "utf8"));
  const { town } = city.layouts;
  const size = [town.cell[0] * town.map[0].length, town.cell[1] * town.map.length];
  town.repeat = [1, 1];
  city.ground.size = size;
  city.zones.town.polygon = city.zones.town.polygon.map(([x, y]) => [x && size[0], y && size[1]]);
  return { path: scratchFile("district.json", city), size };
}

/** Of all its threads. The ticks of /proc/PID/stat are too coarse for a small world. */
function cpuSeconds({ pid }) {
  const nanoseconds = (task) => parseInt(readFileSync(`/proc/${pid}/task/${task}/schedstat`), 10);
  return readdirSync(`/proc/${pid}/task`).reduce((sum, task) => sum + nanoseconds(task), 0) / 1e9;
}

const median = (values) => [...values].sort((a, b) => a - b)[Math.floor(values.length / 2)];
const total = (values) => values.reduce((sum, value) => sum + value, 0);

/** It only notes when each tick's frame came, so that thousands fit in one process. */
async function startViewer(server, fields, isTimed) {
  const client = await Client.connect(server);
  await client.must("join", { stream: "packed", scene: false, ...fields });
  const viewer = { socket: client.socket, frameCount: 0, times: new Map() };
  client.socket.removeAllListeners("message").on("message", (data, isBinary) => {
    if (isBinary && data[1] & 2) {
      viewer.frameCount++;
      if (isTimed) {
        viewer.times.set(data.readUInt32BE(10), performance.now());
      }
    }
  });
  return viewer;
}

async function dismiss({ socket }) {
  socket.close();
  await once(socket, "close");
}

async function readCounters({ owner, nats, relays }) {
  const { in_bytes } = await (await fetch(`${nats.monitor}/varz`)).json();
  const sent = await Promise.all(relays.map((relay) => readMetric(relay, "sent_bytes_total")));
  return {
    time: seconds(),
    owner: cpuSeconds(owner),
    nats: cpuSeconds(nats),
    relays: total(relays.map(cpuSeconds)),
    toNats: in_bytes,
    toViewers: total(sent),
  };
}

/** Each counter's growth in a second. */
async function takeTurn(cluster, viewers) {
  await sleep(WARM_UP_MS);
  const before = await readCounters(cluster);
  for (const viewer of viewers) {
    viewer.frameCount = 0;
    viewer.times.clear();
  }
  await sleep(TURN_MS);
  const hz = total(viewers.map((viewer) => viewer.frameCount)) / viewers.length;
  const after = await readCounters(cluster);
  const time = after.time - before.time;
  const rates = Object.keys(after).map((key) => [key, (after[key] - before[key]) / time]);
  return { ...Object.fromEntries(rates), hz: hz / time };
}

/** How long after the first of them each viewer got each frame that the `witness` got. */
function delaysOf(witness, viewers) {
  const timed = viewers.filter(({ times }) => times.size > 0);
  return [...witness.times].flatMap(([tick, witnessed]) => {
    const arrivals = timed.flatMap(({ times }) => times.get(tick) ?? []);
    const first = Math.min(witnessed, ...arrivals);
    return arrivals.map((time) => time - first);
  });
}

async function gather(count, join) {
  const viewers = [];
  while (viewers.length < count) {
    const length = Math.min(50, count - viewers.length);
    viewers.push(
      ...(await Promise.all(Array.from({ length }, (_, i) => join(viewers.length + i)))),
    );
  }
  return viewers;
}

/** The audiences take turns, so that the machine's moods fall on all of them. */
async function measure(name, path, areaOf) {
  const nats = await startNats();
  const owner = await startDaemon([path, "--nats", nats.url, "--threads", "1"]);
  const startRelay = () => startDaemon(["--nats", nats.url], { command: "relay" });
  const cluster = { nats, owner, relays: [await startRelay(), await startRelay()] };
  const witness = await startViewer(owner, { world: name, area: areaOf(0) }, true);
  const audiences = [
    { count: FEW, servers: cluster.relays, turns: [] },
    { count: MANY, servers: cluster.relays, turns: [] },
    { count: FEW, servers: [owner], turns: [] },
    // The witness has the last of the owner's sockets.
    { count: MANY - 1, servers: [owner], turns: [] },
  ];
  for (let round = 0; round < TURN_COUNT; round++) {
    for (const { count, servers, turns } of audiences) {
      const viewers = await gather(count, (index) =>
        startViewer(
          servers[index % servers.length],
          { world: name, area: areaOf(index) },
          index % 20 < 2,
        ),
      );
      const turn = await takeTurn(cluster, [witness, ...viewers]);
      turns.push({ ...turn, delay: median(delaysOf(witness, viewers)) });
      await Promise.all(viewers.map(dismiss));
    }
  }
  for (const server of [...cluster.relays, owner]) {
    await server.stop();
  }
  await nats.kill();
  return tabulate(name, audiences);
}

function tabulate(name, audiences) {
  const typical = ({ turns }, key) => median(turns.map((turn) => turn[key]));
  const [few, many] = audiences;
  return audiences.map((audience, index) => {
    const withNoRelay = audiences[index + 2];
    const added = withNoRelay && typical(audience, "delay") - typical(withNoRelay, "delay");
    const ratio = typical(many, "owner") / typical(few, "owner");
    const ofRelays = (text) => (withNoRelay ? text : "");
    return {
      Viewers: `${audience.count}, ${name}, ${withNoRelay ? "two relays" : "no relay"}`,
      Hz: typical(audience, "hz").toFixed(1),
      "Owner, cores": typical(audience, "owner").toFixed(4),
      NATS: ofRelays(typical(audience, "nats").toFixed(3)),
      Relays: ofRelays(typical(audience, "relays").toFixed(3)),
      "To NATS, kB/s": ofRelays((typical(audience, "toNats") / 1000).toFixed(0)),
      "To each, kB/s": ofRelays(
        (typical(audience, "toViewers") / 1000 / audience.count).toFixed(1),
      ),
      "Delay, ms": typical(audience, "delay").toFixed(1),
      "Relays add, ms": ofRelays(
        `${added?.toFixed(1)} ${verdict(`under ${TARGET_DELAY_MS}`, added < TARGET_DELAY_MS)}`,
      ),
      "Owner, times":
        audience === many
          ? `${ratio.toFixed(2)} ${verdict(`within ${TARGET_RATIO}`, ratio <= TARGET_RATIO)}`
          : "",
    };
  });
}

const { path, size } = district();
/** Cameras spread evenly over the ground, however many there are. */
function cameraOf(index) {
  const [x, y] = [0.7548777, 0.5698403].map(
    (step, axis) => ((index * step) % 1) * (size[axis] - CAMERA_M),
  );
  return [x, y, x + CAMERA_M, y + CAMERA_M];
}

printTable("Viewers behind two relays, beside as many on the owner itself", [
  ...(await measure("market", MARKET, () => "all")),
  ...(await measure("district", path, cameraOf)),
]);
