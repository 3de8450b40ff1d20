// Looks are free-form data from world files: whatever is missing or odd falls back to a default.
import { Color, type ColorRepresentation } from "three";
import type { Look } from "walkon-client";
import { hexOf } from "../common/colors";

export const PALETTE = {
  stone: "#cfc4b0",
  trim: "#f1e9da",
  wood: "#a97c50",
  darkWood: "#7f5f44",
  iron: "#3d4446",
  brass: "#d9b44a",
  glass: "#566b78",
  soil: "#6b5843",
  canvas: "#f6efe0",
  leaves: ["#86a35f", "#779a5c", "#96ad66", "#6e9160"],
  blossoms: ["#e0627a", "#f0c24f", "#f5ede0", "#a77fc4", "#e8874a"],
  plasters: ["#e8d2ae", "#dfb48f", "#ead9c0", "#cf9f86", "#c7cbb2", "#e3c48c", "#b9c4c4"],
  roofs: ["#b4694c", "#a65f48", "#bd7b58", "#7a7f88", "#96604f"],
  paints: ["#5d7f78", "#8c4f45", "#4f6884", "#7d8558", "#a87f45"],
  awnings: ["#c2564a", "#4d8a80", "#d9a13f", "#567ba3", "#7f9a55"],
} as const;

/** What it takes to model a thing. Its look is laid over its type's already. */
export interface Thing {
  name: string;
  type: string;
  look: Look;
  heading?: number;
  /** Its id, if it is in the scene. */
  object?: number;
}

export function modelWord({ look, type }: Thing): string {
  return lookWord(look, "model") ?? type;
}

export function lookWord(look: Look | null, key: string): string | undefined {
  const value = look?.[key];
  return typeof value === "string" ? value : undefined;
}

export function lookSize(look: Look | null, key: string): number | undefined {
  const value = look?.[key];
  return typeof value === "number" && value > 0 ? value : undefined;
}

export function lookColor(look: Look | null, key: string, fallback: string): string {
  return hexOf(look?.[key]) ?? fallback;
}

/** The entry of a table that a word from a world file names, if it is one of the table's own. */
export function entryOf<Entry>(
  table: Readonly<Record<string, Entry>>,
  word: string | undefined,
): Entry | undefined {
  return word !== undefined && Object.hasOwn(table, word) ? table[word] : undefined;
}

/** The same colour, darker below 1 and lighter above. */
export function shade(color: ColorRepresentation, factor: number): Color {
  return new Color(color).multiplyScalar(factor);
}
