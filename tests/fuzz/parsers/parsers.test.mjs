// Each fuzzer tries its seeds, the inputs that once showed a fault, and the same few changes to
// them every time.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { describe, test } from "node:test";
import { prepare, TARGETS } from "./targets.mjs";

const BUILD = process.env.WALKON_FUZZERS ?? "build/fuzz-O0";

describe("no input breaks a parser", { concurrency: availableParallelism() }, () => {
  for (const [name, { seeds, runs }] of Object.entries(TARGETS)) {
    test(name, async () => {
      assert.ok(seeds().length > 0, "there are no seeds");
      const corpus = join(BUILD, "inputs", name, "brief");
      rmSync(corpus, { recursive: true, force: true });
      const [program, ...flags] = prepare(BUILD, name, corpus);
      const [error, log] = await new Promise((resolve) => {
        const brief = ["-seed=1", `-runs=${runs}`, "-verbosity=0", "-print_funcs=0"];
        execFile(program, [...flags, ...brief], (failure, _, stderr) => resolve([failure, stderr]));
      });
      assert.ok(!error, log || error?.message);
    });
  }
});
