import schema from "../../../../protocol/world.schema.json";
import { type Path, pathOf, valueAt } from "../../editing/json";

/** As much of JSON Schema as the world's uses. */
export interface Schema {
  $ref?: string;
  allOf?: Schema[];
  anyOf?: Schema[];
  type?: string | string[];
  description?: string;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  items?: Schema;
  enum?: unknown[];
  const?: unknown;
}

/** A schema, and all that it stands for. */
export function expand(node: Schema | boolean | undefined): Schema[] {
  if (typeof node !== "object") {
    return [];
  }
  const target = node.$ref && (valueAt(schema, pathOf(node.$ref.slice(1))) as Schema);
  return [
    node,
    ...[target || undefined, ...(node.allOf ?? []), ...(node.anyOf ?? [])].flatMap(expand),
  ];
}

/** Its types but for null, which is only a way to leave a key out. */
export function typesOf({ type = [] }: Schema): string[] {
  return [type].flat().filter((one) => one !== "null");
}

/** The values that it lists, likewise. */
export function choicesOf(form: Schema): unknown[] {
  const flags = typesOf(form).join() === "boolean" ? [true, false] : undefined;
  return (form.enum ?? flags ?? [form.const]).filter((one) => one !== null && one !== undefined);
}

/** Every form that the value at a path may take. */
export function schemasAt(path: Path): Schema[] {
  return path.reduce(
    (forms, step) => [...new Set(forms.flatMap((form) => expand(inside(form, step))))],
    expand(schema as unknown as Schema),
  );
}

function inside(form: Schema, step: Path[number]): Schema | boolean | undefined {
  return typeof step === "number"
    ? form.items
    : ((valueAt(form.properties, [step]) as Schema | undefined) ?? form.additionalProperties);
}
