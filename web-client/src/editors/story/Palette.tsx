import { type ReactNode, useMemo } from "react";
import type { SceneObject } from "walkon-client";
import { type IconName, type ListItem, SearchList, Sidebar } from "../../controls";
import { rolesOf } from "../../editing/catalogue";
import { namesOf } from "../../editing/format";
import { useSection } from "../../studio/hooks";
import type { Casting } from "./casting";
import { dragging } from "./dragging";
import { useWriter } from "./writer";

const GROUPS = ["Characters", "Crowds", "Things", "Extras"];

export const ICONS: Readonly<Record<SceneObject["kind"], IconName>> = {
  actor: "person",
  crowd: "people",
  thing: "box",
};

export function eventItems({ catalogue }: Casting): ListItem[] {
  const isOwn = (name: string): boolean =>
    catalogue.events.get(name) !== catalogue.library.events?.[name];
  return [
    ...[...catalogue.events.keys()].map((value) => ({
      value,
      group: isOwn(value) ? "This world" : "Library",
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

/** What can be dragged into the diagram. Choosing one does the same for the selection. */
export function Palette({ casting }: { casting: Casting }): ReactNode {
  const writer = useWriter();
  const describe = (name: string): string => {
    const event = casting.catalogue.event(name);
    const roles = rolesOf(event).map((role) => `${role.name}: ${role.type}`);
    return [event?.about ?? [], `Roles: ${roles.join(", ")}`].flat().join("\n");
  };
  const chooseObject = (object: string): void => {
    const step = writer.selectedSteps().at(-1);
    if (step === undefined) {
      writer.bringIn(object);
    } else {
      void writer.cast(step, object);
    }
  };
  return (
    <Sidebar label="Events and objects">
      <h3>Events</h3>
      <SearchList
        label="Events"
        items={eventItems(casting)}
        empty="Make one in the Events tab."
        onChoose={(event) => writer.add(event)}
        propsFor={({ value }) => ({ title: describe(value), ...dragging(writer, "event", value) })}
      />
      <h3>Objects</h3>
      <SearchList
        label="Objects"
        items={useObjectItems(casting)}
        empty="Place some in the Stage tab."
        onChoose={chooseObject}
        propsFor={({ value }) => dragging(writer, "object", value)}
      />
    </Sidebar>
  );
}
