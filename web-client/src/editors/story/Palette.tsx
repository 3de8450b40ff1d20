import type { ReactNode } from "react";
import { SearchList, Sidebar } from "../../controls";
import { rolesOf } from "../../editing/catalogue";
import type { Casting } from "./casting";
import { dragging } from "./dragging";
import { eventItems, useObjectItems } from "./items";
import { useWriter } from "./writer";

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
