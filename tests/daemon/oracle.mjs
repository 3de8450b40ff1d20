// Reads a world's events from its JSON and judges plans by brute force. It shares no code with the
// planner. It knows flags, numbers, relations and `or`, and takes other atoms on trust.
const COMPARISONS = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
};
const TRUSTED = /^(near|inside|sees|idle|possessed|doing|carries|loose|carried)\(/;

const listOf = (value) => (value === undefined ? [] : [value].flat());

function mergeLibrary(world, library) {
  const types = { ...library.types };
  for (const [name, type] of Object.entries(world.types ?? {})) {
    types[name] = { ...types[name], ...type, state: { ...types[name]?.state, ...type.state } };
  }
  return { ...world, types, events: { ...library.events, ...world.events } };
}

export class Oracle {
  constructor(world, library = {}) {
    this.world = mergeLibrary(world, library);
    this.objects = new Map();
    for (const [name, object] of Object.entries(world.objects)) {
      const count = object.count ?? 0;
      const names = count ? Array.from({ length: count }, (_, i) => `${name}_${i + 1}`) : [name];
      for (const member of names) {
        this.objects.set(member, { ...this.objects.get(member), ...object });
      }
    }
  }

  ancestry(type) {
    return [type, ...listOf(this.world.types[type]?.is).flatMap((parent) => this.ancestry(parent))];
  }

  is(name, type) {
    return type === "any" || this.ancestry(this.objects.get(name)?.type ?? "crowd").includes(type);
  }

  /** A state maps "object.key" and "relation(a,b)" to numbers; what it lacks is 0. */
  start() {
    const state = new Map();
    for (const [name, object] of this.objects) {
      const inherited = this.ancestry(object.type).map((type) => this.world.types[type]?.state);
      const values = Object.assign({}, ...inherited.reverse(), object.state);
      for (const [key, value] of Object.entries(values)) {
        state.set(`${name}.${key}`, Number(value));
      }
    }
    for (const [relation, pairs] of Object.entries(this.world.relations ?? {})) {
      for (const pair of pairs) {
        state.set(`${relation}(${pair})`, 1);
      }
    }
    return state;
  }

  static fact(text, cast) {
    const call = /^(\w+)\((\w+), ?(\w+)\)$/.exec(text);
    const [holder, key] = text.split(".");
    const named = (word) => cast[word] ?? word;
    return call ? `${call[1]}(${named(call[2])},${named(call[3])})` : `${named(holder)}.${key}`;
  }

  static value(text, cast, state) {
    if (!Number.isNaN(Number(text))) {
      return Number(text);
    }
    return /[.(]/.test(text) ? (state.get(Oracle.fact(text, cast)) ?? 0) : (cast[text] ?? text);
  }

  literalHolds(text, cast, state) {
    const isNegated = text.startsWith("not ");
    const atom = isNegated ? text.slice(4) : text;
    const comparison = /^(\S+) ([<>=!]=?) (\S+)$/.exec(atom);
    const typeTest = /^is\((\w+), (\w+)\)$/.exec(atom);
    if (TRUSTED.test(atom)) {
      return true;
    }
    const value = (operand) => Oracle.value(operand, cast, state);
    const holds = comparison
      ? COMPARISONS[comparison[2]](value(comparison[1]), value(comparison[3]))
      : typeTest
        ? this.is(value(typeTest[1]), typeTest[2])
        : value(atom) !== 0;
    return holds !== isNegated;
  }

  /** The first line of a condition that is false, if any. */
  falseLine(condition, cast, state) {
    return listOf(condition).find(
      (line) => !line.split(" or ").some((text) => this.literalHolds(text, cast, state)),
    );
  }

  after({ event, cast }, state) {
    const next = new Map(state);
    for (const effect of listOf(this.world.events[event].post)) {
      const [, target, sign, amount] = /^(\S+) ([+-]?)= (\S+)$/.exec(effect) ?? [];
      if (target) {
        const fact = Oracle.fact(target, cast);
        const base = sign ? (next.get(fact) ?? 0) : 0;
        next.set(fact, base + Oracle.value(amount, cast, state) * (sign === "-" ? -1 : 1));
      } else {
        next.set(Oracle.fact(effect.replace(/^not /, ""), cast), effect.startsWith("not ") ? 0 : 1);
      }
    }
    return next;
  }

  /** What is wrong with playing the steps in this order, if anything. */
  fault(steps, goal, start = this.start()) {
    let state = start;
    for (const step of steps) {
      const { roles, pre } = this.world.events[step.event];
      const misfit = Object.entries(roles).find(
        ([role, words]) =>
          !/\d/.test(words) &&
          !(step.cast?.[role] && this.is(step.cast[role], words.split(" ").at(-1))),
      );
      const lack = misfit?.[0] ?? (!step.isUnderWay && this.falseLine(pre, step.cast, state));
      if (lack) {
        return `${step.event} ${JSON.stringify(step.cast)} lacks ${lack}`;
      }
      state = this.after(step, state);
    }
    const unmet = this.falseLine(goal, {}, state);
    return unmet && `the goal lacks ${unmet}`;
  }

  casts(event, given = {}) {
    let casts = [given];
    for (const [role, words] of Object.entries(this.world.events[event].roles)) {
      const fit = [...this.objects.keys()].filter((name) => this.is(name, words.split(" ").at(-1)));
      casts = casts.flatMap((cast) =>
        cast[role]
          ? [cast]
          : fit
              .filter((name) => !Object.values(cast).includes(name))
              .map((name) => ({ ...cast, [role]: name })),
      );
    }
    return casts;
  }

  /** Everything that the planner may add. */
  groundActions() {
    return Object.entries(this.world.events)
      .filter(([, { post, planned }]) => post && planned !== false)
      .flatMap(([event, { cost = 1 }]) => this.casts(event).map((cast) => ({ event, cast, cost })));
  }

  /** The least cost of what must be added to authored steps, one for each beat; or Infinity. */
  cheapest(authored, goal, start = this.start()) {
    const actions = this.groundActions();
    const pinned = authored.map(({ event, cast }) =>
      this.casts(event, cast).map((full) => ({ event, cast: full, cost: 0, isAuthored: true })),
    );
    const byCost = [[{ state: start, done: 0 }]];
    const seen = new Set();
    for (let cost = 0; cost < byCost.length; cost++) {
      for (const { state, done } of byCost[cost] ?? []) {
        const key = `${done} ${[...state].filter(([, value]) => value !== 0).sort()}`;
        if (seen.has(key)) {
          continue;
        }
        seen.add(key);
        if (done === authored.length && !this.falseLine(goal, {}, state)) {
          return cost;
        }
        for (const action of [...(pinned[done] ?? []), ...actions]) {
          if (!this.falseLine(this.world.events[action.event].pre, action.cast, state)) {
            byCost[cost + action.cost] ??= [];
            byCost[cost + action.cost].push({
              state: this.after(action, state),
              done: done + (action.isAuthored ? 1 : 0),
            });
          }
        }
      }
    }
    return Infinity;
  }
}

/** One of the orders in which an arc's steps may play, by `draw(count)`. */
export function anyOrder(steps, draw) {
  const left = new Map(Object.entries(steps));
  const order = [];
  while (left.size > 0) {
    const ready = [...left].filter(
      ([, step]) =>
        !listOf(step.after).some((name) => left.has(name)) &&
        ![...left.values()].some((other) => other.beat < step.beat),
    );
    const [name, step] = ready[draw(ready.length)];
    left.delete(name);
    order.push(step);
  }
  return order;
}
