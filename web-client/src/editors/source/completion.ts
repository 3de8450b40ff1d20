import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  snippet,
} from "@codemirror/autocomplete";
import { Catalogue, paramsOf, rolesOf } from "../../editing/catalogue";
import { namesOf, type WorldFile } from "../../editing/format";
import { type Path, valueAt } from "../../editing/json";
import { placeAt } from "./outline";
import { choicesOf, expand, type Schema, schemasAt, typesOf } from "./schema";

const BLANKS: Readonly<Record<string, string>> = {
  object: "{#{}}",
  array: "[#{}]",
  string: '"#{}"',
};

/** Keys and values from the schema, and names from the world. */
export function complete(context: CompletionContext, world: WorldFile): CompletionResult | null {
  const text = context.state.doc.toString();
  const { path, isKey, token } = placeAt(text, context.pos);
  if (token ? token.text.startsWith("/") : !context.explicit) {
    return null;
  }
  const isQuoted = token?.text.startsWith('"');
  const isClosed = isQuoted && /.".*$/.test(token?.text ?? "") && token?.text.endsWith('"');
  if (isClosed && context.pos === token?.to) {
    return null;
  }
  const start = token?.from ?? context.pos;
  const end = token && (isClosed || !isQuoted) ? token.to : context.pos;
  const hasColon = /^\s*:/.test(text.slice(end, end + 8));
  const offer = (label: string, written: string, rest = "", info?: string): Completion => ({
    label,
    info,
    // It replaces the quotes too, which lie outside of what is matched.
    apply: (view, completion) =>
      snippet(written.replace(/[{}]/g, "\\$&") + rest)(view, completion, start, end),
  });

  const forms = schemasAt(path);
  const names = namesFor(path, isKey, world);
  const keyOffer = (key: string, form?: Schema): Completion => {
    const own = expand(form);
    const blank = BLANKS[String(own.map(typesOf).find((types) => types.length > 0))] ?? "#{}";
    const info = own.find(({ description }) => description)?.description;
    return offer(key, JSON.stringify(key), hasColon ? "" : `: ${blank}`, info);
  };
  const values = forms.flatMap(choicesOf);
  const options = isKey
    ? [
        ...[...new Map(forms.flatMap((form) => Object.entries(form.properties ?? {})))].map(
          ([key, form]) => keyOffer(key, form),
        ),
        ...names.map((name) => keyOffer(name)),
      ]
    : [...new Set([...values, ...names])].map((value) =>
        offer(String(value), JSON.stringify(value)),
      );
  return { from: isQuoted ? start + 1 : start, options };
}

function namesFor(path: Path, isKey: boolean, world: WorldFile): readonly string[] {
  const catalogue = new Catalogue(world);
  const [key, holder] = path.filter((step) => typeof step === "string").reverse();
  const beside = (sibling: string): string =>
    String(valueAt(world, [...path.slice(0, -1), sibling]));
  if (isKey) {
    const event = catalogue.event(beside("event"));
    const tables: Record<string, readonly string[]> = {
      cast: rolesOf(event).map(({ name }) => name),
      with: paramsOf(event).map(({ name }) => name),
      state: [...catalogue.stateOf(beside("type")).keys()],
      mix: catalogue.categories,
    };
    return (valueAt(tables, [key]) as string[] | undefined) ?? [];
  }
  const isOfStep = path[0] === "arcs" && ["after", "ends_with"].includes(key);
  const lists: [boolean, Iterable<string>][] = [
    [
      holder === "cast" || path[0] === "relations",
      [...namesOf(world.objects), ...namesOf(world.crowds)],
    ],
    [
      holder === "roles" ||
        (["type", "is", "for", "other"].includes(key) && !path.includes("params")),
      catalogue.types.keys(),
    ],
    [["event", "routine", "on"].includes(key), catalogue.events.keys()],
    [["in", "zone"].includes(key), namesOf(world.zones)],
    [key === "tree", catalogue.trees.keys()],
    [isOfStep, isOfStep ? namesOf(world.arcs?.[path[1]]?.steps) : []],
  ];
  return [...(lists.find(([applies]) => applies)?.[1] ?? [])];
}
