import { keep, recall } from "../common/shelf";

export const APPEARANCES = ["System", "Light", "Dark"] as const;

type Appearance = (typeof APPEARANCES)[number];

export function recallAppearance(): Appearance {
  return recall<Appearance>("localStorage", "appearance", "System");
}

export function setAppearance(appearance: Appearance): void {
  const isOwn = appearance !== "System";
  keep("localStorage", "appearance", isOwn ? appearance : null);
  document.documentElement.style.colorScheme = isOwn ? appearance.toLowerCase() : "";
}
