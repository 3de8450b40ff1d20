// The events and objects that the palette and the forms list.

import { useMemo } from "react";
import type { SceneObject } from "walkon-client";
import type { IconName, ListItem } from "../../controls";
import { namesOf } from "../../editing/format";
import { useSection } from "../../studio/hooks";
import type { Casting } from "./casting";

const GROUPS = ["Characters", "Crowds", "Things", "Extras"];

export const ICONS: Readonly<Record<SceneObject["kind"], IconName>> = {
  actor: "person",
  crowd: "people",
  thing: "box",
};

export function eventItems({ catalogue }: Casting): ListItem[] {
  return [
    ...[...catalogue.events.keys()].map((value) => ({
      value,
      group: catalogue.isOwnEvent(value) ? "This world" : "Library",
    })),
    ...[...catalogue.affordanceEvents.keys()].map((value) => ({ value, group: "Affordances" })),
  ];
}

/** Every object of the running world, with those that the file names first. */
export function useObjectItems({ world }: Casting): ListItem[] {
  const named = useSection("objects");
  return useMemo(() => {
    const items = world.scene.objects.map(({ name, title, type, kind }) => {
      const isExtra = kind === "actor" && !Object.hasOwn(named ?? {}, name);
      const group = GROUPS[isExtra ? 3 : { actor: 0, crowd: 1, thing: 2 }[kind]];
      // Extras share their titles, and many names say the type already.
      const hint = isExtra && title ? name : name.includes(type) || type === kind ? "" : type;
      return { value: name, label: title || name, hint, icon: ICONS[kind], group };
    });
    const places = new Map(namesOf(named).map((name, place) => [name, place]));
    const placeOf = ({ value }: ListItem): number => places.get(value) ?? places.size;
    items.sort((a, b) => placeOf(a) - placeOf(b));
    return GROUPS.flatMap((group) => items.filter((item) => item.group === group));
  }, [world, named]);
}
