// What a viewer who has stopped reading costs the daemon.
import assert from "node:assert/strict";
import { test } from "node:test";
import { peakMegabytes } from "../costs.mjs";
import { field, serve } from "../fixtures.mjs";
import { readMetric, scratchFile, until } from "../support.mjs";

test("a viewer who stops reading costs no more memory however long that lasts", async (t) => {
  const daemon = await serve(t, [scratchFile("field.json", field(2000, 70)), "--history", "1"]);
  const stalled = await daemon.join("field", { stream: "json", trace: "all" });
  const stepper = await daemon.join("field", { stream: "none", trace: "none" });
  stalled.socket.pause();
  await until(async () => {
    await stepper.must("step");
    return readMetric(daemon, 'slow_readers_total{world="field"}');
  });
  const before = peakMegabytes(daemon);
  // Its frames of these ticks would be over 70 MB.
  for (let i = 0; i < 400; i++) {
    await stepper.must("step");
  }
  assert.ok(peakMegabytes(daemon) - before < 30, `${before}, then ${peakMegabytes(daemon)} MB`);
  stalled.socket.terminate();
  stalled.received.length = 0;
});
