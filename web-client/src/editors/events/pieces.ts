// The palette of a behaviour tree. Each piece is sound where it is put.

import { inWords } from "../../common/words";
import { paramsOf, type Role, rolesOf } from "../../editing/catalogue";
import { freshName, type TreeEntry } from "../../editing/format";
import { quoted } from "../../editing/names";
import type { Piece } from "../blocks/blocks";
import { sampleOf, samplesFor, writePoint } from "../sheets/choices";
import { spoken, writeArgument, writeLeaf } from "./leaf";
import { COMPOSITES, FORMS, KEYWORDS, type Keyword } from "./nodes";
import { canAct, isAffordance, isMany, type Offering, offeringsOf, type Setting } from "./setting";
import { type Argument, VERBS, type Verb } from "./verbs";

const GROUPS = ["Act", "Move", "Arrange", "State", "Affordances", "Subtrees"];

/** Finds roles for one new node, each at most once, and makes up those that are lacking. */
class Casting {
  readonly added: Record<string, string> = {};
  private readonly used = new Set<string>();

  /** `doer` is preferred as the one who acts. */
  constructor(
    readonly setting: Setting,
    private readonly doer?: string,
  ) {}

  find(fits: (role: Role) => boolean): string | undefined {
    const free = this.setting.roles.filter((role) => !this.used.has(role.name) && fits(role));
    const name = (free.find((role) => role.name === this.doer) ?? free[0])?.name;
    this.used.add(name ?? "");
    return name;
  }

  need(type: string, stem: string, fits = (_: Role) => true): string {
    const { catalogue } = this.setting;
    const isOne = (role: Role) => catalogue.isA(role.type, type) && !role.group && fits(role);
    return this.find(isOne) ?? this.add(type, stem);
  }

  /** In an affordance the user goes without saying. */
  subject(type = "actor"): string | undefined {
    const { setting } = this;
    const fits = (role: Role) =>
      canAct(setting, role) && (type === "actor" || setting.catalogue.isA(role.type, type));
    const name = this.find(fits) ?? this.add(type, type === "actor" ? "who" : type);
    return name === "user" && isAffordance(setting.entry.path) ? undefined : quoted(name);
  }

  add(type: string, stem: string): string {
    const { roles, params } = this.setting;
    const taken = [...[...roles, ...params].map(({ name }) => name), ...Object.keys(this.added)];
    const name = freshName(stem, (each) => taken.includes(each));
    this.added[name] = type;
    return name;
  }
}

export function piecesIn(setting: Setting, doer?: string): Piece[] {
  const { catalogue, entry } = setting;
  const piece = (
    about: Pick<Piece, "value" | "label" | "hint" | "group" | "tone" | "wraps">,
    build: (casting: Casting) => Piece["make"],
  ): Piece => {
    const casting = new Casting(setting, doer);
    const make = build(casting);
    // Only an event's callers can leave a new role open.
    const lacking = entry.path[0] === "events" ? undefined : Object.values(casting.added)[0];
    const whyNot = lacking && `${about.label} needs a role for one more ${lacking}.`;
    return { ...about, make, roles: casting.added, whyNot };
  };
  const always = (node: unknown) => () => node;
  const pieces = [
    ...[...VERBS].map(([name, verb]) =>
      piece({ ...verb, value: name, label: verb.title }, (casting) =>
        always(verbLeaf(casting, name, verb)),
      ),
    ),
    ...KEYWORDS.filter((keyword) => keyword !== "tree").map((keyword) => {
      const { title: label, hint, tone } = FORMS[keyword];
      const about = { value: `{${keyword}}`, label, hint, tone, group: "Arrange", wraps: true };
      return piece(about, (casting) => holder(casting, keyword));
    }),
    ...[...offeringsOf(catalogue)].map(([name, offerings]) => {
      const isCast = ({ type }: Offering) =>
        setting.roles.some((role) => catalogue.isA(role.type, type));
      const offering = offerings.find(isCast) ?? offerings[0];
      const hint = offering.affordance.about ?? `Something to do with any ${offering.type}.`;
      const label = `${inWords(name)} (${offering.type})`;
      return piece(
        { value: `.${name}`, label, hint, group: "Affordances", tone: "call" },
        (casting) => always(affordanceLeaf(casting, name, offering)),
      );
    }),
    ...[...catalogue.trees].map(([name, tree]) => {
      const hint = tree.about ?? FORMS.tree.hint;
      return piece(
        { value: `>${name}`, label: name, hint, group: "Subtrees", tone: "call" },
        (casting) => always(call(casting, name, tree)),
      );
    }),
  ];
  const own = `${entry.path[0] === "trees" ? ">" : isAffordance(entry.path) ? "." : "/"}${entry.name}`;
  return GROUPS.flatMap((group) =>
    pieces.filter((each) => each.group === group && each.value !== own),
  );
}

function verbLeaf(casting: Casting, name: string, verb: Verb): string {
  const who = verb.needsNobody ? undefined : casting.subject();
  const wanted = verb.arguments.filter(({ none, kind }) => !none || kind === "place");
  return writeLeaf({ who, verb: name, arguments: wanted.map((each) => sample(casting, each)) });
}

function sample(casting: Casting, { kind }: Argument): string {
  const { setting } = casting;
  switch (kind) {
    case "place": {
      const point = setting.params.find((param) => param.kind === "point")?.name;
      const name = point ?? casting.find((role) => !isMany(setting, role));
      return name === undefined ? writePoint(setting.middle) : quoted(name);
    }
    case "actor":
      return quoted(casting.need("actor", "other"));
    case "thing":
      return quoted(
        casting.need("any", "thing", (role) => !canAct(setting, role) || role.type === "any"),
      );
    case "condition":
      return flagIn(setting) ?? "time >= 12:00";
    case "effect":
      return flagIn(setting) ?? sampleRelation(casting);
    default:
      return { clip: "wave", prop: "coin", text: spoken("Hello!") }[kind as string] ?? "2s";
  }
}

/** Setting a relation declares it, so this is sound in a world that has no flags. */
function sampleRelation(casting: Casting): string {
  const name = quoted(casting.need("any", "who"));
  return `knows(${name}, ${name})`;
}

function flagIn(setting: Setting): string | undefined {
  const flags = setting.roles
    .filter((role) => !role.passive && !isMany(setting, role))
    .flatMap(({ name, type }) =>
      [...setting.catalogue.stateOf(type)]
        .filter(([, { value }]) => typeof value === "boolean")
        .map(([key]) => `${quoted(name)}.${quoted(key)}`),
    );
  return flags[0];
}

function holder(casting: Casting, keyword: Keyword): Piece["make"] {
  const { setting } = casting;
  const condition = flagIn(setting) ?? "time >= 12:00";
  const members = () => ({
    each: casting.find((role) => isMany(setting, role)) ?? casting.add("crowd", "crowd"),
    as: freshName("one", (name) => setting.roles.some((role) => role.name === name)),
  });
  const own = { repeat: 2, for: "5s", timeout: "20s", while: condition }[keyword as string];
  const head = keyword === "each" ? members() : { [keyword]: own };
  return (children = []) => {
    // A lone list is the branch's own.
    const body = children.length === 1 ? children[0] : children;
    if (keyword === "sequence") {
      return children;
    }
    if (COMPOSITES.includes(keyword)) {
      return { [keyword]: children };
    }
    const special = {
      timeline: { timeline: { "0s": body, "1s": [] } },
      // biome-ignore lint/suspicious/noThenProperty: the file's own key
      if: { if: condition, then: body },
      try: { try: body },
    }[keyword as string];
    return special ?? { ...head, do: body };
  };
}

function affordanceLeaf(casting: Casting, name: string, { type, affordance }: Offering): string {
  const { setting } = casting;
  const who = casting.subject(affordance.reflexive ? type : undefined);
  const stem = type === "any" || type === "actor" ? "other" : type;
  const owner = affordance.reflexive ? undefined : quoted(casting.need(type, stem));
  const [roles, params] = [rolesOf(affordance), paramsOf(affordance)];
  const given = [
    ...roles.map((role) => [role.name, quoted(casting.need(role.type, role.name))]),
    ...params
      .filter((param) => param.default === undefined)
      .map((param) => [param.name, writeArgument(setting, param, sampleOf(setting, param))]),
  ];
  const isLone = roles.length + params.length === 1;
  const rest = given.map(([param, value]) => (isLone ? value : `${quoted(param)}=${value}`));
  return writeLeaf({ who, verb: quoted(name), arguments: [owner, ...rest] });
}

function call(casting: Casting, name: string, tree: TreeEntry): unknown {
  const { setting } = casting;
  const cast = rolesOf(tree).map((role) => [
    role.name,
    casting.need(role.type, role.name, (own) => role.passive || !own.passive),
  ]);
  const given = [
    ...cast.filter(([role, own]) => role !== own),
    ...samplesFor(setting, paramsOf(tree)),
  ];
  return given.length > 0 ? { tree: name, with: Object.fromEntries(given) } : { tree: name };
}
