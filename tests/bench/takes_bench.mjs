// What ten minutes of 2,000 actors cost to save, to open and to export, and what that does to edits.
import { setTimeout as sleep } from "node:timers/promises";
import { edit, replace } from "../daemon/editing.mjs";
import { scratchFile } from "../daemon/support.mjs";
import { download, Take } from "../daemon/taking.mjs";
import { printTable, seconds, withWorld } from "./daemon.mjs";

const TAKE_SECONDS = 600;
const SEEKS = 200;
const EDIT_EVERY_MS = 50;

const SQUARE = {
  walkon: 1,
  title: "Square",
  ground: { size: [120, 120] },
  zones: { square: { polygon: JSON.parse("[[1, 1], [119, 1], [119, 119], [1, 119]]") } },
  objects: { extra: { type: "actor", count: 2000 } },
  events: {
    Stroll: { roles: { who: "actor" }, do: ["who: wander"] },
    Natter: { roles: { a: "actor", b: "actor" }, do: ["a: approach b", "a: play talk 4s"] },
  },
  crowds: { all: { zone: "square", mix: { Stroll: 3, Natter: 1 } } },
  arcs: { stroll: { steps: { go: { event: "Stroll" } } } },
};

const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;

function saveAndWait(client) {
  return new Promise((resolve, reject) => {
    client.socket.on("message", () => {
      const { push, state, result, error } = client.received.pop();
      if (push === "job" && state !== "running") {
        result ? resolve(result) : reject(new Error(error.message));
      }
    });
    client.ask("save_take", { name: "Long", arc: "stroll", seconds: TAKE_SECONDS });
  });
}

async function countBytes(url) {
  let bytes = 0;
  for await (const piece of (await fetch(url)).body) {
    bytes += piece.length;
  }
  return bytes;
}

function longestSeekMs(take) {
  const times = Array.from({ length: SEEKS }, (_, index) => {
    const start = seconds();
    take.frameAt((index * 7919) % take.last);
    return seconds() - start;
  });
  return Math.max(...times) * 1000;
}

async function measure(world) {
  const author = await world.join({ stream: "none" });
  const colleague = await world.join({ stream: "none" });
  await author.must("pause");
  const rows = [];

  /** Does the work while a colleague edits. */
  async function row(name, work, describe) {
    let isOver = false;
    let longestEdit = 0;
    const start = seconds();
    const working = work()
      .then((result) => [result, seconds() - start])
      .finally(() => {
        isOver = true;
      });
    while (!isOver) {
      const sent = seconds();
      await edit(colleague, replace("/title", `${sent}`));
      longestEdit = Math.max(longestEdit, seconds() - sent);
      await sleep(EDIT_EVERY_MS);
    }
    const [result, time] = await working;
    rows.push({
      Work: name,
      Time: `${time.toFixed(2)} s`,
      Size: describe(result),
      "Slowest edit meanwhile": `${(longestEdit * 1000).toFixed(0)} ms`,
    });
    return result;
  }

  const { take } = await row(
    "Simulate and store",
    () => saveAndWait(author),
    ({ bytes }) => megabytes(bytes),
  );
  const file = await row(
    "Download",
    () => download(world.daemon, world.name, take),
    ({ length }) => megabytes(length),
  );
  for (const part of ["tracks.csv", "trace.jsonl"]) {
    const url = `${world.daemon.url}/worlds/${world.name}/takes/${take}/${part}`;
    await row(`Download ${part}`, () => countBytes(url), megabytes);
  }
  await row(
    "Delete",
    () => colleague.must("delete_take", { take }),
    () => "",
  );

  const start = seconds();
  const opened = await Take.open(file);
  rows.push({ Work: "Open in TypeScript", Time: `${(seconds() - start).toFixed(2)} s` });
  rows.push({ Work: `Slowest of ${SEEKS} seeks`, Time: `${longestSeekMs(opened).toFixed(0)} ms` });
  return rows;
}

printTable(
  "Ten minutes of 2,000 actors",
  await withWorld(scratchFile("square.json", SQUARE), measure),
);
