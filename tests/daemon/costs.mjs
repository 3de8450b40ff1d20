// What a command or a daemon costs in processor time and memory, which a busy machine hardly changes.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { freshEnvironment, scratchPath, WALKON } from "./support.mjs";

const CLOCK_TICKS_PER_SECOND = 100;

/**
 * Runs a command to its end: `{status, stdout, stderr, seconds, megabytes}`. The kernel ends it at
 * the caps, so that a runaway cannot take the machine with it.
 */
export function measure(args, { mostSeconds = 120, mostMegabytes = 4096 } = {}) {
  const report = scratchPath("cost.txt");
  const caps = [`--cpu=${mostSeconds}`, `--data=${mostMegabytes * 2 ** 20}`, "--core=0"];
  const { status, stdout, stderr, error } = spawnSync(
    "time",
    ["--quiet", "--format=%U %S %M", `--output=${report}`, "prlimit", ...caps, WALKON, ...args],
    { encoding: "utf8", env: freshEnvironment(), maxBuffer: 2 ** 28 },
  );
  if (error) {
    throw error;
  }
  const [user, system, kilobytes] = readFileSync(report, "utf8").split(" ").map(Number);
  return { status, stdout, stderr, seconds: user + system, megabytes: kilobytes / 1024 };
}

/** User and system time of all the daemon's threads. */
export function cpuSeconds(daemon) {
  const fields = readFileSync(`/proc/${daemon.pid}/stat`, "utf8").split(") ").at(-1).split(" ");
  return (Number(fields[11]) + Number(fields[12])) / CLOCK_TICKS_PER_SECOND;
}

export function peakMegabytes(daemon) {
  return (
    Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${daemon.pid}/status`, "utf8"))[1]) / 1024
  );
}
