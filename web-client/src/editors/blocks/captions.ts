// The parts of a node, as its block reads.
import { type Condition, entriesOf, listOf, type Named } from "../../editing/format";
import { writeValue } from "../sheets/choices";

export function writeCondition(condition: unknown): string {
  const lines = listOf(condition as Condition);
  const bracketed = (line: string) => (lines.length > 1 && / or /.test(line) ? `(${line})` : line);
  return lines.map(bracketed).join(" and ");
}

export function writeArguments(named: unknown): string {
  const pairs = entriesOf(named as Named<unknown>);
  return pairs.map(([name, value]) => `${name}: ${writeValue(value)}`).join(" · ");
}
