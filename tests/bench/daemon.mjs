// What the benchmarks of the real daemon share.
import { basename, join, resolve } from "node:path";
import { Client, ROOT, readMetric, startDaemon } from "../daemon/support.mjs";

export const MARKET = join(ROOT, "server/worlds/market.json");
/** The first argument names another large world. */
export const CITY = resolve(process.argv[2] ?? join(ROOT, "server/worlds/city.json"));

/** Serves one world for as long as `measure` takes. */
export async function withWorld(path, measure) {
  const daemon = await startDaemon([path]);
  const name = basename(path, ".json");
  try {
    return await measure({
      name,
      daemon,
      metric: (metric) => readMetric(daemon, `${metric}{world="${name}"}`),
      async join(fields) {
        const client = await Client.connect(daemon);
        client.joined = await client.must("join", { world: name, ...fields });
        return client;
      },
    });
  } finally {
    await daemon.stop();
  }
}

/** Joins without frames, and plays the world's first arc if it has any. */
export async function joinAsDirector(world) {
  const director = await world.join({ stream: "none" });
  const arc = director.joined.scene.arcs[0]?.name;
  if (arc) {
    await director.must("play_arc", { arc });
  }
  return director;
}

export const seconds = () => performance.now() / 1000;

export { cpuSeconds } from "../daemon/costs.mjs";

/** The last cell of a row that has a target. */
export const verdict = (target, isMet) => `${target}: ${isMet ? "met" : "MISSED"}`;

/** Prints Markdown. Each row is an object, and the keys of the first are the headings. */
export function printTable(title, rows) {
  const headings = Object.keys(rows[0]);
  const body = rows.map((row) => headings.map((heading) => String(row[heading] ?? "")));
  const widths = headings.map((heading, column) =>
    Math.max(heading.length, ...body.map((cells) => cells[column].length)),
  );
  const align = (cell, column) => (column ? cell.padStart(widths[column]) : cell.padEnd(widths[0]));
  const line = (cells) => `| ${cells.map(align).join(" | ")} |`;
  const rule = widths.map((width, column) => "-".repeat(width + 1) + (column ? ":" : "-"));
  console.log([title, "", line(headings), `|${rule.join("|")}|`, ...body.map(line), ""].join("\n"));
}
