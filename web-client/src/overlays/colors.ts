import { entryOf } from "../set/looks";

export const ACCENT = "#ffc25e";
export const HAND = "#ff3d9a";
export const SIGHT = "#2f9be8";
export const OWN_PLAYER = "#12b5a0";
export const OTHER_PLAYER = "#8f5bea";

/** Cool for the background, hot for what outranks it. */
const LEVEL_COLORS: Record<string, string> = {
  routine: "#8d97a3",
  individual: "#2fb5c9",
  crowd: "#3a78e0",
  social: "#3fae5a",
  chorus: "#a45be0",
  story: "#ff9d14",
  command: "#f0489c",
  reflex: "#e3342b",
};

const ZONE_COLORS = ["#2f7de1", "#e0622b", "#2a9d62", "#a450d6", "#d6457f", "#0f9aa8", "#a88a00"];

export function levelColor(level: string): string {
  return entryOf(LEVEL_COLORS, level) ?? LEVEL_COLORS.routine;
}

export function zoneColor(index: number): string {
  return ZONE_COLORS[index % ZONE_COLORS.length];
}
