// What many viewers of the market cost the daemon, and whether each gets every frame.
import { setTimeout as sleep } from "node:timers/promises";
import {
  cpuSeconds,
  joinAsDirector,
  MARKET,
  printTable,
  seconds,
  verdict,
  withWorld,
} from "./daemon.mjs";

const WARM_UP_MS = 1000;
const MEASURED_MS = 10_000;
const TARGET_VIEWERS = 1000;
const TARGET_CORES = 0.5;
// 20 Hz, but for a first frame that comes early and a last that comes late.
const TARGET_HZ = 19.8;
const JSON_HEAD_BYTES = 40;

function tickOf(data, isBinary) {
  if (isBinary) {
    return data.readUInt32BE(10);
  }
  const head = /^\{"push":"frame","tick":(\d+)/.exec(data.toString("utf8", 0, JSON_HEAD_BYTES));
  return head ? Number(head[1]) : undefined;
}

/** A viewer that only counts its frames, so that a thousand fit in one process. */
class Viewer {
  frameCount = 0;

  constructor(socket) {
    socket.removeAllListeners("message").on("message", (data, isBinary) => {
      const tick = tickOf(data, isBinary);
      if (tick !== undefined) {
        this.last = { tick, time: seconds() };
        this.first = this.frameCount++ === 0 ? this.last : this.first;
      }
    });
  }

  get hz() {
    return this.frameCount > 1 ? (this.frameCount - 1) / (this.last.time - this.first.time) : 0;
  }

  get skippedCount() {
    return this.last.tick - this.first.tick + 1 - this.frameCount;
  }
}

async function measure(world, count, stream) {
  const viewers = [];
  while (viewers.length < count) {
    viewers.push(new Viewer((await world.join({ stream, scene: false })).socket));
  }
  await joinAsDirector(world);
  await sleep(WARM_UP_MS);
  for (const viewer of viewers) {
    viewer.frameCount = 0;
  }
  const [start, startCpu] = [seconds(), cpuSeconds(world.daemon)];
  await sleep(MEASURED_MS);
  const cores = (cpuSeconds(world.daemon) - startCpu) / (seconds() - start);
  const slowestHz = Math.min(...viewers.map((viewer) => viewer.hz));
  const skippedCount = viewers.reduce((sum, viewer) => sum + viewer.skippedCount, 0);
  const isMet = slowestHz >= TARGET_HZ && skippedCount === 0 && cores < TARGET_CORES;
  return {
    Viewers: `${count}, ${stream}`,
    "Slowest, Hz": slowestHz.toFixed(1),
    "Frames skipped": skippedCount,
    "Whole daemon, cores": cores.toFixed(3),
    Target: count === TARGET_VIEWERS ? verdict(`20 Hz, under ${TARGET_CORES} cores`, isMet) : "",
  };
}

const rows = [];
for (const [count, stream] of [
  [TARGET_VIEWERS, "packed"],
  [100, "json"],
  [1, "packed"],
]) {
  rows.push(await withWorld(MARKET, (world) => measure(world, count, stream)));
}
printTable("Viewers of the market while an arc plays", rows);
