// `walkon rehearse`.
import assert from "node:assert/strict";
import { test } from "node:test";
import { scratchFile, walkon } from "./support.mjs";

const DARE = {
  walkon: 1,
  ground: { size: [10, 10] },
  types: { person: { is: "actor", state: { nerve: { between: [0, 1] } } } },
  objects: { ann: { type: "person", at: [5, 5] } },
  events: { Jump: { roles: { who: "person" }, pre: "who.nerve > 0.3", do: "wait 2s..6s" } },
  arcs: { dare: { steps: { jump: { event: "Jump" } } } },
};
const file = () => scratchFile("dare.json", JSON.stringify(DARE));
const rehearse = (...flags) =>
  walkon("rehearse", file(), "--arc", "dare", "--seeds", "12", ...flags);

test("each seed ends as a run of it does, on any number of threads", () => {
  const result = JSON.parse(rehearse("--json").stdout);
  const runs = Array.from({ length: 12 }, (_, i) => ({
    seed: i + 1,
    ...JSON.parse(walkon("run", file(), "--arc", "dare", "--seed", `${i + 1}`).stdout),
  }));
  const failed = runs.filter(({ arc }) => arc !== "done").map(({ seed, why }) => ({ seed, why }));
  const ticks = runs.filter(({ arc }) => arc === "done").map((run) => run.ticks);
  assert.ok(failed.length > 0 && ticks.length > 1);
  assert.deepEqual([result.done, result.failed], [ticks.length, failed]);
  assert.deepEqual(
    [result.seconds.min, result.seconds.max],
    [Math.min(...ticks) / 20, Math.max(...ticks) / 20],
  );
  assert.deepEqual(JSON.parse(rehearse("--json", "--threads", "1").stdout), result);
  assert.match(
    rehearse().stdout,
    new RegExp(
      `done on ${ticks.length} of 12[^]*${failed.length} failed: .*nerve[^]*seed ${failed[0].seed}`,
    ),
  );
});

test("a run that is too long has failed, and bad requests are refused", () => {
  const { done, failed } = JSON.parse(rehearse("--json", "--seconds", "1").stdout);
  assert.equal(done, 0);
  assert.ok(failed.some(({ why }) => why === "it was still playing after 1 s"));
  assert.equal(rehearse("--arc", "dear").status, 1);
  assert.equal(rehearse("--seeds", "0").status, 2);
  assert.equal(walkon("rehearse", file()).status, 2);
});
