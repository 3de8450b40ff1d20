// Checks a plan against a PDDL domain and problem. It shares nothing with the planner, not even a
// language: node tests/bench/validate.mjs DOMAIN PROBLEM PLAN
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

function parse(text) {
  const bare = text.toLowerCase().replace(/;.*/g, "");
  const stack = [[]];
  for (const token of bare.match(/[()]|\??[^\s()?]+/g) ?? []) {
    if (token === "(") {
      stack.push([]);
    } else {
      const item = token === ")" ? stack.pop() : token;
      stack.at(-1).push(item);
    }
  }
  return stack[0];
}

const show = (form) => (Array.isArray(form) ? `(${form.map(show).join(" ")})` : form);
const sections = (file, keyword) => file.filter((form) => form[0] === keyword);
const contents = (file, keyword) => sections(file, keyword).flatMap((form) => form.slice(1));
const conjuncts = (form = []) =>
  form[0] === "and" || form.length === 0
    ? form.slice(1).flatMap((part) => conjuncts(part))
    : [form];
const substitute = (form, values) =>
  Array.isArray(form) ? form.map((part) => substitute(part, values)) : (values.get(form) ?? form);

/** `a b - t c` as `[[a, t], [b, t], [c, "object"]]`. */
function typed(list) {
  return list.flatMap((name, i) => {
    const dash = list.indexOf("-", i);
    return name === "-" || list[i - 1] === "-"
      ? []
      : [[name, dash < 0 ? "object" : list[dash + 1]]];
  });
}

class Replay {
  constructor(domain, problem) {
    this.actions = new Map(sections(domain, ":action").map((form) => [form[1], form]));
    this.supertypes = typed(contents(domain, ":types"));
    this.objects = typed(contents(domain, ":constants")).concat(
      typed(contents(problem, ":objects")),
    );
    const init = contents(problem, ":init");
    this.state = new Set(init.map(show));
    this.amounts = new Map(init.filter((f) => f[0] === "=").map((f) => [show(f[1]), Number(f[2])]));
    this.hasCosts = sections(problem, ":metric").length > 0;
    this.cost = 0;
  }

  isOfType(object, type) {
    const types = new Set(this.objects.filter(([name]) => name === object).map(([, own]) => own));
    for (const known of types) {
      types.add("object");
      for (const [child, parent] of this.supertypes) {
        if (child === known) {
          types.add(parent);
        }
      }
    }
    return (Array.isArray(type) ? type.slice(1) : [type]).some((choice) => types.has(choice));
  }

  holds(form) {
    if (form[0] === "not") {
      return !this.holds(form[1]);
    }
    return form[0] === "=" ? form[1] === form[2] : this.state.has(show(form));
  }

  require(condition, needer) {
    const unmet = conjuncts(condition).find((form) => !this.holds(form));
    if (unmet) {
      throw new Error(`${needer} needs ${show(unmet)}`);
    }
  }

  take(step) {
    const action = this.actions.get(step[0]);
    if (!action) {
      throw new Error(`${show(step)} is no action`);
    }
    const part = (key) => (action.includes(key) ? action[action.indexOf(key) + 1] : []);
    const parameters = typed(part(":parameters"));
    if (
      parameters.length !== step.length - 1 ||
      parameters.some(([, type], i) => !this.isOfType(step[i + 1], type))
    ) {
      throw new Error(`${show(step)} has unfit arguments`);
    }
    const values = new Map(parameters.map(([name], i) => [name, step[i + 1]]));
    this.require(substitute(part(":precondition"), values), show(step));
    const effects = conjuncts(substitute(part(":effect"), values));
    for (const effect of effects.filter((form) => form[0] === "not")) {
      this.state.delete(show(effect[1]));
    }
    for (const effect of effects.filter((form) => form[0] !== "not")) {
      if (effect[0] !== "increase") {
        this.state.add(show(effect));
      } else if (this.hasCosts) {
        this.cost += this.amounts.get(show(effect[2])) ?? Number(show(effect[2]));
      }
    }
    this.cost += this.hasCosts ? 0 : 1;
    if (Number.isNaN(this.cost)) {
      throw new Error(`${show(step)} has no cost`);
    }
  }
}

/** Takes the three texts. Returns `{length, cost}`, or throws the first flaw. */
export function validate(domainText, problemText, planText) {
  const problem = parse(problemText).at(-1);
  const replay = new Replay(parse(domainText).at(-1), problem);
  const plan = parse(planText);
  for (const step of plan) {
    replay.take(step);
  }
  replay.require(contents(problem, ":goal")[0], "the goal");
  return { length: plan.length, cost: replay.cost };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  console.log(validate(...process.argv.slice(2).map((path) => readFileSync(path, "utf8"))));
}
