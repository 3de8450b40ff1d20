// `./dev fuzz`. Takes the build, the seconds for each target, and the targets if not all. Each goes
// on from the corpus that it left the last time.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { prepare, TARGETS } from "./targets.mjs";

const [build, seconds, ...chosen] = process.argv.slice(2);
const unknown = chosen.find((name) => !Object.hasOwn(TARGETS, name));
if (unknown !== undefined) {
  console.error(`dev: '${unknown}' is none of ${Object.keys(TARGETS).join(", ")}`);
  process.exit(2);
}

for (const name of chosen.length > 0 ? chosen : Object.keys(TARGETS)) {
  console.error(`==> ${name}`);
  const [program, ...flags] = prepare(build, name, join(build, "inputs", name, "corpus"));
  const { status } = spawnSync(
    program,
    [...flags, `-max_total_time=${seconds}`, "-entropic_scale_per_exec_time=1"],
    {
      stdio: "inherit",
    },
  );
  if (status !== 0) {
    console.error(`dev: to try that input again, give its file to ${program}`);
    process.exit(1);
  }
}
