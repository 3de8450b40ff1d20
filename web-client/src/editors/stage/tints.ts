// The colours of the plan and of its forms.
import type { CSSProperties } from "react";
import type { Look } from "walkon-client";
import { type CrowdEntry, entriesOf, namesOf } from "../../editing/format";
import { chooseTints, type FigureLook } from "../../figures";
import { entryOf, lookColor, lookWord } from "../../set/looks";
import { SURFACES } from "../../set/surfaces";

const CATEGORY_TINTS = ["blue", "accent", "teal", "violet", "good", "bad", "warn", "muted"];

export function tinted(color: string | undefined): CSSProperties {
  return { "--tint": color } as CSSProperties;
}

/** Of top, bottom, skin and hair. */
export function tintsOf(name: string, look: Look): string[] {
  const tints = chooseTints({ name, look: look as FigureLook });
  return tints.map((tint) => `#${tint.toString(16).padStart(6, "0")}`);
}

export function surfaceColor(look: Look | null): string {
  const { color } = entryOf(SURFACES, lookWord(look, "model")) ?? SURFACES.paving;
  return lookColor(look, "color", color);
}

/** A category has one colour in all of a crowd's mixes. */
export function tintOf({ mix, shifts }: CrowdEntry, category: string): string {
  const mixes = [mix, ...entriesOf(shifts).map(([, shift]) => shift.mix)];
  const index = [...new Set(mixes.flatMap(namesOf))].indexOf(category);
  return `var(--${CATEGORY_TINTS[index % CATEGORY_TINTS.length]})`;
}
