// Making takes, and comparing what they hold with what a run writes.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { importClientModule, scratchPath, walkon } from "./support.mjs";

export const { Take } = await importClientModule("take");
const { objectsById } = await importClientModule("scene");

let runCount = 0;

/** The `tracks`, `trace` and `take` that `walkon run` writes, and the `path` of the last. */
export function runFor(world, ...flags) {
  const [tracks, trace, path] = ["csv", "jsonl", "take"].map((end) =>
    scratchPath(`run-${++runCount}.${end}`),
  );
  const run = walkon("run", world, ...flags, "--tracks", tracks, "--trace", trace, "--take", path);
  assert.equal(run.status, 0, run.stderr);
  const text = (file) => readFileSync(file, "utf8");
  return { tracks: text(tracks), trace: text(trace), take: readFileSync(path), path };
}

/** What `walkon export` writes of one part. */
export function exported(part, ...words) {
  const path = scratchPath("exported");
  const { status, stderr } = walkon("export", ...words, `--${part}`, path);
  assert.deepEqual([status, stderr], [0, ""]);
  return readFileSync(path, part === "take" ? null : "utf8");
}

export const linesOf = (text) => text.split("\n").slice(0, -1);

/** For names that need no quotes. */
export function rowsOf(csv) {
  const [header, ...lines] = linesOf(csv);
  assert.equal(header, "t,name,x,y,heading,clip");
  return lines.map((line) => {
    const [t, name, x, y, heading, clip] = line.split(",");
    return { tick: Math.round(t * 20), name, x: +x, y: +y, heading: +heading, clip };
  });
}

/** The same rows, as the TypeScript reader has them. */
export function rowsAt(take, tick, cursor = take) {
  const frame = cursor.frameAt(tick);
  const objects = objectsById(take.sceneAt(tick).objects);
  return Array.from(frame.ids.subarray(0, frame.count), (id) => ({
    tick: frame.tick,
    name: objects[id].name,
    x: Math.round(frame.x[id] * 100) / 100,
    y: Math.round(frame.y[id] * 100) / 100,
    heading: frame.heading[id],
    clip: take.symbolsAt(tick)[frame.clip[id]],
  }));
}

/** A take rounds to centimetres and degrees. */
export function assertRowsAgree(rounded, exact) {
  assert.ok(exact.length > 0);
  assert.equal(rounded.length, exact.length);
  exact.forEach((row, index) => {
    const { tick, name, clip, x, y, heading } = rounded[index];
    const turn = Math.abs(heading - row.heading);
    const isNear = Math.max(Math.abs(x - row.x), Math.abs(y - row.y)) <= 0.0051;
    if (
      !isNear ||
      Math.min(turn, 360 - turn) > 0.51 ||
      tick !== row.tick ||
      name !== row.name ||
      clip !== row.clip
    ) {
      assert.deepEqual(rounded[index], row);
    }
  });
}

export async function recordsOf(take, ...ticks) {
  const records = [];
  for await (const record of take.trace(...ticks)) {
    records.push(record);
  }
  return records;
}

/** The last push of a job. */
export const endOf = (client, job) =>
  client.push("job", (push) => push.job === job && push.state !== "running");

export const trySave = async (client, fields) =>
  endOf(client, (await client.must("save_take", fields)).job);

/** Resolves with the summary. */
export async function save(client, fields) {
  const { state, result, error } = await trySave(client, fields);
  assert.equal(state, "done", error?.message);
  return result;
}

export async function download(daemon, world, path) {
  const response = await fetch(`${daemon.url}/worlds/${world}/takes/${path}`);
  assert.equal(response.status, 200);
  const body = Buffer.from(await response.arrayBuffer());
  return `${path}`.includes("/") ? body.toString() : body;
}
