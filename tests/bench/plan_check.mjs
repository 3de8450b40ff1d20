// Reads plans from plan_check.c, one a line, and plays each in several of the orders it allows.
import { createInterface } from "node:readline";
import { anyOrder, Oracle } from "../daemon/oracle.mjs";
import { drawer } from "../daemon/small_worlds.mjs";
import { readProjectJson } from "../daemon/support.mjs";

const ORDERS = 10;
const world = readProjectJson(`server/worlds/${process.argv[2]}.json`);
const library = readProjectJson("server/worlds/standard.json");
const draw = drawer(1);
let count = 0;
let invalid = 0;

for await (const line of createInterface({ input: process.stdin })) {
  const { arc, steps, objects } = JSON.parse(line);
  const relations = {};
  for (const [name, { ties }] of Object.entries(objects)) {
    for (const [relation, other] of ties) {
      relations[relation] = [...(relations[relation] ?? []), [name, other]];
    }
  }
  const oracle = new Oracle({ ...world, objects, relations }, library);
  const start = oracle.start();
  const fault = Array.from({ length: ORDERS }, () =>
    oracle.fault(anyOrder(steps, draw), world.arcs[arc]?.goal, start),
  ).find(Boolean);
  count++;
  if (fault) {
    invalid++;
    console.log(`plan ${count}: ${fault}`);
  }
}
console.log(`${count - invalid} of ${count} plans are valid, each in ${ORDERS} of its orders.\n`);
process.exitCode = invalid > 0 || count === 0 ? 1 : 0;
