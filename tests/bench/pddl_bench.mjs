// The four planners on PDDL problems, as whole processes, with every plan validated. If METRIC_FF
// names the binary of Metric-FF 2.1, it runs beside them.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { scratchPath, WALKON } from "../daemon/support.mjs";
import { printTable, verdict } from "./daemon.mjs";
import { listProblems, PDDL_FOLDER } from "./pddl_problems.mjs";
import { validate } from "./validate.mjs";

const RUNS = 5;
const SLOW_MS = 300; // such a run is not repeated
const MOST_SECONDS = 10;
const MOST_KB = 2 << 20;
const PLAN_SPACE_BUDGET = "2000000";
const LARGEST = "crowd/n222";
const { METRIC_FF } = process.env;

// GNU time has the peak memory, but only hundredths of a second. Bash has thousandths.
function runOnce(command) {
  const peakFile = scratchPath("peak");
  const script = `ulimit -t ${MOST_SECONDS} -v ${MOST_KB} -c 0; TIMEFORMAT="%3U %3S"; time "$@"`;
  const timed = ["/usr/bin/time", "-f", "%M", "-o", peakFile, ...command];
  const env = { ...process.env, LC_ALL: "C" };
  const result = spawnSync("bash", ["-c", script, "bash", ...timed], { encoding: "utf8", env });
  const lastLine = (text) => text.trim().split("\n").at(-1);
  const [user, system] = lastLine(result.stderr).split(" ").map(Number);
  const mb = Number(lastLine(readFileSync(peakFile, "utf8"))) / 1024;
  return { ...result, ms: (user + system) * 1000, mb };
}

/** The run with the median CPU time. */
function run(command) {
  const runs = [runOnce(command)];
  while (runs.length < RUNS && runs[0].ms < SLOW_MS) {
    runs.push(runOnce(command));
  }
  return runs.sort((a, b) => a.ms - b.ms)[runs.length >> 1];
}

function lengthOf({ domain, problem }, plan) {
  return validate(readFileSync(domain, "utf8"), readFileSync(problem, "utf8"), plan).length;
}

function runWalkon(files, ...options) {
  const result = run([WALKON, "plan", "--pddl", files.domain, files.problem, ...options]);
  const length = result.status === 0 ? lengthOf(files, result.stdout) : undefined;
  return { ...result, length, isImpossible: result.status === 3 };
}

function runPeer(files) {
  const result = run([METRIC_FF, "-o", files.domain, "-f", files.problem, "-s", "0"]);
  const steps = [...result.stdout.matchAll(/^(?:step)? +\d+: (.*)$/gm)].map(([, s]) => `(${s})`);
  const isFound = result.stdout.includes("found legal plan");
  const isImpossible = /No plan will solve it|proven unsolvable/.test(result.stdout);
  return {
    ...result,
    length: isFound ? lengthOf(files, steps.join("\n")) : undefined,
    isImpossible,
  };
}

const isAnswered = (result) => result.length !== undefined || result.isImpossible;
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const outcome = (result) => result.length ?? (result.isImpossible ? "none" : "failed");
const cell = (result) => `${outcome(result)} / ${result.ms.toFixed(0)}`;

function compare(trials) {
  const both = trials.filter(({ forward, peer }) => isAnswered(forward) && isAnswered(peer));
  const [ours, theirs] = ["forward", "peer"].map((who) => sum(both.map((trial) => trial[who].ms)));
  const planned = both.filter(({ forward, peer }) => forward.length && peer.length);
  const ratio =
    sum(planned.map(({ forward, peer }) => forward.length / peer.length)) / planned.length;
  return [
    {
      Measure: `CPU ms on the ${both.length} that Metric-FF answers`,
      Result: `${ours.toFixed(0)} against ${theirs.toFixed(0)}`,
      Target: verdict("no more", both.length > 0 && ours <= theirs),
    },
    {
      Measure: "Mean ratio of plan lengths to Metric-FF's",
      Result: ratio.toFixed(3),
      Target: verdict("at most 1.1", ratio <= 1.1),
    },
  ];
}

function summarize(trials) {
  const answered = (who) => trials.filter((trial) => isAnswered(trial[who])).length;
  const rows = ["forward", "pop", "apop", "dpop"].map((who) => ({
    Measure: `Answered by ${who}`,
    Result: `${answered(who)} of ${trials.length}`,
    Target: who === "forward" ? verdict("all", answered(who) === trials.length) : "",
  }));
  const largest = trials.find(({ name }) => name === LARGEST)?.forward;
  if (largest) {
    rows.push({
      Measure: LARGEST,
      Result: `${largest.ms.toFixed(0)} ms, ${largest.mb.toFixed(0)} MB`,
      Target: verdict("under 50 ms and 50 MB", largest.ms < 50 && largest.mb < 50),
    });
  }
  return METRIC_FF ? rows.concat(compare(trials)) : rows;
}

const trials = listProblems().map((files) => {
  const inPlanSpace = (name) => runWalkon(files, "--planner", name, "--budget", PLAN_SPACE_BUDGET);
  return {
    name: files.name,
    forward: runWalkon(files),
    peer: METRIC_FF && runPeer(files),
    pop: inPlanSpace("pop"),
    apop: inPlanSpace("apop"),
    dpop: inPlanSpace("dpop"),
  };
});

if (trials.length === 0) {
  console.log(`Skipped: there are no problems in ${PDDL_FOLDER}; set WALKON_PDDL to a folder.`);
} else {
  const rows = trials.map(({ name, forward, peer, pop, apop, dpop }) => ({
    Problem: name,
    forward: cell(forward),
    MB: forward.mb.toFixed(0),
    ...(peer && { "Metric-FF": cell(peer), "Its MB": peer.mb.toFixed(0) }),
    pop: cell(pop),
    apop: cell(apop),
    dpop: cell(dpop),
  }));
  printTable("PDDL problems: plan length / CPU ms", rows);
  printTable("PDDL targets", summarize(trials));
}
