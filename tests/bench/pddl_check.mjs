// Reads `[domain, problem, plan]` from a benchmark in C, one a line, and validates each.
import { createInterface } from "node:readline";
import { validate } from "./validate.mjs";

let count = 0;
for await (const line of createInterface({ input: process.stdin })) {
  validate(...JSON.parse(line));
  count++;
}
console.log(`All ${count} plans are valid.\n`);
process.exitCode = count === 0 ? 1 : 0;
