// What a node of a tree can name, and whom it can ask to act.
import { type Catalogue, paramsOf, type Role, rolesOf } from "../../editing/catalogue";
import { type AffordanceEntry, entriesOf, type TreeEntry } from "../../editing/format";
import { type Path, valueAt } from "../../editing/json";
import { roleOf, type Scope, type Vocabulary } from "../phrases/scope";
import { couldBe } from "../sheets/choices";
import type { Entry } from "../sheets/entry";

export interface Setting extends Vocabulary {
  entry: Entry<TreeEntry>;
}

export interface Offering {
  /** The type that declares it. */
  type: string;
  affordance: AffordanceEntry;
}

export function isAffordance(path: Path): boolean {
  return path[2] === "affordances";
}

export function scopeOf({ path, value }: Entry<AffordanceEntry>): Scope {
  const type = String(path[1]);
  const given = [roleOf("user", value.reflexive ? type : "actor"), roleOf("owner", type)];
  return {
    roles: [...(isAffordance(path) ? given : []), ...rolesOf(value)],
    params: paramsOf(value),
  };
}

/** With the member of each `each` that the path leads into. The innermost comes first. */
export function settingAt(setting: Setting, path: Path): Setting {
  let { roles } = setting;
  for (let depth = 1; depth < path.length; depth++) {
    const node = valueAt(setting.entry.value, path.slice(0, depth));
    const [each, as = each, type] = ["each", "as", "type"].map(
      (key) => valueAt(node, [key]) as string | undefined,
    );
    if (as !== undefined) {
      const many = roles.find(({ name }) => name === each);
      const member = roleOf(as, type ?? (many?.group ? many.type : "actor"));
      roles = [
        { ...member, passive: many?.passive ?? false },
        ...roles.filter(({ name }) => name !== as),
      ];
    }
  }
  return { ...setting, roles };
}

export function isMany({ catalogue }: Vocabulary, role: Role): boolean {
  return role.group !== undefined || catalogue.isA(role.type, "crowd");
}

export function canAct(words: Vocabulary, role: Role): boolean {
  return !role.passive && (couldBe(words, role.type, "actor") || isMany(words, role));
}

/** By name, each affordance and the types that declare it. */
export function offeringsOf(catalogue: Catalogue): Map<string, Offering[]> {
  const found = new Map<string, Offering[]>();
  for (const [type, { affordances }] of catalogue.types) {
    for (const [name, affordance] of entriesOf(affordances)) {
      found.set(name, [...(found.get(name) ?? []), { type, affordance }]);
    }
  }
  return found;
}
