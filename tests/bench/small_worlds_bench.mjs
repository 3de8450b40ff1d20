// The planner against exhaustive search, in seeded worlds that are small enough for that.
import { tryCompletion, tryRepair } from "../daemon/small_worlds.mjs";
import { printTable } from "./daemon.mjs";

const WORLDS = 1000;

function tally(work, trial) {
  const row = { Work: work, Worlds: WORLDS, Possible: 0, Impossible: 0, Disagreements: 0 };
  for (let seed = 1; seed <= WORLDS; seed++) {
    try {
      row[["plan", "done"].includes(trial(seed)) ? "Possible" : "Impossible"]++;
    } catch (error) {
      row.Disagreements++;
      console.log(error.message);
      process.exitCode = 1;
    }
  }
  return row;
}

printTable("Against exhaustive search", [
  tally("Completing, at the least cost", tryCompletion),
  tally("Playing, with an interference", tryRepair),
]);
