// How soon an edit reaches other authors, how many a world takes, and what one costs the city.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { add, documentOf, edit } from "../daemon/editing.mjs";
import { scratchFile } from "../daemon/support.mjs";
import {
  CITY,
  joinAsDirector,
  MARKET,
  printTable,
  seconds,
  verdict,
  withWorld,
} from "./daemon.mjs";

const AUTHORS = 20;
const PACED = { count: 30, everyMs: 500 };
const FLOOD_EDITS = 2000;
const CITY_MOVES = 10;
const WARM_UP_MS = 3000;
const TARGET_MS = 100;
const TICK_MS = 50;

/** Edits are written back, so they go to a copy. */
const copyOf = (path) => scratchFile(basename(path), readFileSync(path));
const percentile = (values, share) =>
  [...values].sort((a, b) => a - b)[Math.floor((values.length - 1) * share)];
const bench = (at) => ({ type: "bench", at });

/** Calls back with each message, and keeps none. */
function listen(client, hear) {
  client.socket.on("message", () => hear(client.received.pop()));
}

async function market(world) {
  await joinAsDirector(world);
  const authors = await Promise.all(
    Array.from({ length: AUTHORS }, () => world.join({ stream: "packed" })),
  );
  const sentAt = new Map();
  const delaysMs = [];
  for (const author of authors) {
    listen(author, ({ push, key }) => {
      if (push === "edit" && sentAt.has(key)) {
        delaysMs.push((seconds() - sentAt.get(key)) * 1000);
      }
    });
  }
  const move = (who, i) => add(`/objects/bench${who}`, bench([12 + 2 * who, 10 + (i % 2)]));
  await Promise.all(
    authors.map(async (author, who) => {
      await sleep((who * PACED.everyMs) / AUTHORS);
      for (let i = 0; i < PACED.count; i++) {
        const key = `${who}-${i}`;
        sentAt.set(key, seconds());
        await Promise.all([edit(author, move(who, i), { key }), sleep(PACED.everyMs)]);
      }
    }),
  );
  const start = seconds();
  await Promise.all(
    authors.map(async (author, who) => {
      for (let i = 0; i < FLOOD_EDITS / AUTHORS; i++) {
        await edit(author, add(`/objects/bench${who}/title`, `${i}`));
      }
    }),
  );
  const p99 = percentile(delaysMs, 0.99);
  return {
    "Median, ms": percentile(delaysMs, 0.5).toFixed(1),
    "p99, ms": p99.toFixed(1),
    "Titles a second, flat out": Math.round(FLOOD_EDITS / (seconds() - start)),
    Target: verdict(`p99 under ${TARGET_MS} ms`, p99 < TARGET_MS),
  };
}

async function city(world) {
  const author = await joinAsDirector(world);
  const viewer = await world.join({ stream: "packed", scene: false });
  await sleep(WARM_UP_MS);
  const [width, depth] = (await documentOf(world.daemon, world.name)).ground.size;
  const gapsMs = [];
  let last = seconds();
  listen(viewer, (message) => {
    if (Buffer.isBuffer(message)) {
      gapsMs.push((seconds() - last) * 1000);
      last = seconds();
    }
  });
  await sleep(WARM_UP_MS);
  const quietGapMs = Math.max(...gapsMs.splice(0));
  const lateBefore = await world.metric("late_ticks_total");
  const repliesMs = [];
  for (let i = 0; i < CITY_MOVES; i++) {
    const start = seconds();
    await edit(author, add("/objects/moved", bench([width / 2 + i, depth / 2])));
    repliesMs.push((seconds() - start) * 1000);
    await sleep(1000);
  }
  const lateCount = (await world.metric("late_ticks_total")) - lateBefore;
  const gapMs = Math.max(...gapsMs);
  return {
    "Reply, median ms": percentile(repliesMs, 0.5).toFixed(0),
    "Longest between frames, ms": gapMs.toFixed(0),
    "With no edits": quietGapMs.toFixed(0),
    "Ticks given up": lateCount,
    Target: verdict("no frame a tick late", lateCount === 0 && gapMs < 2 * TICK_MS),
  };
}

printTable(`${AUTHORS} authors each move a bench in the market twice a second`, [
  await withWorld(copyOf(MARKET), market),
]);
printTable("One bench is moved in the running city", [await withWorld(copyOf(CITY), city)]);
