import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { listProblems, PDDL_FOLDER } from "../bench/pddl_problems.mjs";
import { validate } from "../bench/validate.mjs";
import { scratchFile, WALKON, walkon } from "./support.mjs";

const PLANNERS = ["forward", "pop", "apop", "dpop"];

const DOMAIN = `; A courier, who may walk or ride.
(define (domain post)
  (:requirements :strips :typing :negative-preconditions :equality :action-costs)
  (:types parcel letter - item item town)
  (:constants depot - town)
  (:predicates (here ?t - town) (road ?a ?b - town) (lies ?i - item ?t - town)
               (held ?i - item) (tired))
  (:functions (total-cost) - number (fare ?a ?b - town) - number)
  (:action walk
    :parameters (?a ?b - town)
    :precondition (and (here ?a) (road ?a ?b) (not (= ?a ?b)) (not (tired)))
    :effect (and (not (here ?a)) (here ?b) (tired) (increase (total-cost) 1)))
  (:action ride
    :parameters (?a ?b - town)
    :precondition (here ?a)
    :effect (and (not (here ?a)) (here ?b) (increase (total-cost) (fare ?a ?b))))
  (:action rest :effect (and (not (tired)) (increase (total-cost) 2)))
  (:action take
    :parameters (?i - (either parcel letter) ?t - town)
    :precondition (and (here ?t) (lies ?i ?t))
    :effect (and (not (lies ?i ?t)) (held ?i)))
  (:action leave
    :parameters (?i - item)
    :precondition (and (here depot) (held ?i))
    :effect (and (not (held ?i)) (lies ?i depot))))
`;

const PROBLEM = `(define (problem round) (:domain post)
  (:objects ash elm - town box - parcel note - letter)
  (:init (here ash) (lies box ash) (road ash elm) (road elm depot)
         (= (total-cost) 0) (= (fare ash depot) 9) (= (fare elm depot) 4))
  (:goal (and (lies box depot) (not (tired))))
  (:metric minimize (total-cost)))
`;

const CHEAPEST = "(take box ash) (walk ash elm) (rest) (walk elm depot) (rest) (leave box)";

function plan(domain, problem, ...options) {
  const files = [scratchFile("domain.pddl", domain), scratchFile("problem.pddl", problem)];
  return walkon("plan", "--pddl", ...files, ...options);
}

/** The validator's `{length, cost}` for the plan that is found. */
function solve(domain, problem, ...options) {
  const { status, stdout, stderr } = plan(domain, problem, ...options);
  assert.equal(status, 0, stdout + stderr);
  assert.match(stdout, /^((\([^()\n]+\)|;.*)\n)+$/);
  return validate(domain, problem, stdout);
}

function edit(text, from, to) {
  assert.ok(text.includes(from), from);
  return text.replace(from, to);
}

const withGoal = (goal) => edit(PROBLEM, "(and (lies box depot) (not (tired)))", goal);

test("the validator accepts a sound plan and names the flaw in others", () => {
  assert.deepEqual(validate(DOMAIN, PROBLEM, CHEAPEST), { length: 6, cost: 6 });
  const flawed = [
    [edit(CHEAPEST, "(rest)", ""), /\(walk elm depot\) needs \(not \(tired\)\)/],
    [edit(CHEAPEST, "(leave box)", ""), /the goal needs \(lies box depot\)/],
    [`(take box ash) ${CHEAPEST}`, /needs \(lies box ash\)/],
    ["(ride ash box)", /unfit/],
    ["(ride ash)", /unfit/],
    ["(ride ash nowhere)", /unfit/],
    ["(ride ash elm)", /no cost/],
    ["(fly ash elm)", /no action/],
  ];
  for (const [steps, why] of flawed) {
    assert.throws(() => validate(DOMAIN, PROBLEM, steps), why);
  }
});

test("the plan is the cheapest, and not the shortest", () => {
  assert.deepEqual(solve(DOMAIN, PROBLEM), { length: 6, cost: 6 });
  const cheapRide = edit(PROBLEM, "depot) 9", "depot) 5.25");
  assert.deepEqual(solve(DOMAIN, cheapRide), { length: 3, cost: 5.25 });
  assert.match(
    plan(DOMAIN, cheapRide).stdout,
    /^; 3 steps, cost 5.25, the cheapest\n; order .* 2:1 3:2$/m,
  );
});

for (const planner of PLANNERS) {
  test(`${planner} gives each of the three answers`, () => {
    const choice = ["--planner", planner];
    assert.ok(solve(DOMAIN, PROBLEM, ...choice).length >= 3);
    assert.equal(solve(DOMAIN, withGoal("(here ash)"), ...choice).length, 0);

    const lost = plan(DOMAIN, withGoal("(and (here ash) (here depot))"), ...choice);
    assert.equal(lost.status, 3);
    assert.match(lost.stdout, /^; impossible: .* at once: \(here ash\) \(here depot\)$/m);

    const starved = plan(DOMAIN, PROBLEM, ...choice, "--budget", "1");
    assert.equal(starved.status, 4);
    assert.match(starved.stdout, /^; out of budget/);
  });
}

test("an impossible goal is traced to what nothing brings about", () => {
  const domain = `(define (domain shop) (:predicates (sold ?x) (has ?who ?x) (armed ?who) (gun ?x))
    (:action give :parameters (?a ?b ?x) :precondition (has ?a ?x) :effect (has ?b ?x))
    (:action buy :parameters (?a ?x) :precondition (not (sold ?x)) :effect (and (has ?a ?x) (sold ?x)))
    (:action draw :parameters (?a ?x) :precondition (and (gun ?x) (has ?a ?x)) :effect (armed ?a)))`;
  const problem = `(define (problem late) (:domain shop) (:objects ann bob colt)
    (:init (gun colt) (sold colt)) (:goal (armed ann)))`;
  const { status, stdout } = plan(domain, problem);
  assert.equal(status, 3);
  assert.deepEqual(stdout.split("\n").slice(0, 4), [
    "; impossible: nothing can bring about (not (sold colt))",
    ";   the goal needs (armed ann)",
    ";   (draw ann colt) would give that, but needs (has ann colt)",
    ";   (buy ann colt) would give that, but needs (not (sold colt))",
  ]);
});

test("a cast that is too small is widened", () => {
  const guests = Array.from({ length: 500 }, (_, i) => `g${i}`);
  const seats = ["s1", "s2", "s3", "s4", "s5", "s6", "s7"];
  const domain = `(define (domain feast) (:types guest seat) (:predicates (sits ?g) (taken ?s))
    (:action sit :parameters (?g - guest ?s - seat) :precondition (not (sits ?g))
      :effect (and (sits ?g) (taken ?s))))`;
  const problem = `(define (problem full) (:domain feast)
    (:objects ${guests.join(" ")} - guest ${seats.join(" ")} - seat)
    (:goal (and ${seats.map((seat) => `(taken ${seat})`).join(" ")})))`;
  assert.equal(solve(domain, problem).length, seats.length);
  assert.deepEqual(plan(domain, problem).stdout.match(/\bg\d+/g), guests.slice(0, seats.length));
});

test("a goal that clashes with itself is impossible, however many states there are", () => {
  const people = Array.from({ length: 300 }, (_, i) => `p${i}`);
  const rooms = ["hall", "yard", "attic"];
  const domain = `(define (domain house) (:types person room) (:predicates (in ?p ?r) (knows ?p))
    (:action go :parameters (?p - person ?a ?b - room) :precondition (in ?p ?a)
      :effect (and (not (in ?p ?a)) (in ?p ?b)))
    (:action tell :parameters (?p ?q - person ?r - room)
      :precondition (and (knows ?p) (in ?p ?r) (in ?q ?r)) :effect (knows ?q)))`;
  const problem = `(define (problem torn) (:domain house)
    (:objects ${people.join(" ")} - person ${rooms.join(" ")} - room)
    (:init (knows p0) ${people.map((person, i) => `(in ${person} ${rooms[i % 3]})`).join(" ")})
    (:goal (and (knows p1) (in p1 hall) (in p1 yard))))`;
  for (const planner of PLANNERS) {
    assert.equal(plan(domain, problem, "--planner", planner, "--budget", "100000").status, 3);
  }
});

test("old and terse PDDL is read, and an add wins over a delete", () => {
  const domain = `(DEFINE (DOMAIN Air) (:PREDICATES (Aircraft?a) (Ready ?a) (Flown ?a))
    (:ACTION Fly :PARAMETERS (?a) :PRECONDITION (AND (Aircraft?a) (Ready?A))
      :EFFECT (AND (Ready ?a) (NOT (Ready ?a)) (Flown ?a))))`;
  const problem = `(define (problem one) (:domain AIR) (:objects Jet)
    (:INIT (aircraft JET) (ready jet)) (:goal (and (flown jet) (ready jet))))`;
  assert.match(plan(domain, problem).stdout, /^\(fly jet\)\n; 1 step,/);
});

test("files are read however they were saved", () => {
  const expected = plan(DOMAIN, PROBLEM).stdout;
  const savings = [
    (text) => `\ufeff${text}`,
    (text) => text.replaceAll("\n", "\r\n"),
    (text) => text.replaceAll("\n", "\r"),
    (text) => text.replaceAll(" ", "\u00a0"),
    (text) => text.replaceAll(" - ", " -"),
    (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
    (text) => Buffer.from(`; caf\xe9\n${text}`, "latin1"),
  ];
  for (const save of savings) {
    assert.equal(plan(save(DOMAIN), save(PROBLEM)).stdout, expected, String(save));
  }
});

function assertRefused(domain, problem, message) {
  const { status, stdout, stderr } = plan(domain, problem);
  assert.equal(status, 1, `${message}: ${stdout}`);
  assert.equal(stdout, "");
  assert.match(stderr, message);
  assert.match(stderr, /^(.*\.pddl:\d+:\d+: .*\n)+$/);
}

/** Each row is what to replace, in whichever file has it, with what, and the message. */
function assertAllRefused(rows) {
  for (const [from, to, message] of rows) {
    const isInDomain = DOMAIN.includes(from);
    assertRefused(
      isInDomain ? edit(DOMAIN, from, to) : DOMAIN,
      isInDomain ? PROBLEM : edit(PROBLEM, from, to),
      message,
    );
  }
}

test("what is not supported is refused by name", () => {
  const pre = ":precondition (here ?a)";
  assertAllRefused([
    [pre, ":precondition (or (here ?a) (tired))", /'or' is not supported.*:disjunctive-pre/],
    [pre, ":precondition (not (and (here ?a) (tired)))", /:disjunctive-preconditions/],
    [pre, ":precondition (exists (?t) (here ?t))", /'exists' is not supported/],
    [pre, ":precondition (> (fare ?a ?b) 1)", /'>' is not supported.*numeric/],
    [pre, ":precondition (= (fare ?a ?b) 1)", /:fluents/],
    ["(held ?i)))", "(when (tired) (held ?i))))", /'when' is not supported.*:conditional-eff/],
    ["(held ?i)))", "(forall (?j) (held ?j))))", /'forall' is not supported/],
    ["(total-cost) 1)", "(fare ?a ?b) 1)", /'increase' is not supported/],
    ["(total-cost) 1)", "(total-cost) (* 2 (fare ?a ?b)))", /'\*' is not supported/],
    ["(:action rest", "(:durative-action rest", /':durative-action' is not supported/],
    ["(:action rest", "(:derived (tired) (here depot)) (:action rest", /derived predicates/],
    [":strips", ":durative-actions", /':durative-actions' is not supported/],
    ["(here ash)", "(at 10 (here ash))", /timed initial literals/],
    ["minimize (total-cost)", "maximize (total-cost)", /':metric maximize total-cost' is not/],
  ]);
});

test("a requirement that is not used only draws a warning", () => {
  const { status, stderr } = plan(edit(DOMAIN, ":strips", ":adl"), PROBLEM);
  assert.equal(status, 0);
  assert.match(stderr, /domain.pddl:3:18: warning: ':adl' is not supported/);
});

test("a mistake gets its place, its cause and a hint", () => {
  const many = Array.from({ length: 25 }, (_, i) => `?p${i}`).join(" ");
  assertAllRefused([
    ["(road ?a ?b) (not", "(raod ?a ?b) (not", /domain.pddl:11:35: .*'raod'; did you mean 'road'/],
    ["(lies box ash)", "(lies bax ash)", /problem.pddl:3:27: unknown object 'bax'; .*'box'/],
    ["box - parcel", "box – parcel", /problem.pddl:2:\d+: '–' is a dash of print/],
    ["(lies box ash)", "(lies box as\u0301h)", /'ash'\? One of the two stores its accents/],
    ["(held ?i)))", "(held ?j)))", /unknown parameter '\?j'/],
    ["box - parcel", "box - parsel", /unknown type 'parsel'; did you mean 'parcel'/],
    [":precondition (here ?a)", ":preconditions (here ?a)", /did you mean ':precondition'/],
    [":typing", ":typng", /did you mean ':typing'/],
    ["(:goal", "(:gaol", /did you mean ':goal'/],
    ["(here ash)", "(here ash elm)", /'here' takes 1 argument, not 2/],
    ["(here ash)", "(here ash) (not (here ash))", /contradicts/],
    ["depot) 9", "depot) -9", /a cost must be a number, 0 or more/],
    ["depot) 9", "depot) 99999999999999999999999", /too large/],
    ["(:action ride", "(:action walk", /already an action 'walk'/],
    ["(?a ?b - town)", "(?a ?a - town)", /already a parameter '\?a'/],
    ["(?i - item)", `(?i ${many})`, /at most 24 parameters/],
    ["note - letter)", "note - letter", /problem.pddl:2:3: this '\(' is never closed/],
    ["note - letter)", "note - letter))", /closes nothing/],
    ["(here ash)", "(".repeat(100000), /nested more than 256 deep/],
  ]);
  assertRefused(PROBLEM, DOMAIN, /give the domain first/);
  assertRefused(DOMAIN, "", /problem.pddl:1:1: the file is empty/);
  assertRefused(DOMAIN, "(define (problem p))", /has no '\(:goal/);
});

test("no file with a word missing crashes the reader", () => {
  const words = [...DOMAIN.matchAll(/[^\s()]+/g)].filter((_, i) => i % 4 === 0);
  for (const { 0: word, index } of words) {
    const damaged = DOMAIN.slice(0, index) + DOMAIN.slice(index + word.length);
    const { status, stderr } = plan(damaged, PROBLEM);
    assert.ok([0, 1, 3].includes(status), stderr);
    assert.match(stderr, /^(.*\.pddl:\d+:\d+: .*\n)*$/);
  }
});

test("bad usage and a missing file have their exit codes", () => {
  assert.equal(walkon("plan", "--pddl", "only-one.pddl").status, 2);
  assert.equal(plan(DOMAIN, PROBLEM, "--budget", "0").status, 2);
  assert.match(plan(DOMAIN, PROBLEM, "--planner", "dpp").stderr, /did you mean 'dpop'/);
  assert.equal(walkon("plan", "--pddl", "absent.pddl", "absent.pddl").status, 1);
});

const published = listProblems();
const skip = published.length === 0 && `there are no problems in ${PDDL_FOLDER}`;

test("published problems are solved", { skip }, () => {
  for (const { name, domain, problem } of published) {
    const { status, stdout } = walkon("plan", "--pddl", domain, problem);
    assert.equal(status, name.endsWith("nogun") ? 3 : 0, name);
    if (status === 0) {
      validate(readFileSync(domain, "utf8"), readFileSync(problem, "utf8"), stdout);
    } else {
      assert.match(stdout, /^; impossible: .*\bgun\b/);
    }
  }
});

test("a long plan that cannot be written is an error", () => {
  const names = Array.from({ length: 200 }, (_, nth) => `${"parcel".repeat(8)}${nth}`);
  const domain =
    "(define (domain d) (:predicates (held ?x)) (:action take :parameters (?x) :effect (held ?x)))";
  const problem = `(define (problem p) (:domain d) (:objects ${names.join(" ")}) (:init)
    (:goal (and ${names.map((name) => `(held ${name})`).join(" ")})))`;
  const files = [scratchFile("domain.pddl", domain), scratchFile("problem.pddl", problem)];
  const full = openSync("/dev/full", "w");
  const { status, stderr } = spawnSync(WALKON, ["plan", "--pddl", ...files], {
    encoding: "utf8",
    stdio: ["ignore", full, "pipe"],
  });
  closeSync(full);
  assert.equal(status, 1);
  assert.match(stderr, /cannot write to standard output: No space/);
});
