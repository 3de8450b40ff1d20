import { type ReactNode, useState } from "react";
import { Combobox, type MenuItem, NameDialog, useEntryActions } from "../../controls";
import { adoption } from "../../editing/adoption";
import type { Catalogue } from "../../editing/catalogue";
import { create } from "../../editing/changes";
import { namesOf } from "../../editing/format";
import { type Path, valueAt } from "../../editing/json";
import { useTools } from "../../studio/context";
import { useCatalogue, useSection } from "../../studio/hooks";
import { typeOptions } from "../sheets/choices";
import { byGroup, Shelf, type ShelfItem } from "../sheets/Shelf";
import { ConditionSheet } from "./ConditionSheet";
import { TreeSheet } from "./TreeSheet";

const BLANK = { roles: { who: "actor" }, do: [] };

export function EventsTab(): ReactNode {
  const { draft, bench } = useTools();
  const catalogue = useCatalogue();
  const conditions = namesOf(useSection("conditions"));
  const [isOffering, setOffering] = useState(false);
  const actions = useEntryActions(
    (name) => catalogue.events.has(name) || catalogue.trees.has(name),
  );
  const isOwn = (path: Path): boolean => draft.read(path) !== undefined;
  const addEvent = (): void => actions.add(["events"], "event", "Greet", BLANK);
  const additions: MenuItem[] = [
    { label: "New affordance", hint: "Done with a type", run: () => setOffering(true) },
    {
      label: "New subtree",
      hint: "Shared by events",
      run: () => actions.add(["trees"], "subtree", "Routine", BLANK),
    },
    {
      label: "New named condition",
      hint: "Such as rich(who)",
      run: () => actions.add(["conditions"], "named condition", "evening", "time >= 18:00"),
    },
  ];
  const copyFromLibrary = (path: Path): void => {
    const parent = path.slice(0, -1);
    const original = (name: string): unknown => valueAt(catalogue.library, [...parent, name]);
    const name = String(path.at(-1));
    const twin = [...parent, draft.freshName(parent, name, (each) => original(each) !== undefined)];
    void draft.edit(...adoption(draft, catalogue, twin), create(twin, original(name)));
    bench.select(twin);
  };
  const menuFor = (path: Path): MenuItem[] =>
    isOwn(path)
      ? actions.menuFor(path)
      : [{ label: "Duplicate", icon: "copy", run: () => copyFromLibrary(path) }];
  return (
    <div className="sheet">
      <Shelf
        label="Events"
        items={listEntries(catalogue, conditions, isOwn)}
        menuFor={menuFor}
        making={{ noun: "event", run: addEvent, others: additions }}
        sheetFor={(path) =>
          path[0] === "conditions" ? <ConditionSheet path={path} /> : <TreeSheet path={path} />
        }
        welcome={{
          icon: "tree",
          title: "What can happen here?",
          text: "An event is a small scene with roles, such as a greeting or a theft. Stories and crowds are made of them. Choose one to see how it works, or make your own.",
        }}
      />
      {actions.dialog}
      {isOffering && <NewAffordance catalogue={catalogue} onClose={() => setOffering(false)} />}
    </div>
  );
}

/** The world's own, and then the library's. */
function listEntries(
  catalogue: Catalogue,
  conditions: readonly string[],
  isOwn: (path: Path) => boolean,
): ShelfItem[] {
  const named = (section: string, names: Iterable<string>): Path[] =>
    [...names].map((name) => [section, name]);
  const groups = {
    Events: named("events", catalogue.events.keys()),
    Affordances: [...catalogue.types].flatMap(([type, { affordances }]) =>
      namesOf(affordances).map((name) => ["types", type, "affordances", name]),
    ),
    Subtrees: named("trees", catalogue.trees.keys()),
    "Named conditions": named("conditions", conditions),
  };
  const labelOf = (path: Path): string =>
    path.length > 2 ? `${path[1]}.${path[3]}` : `${path[1]}`;
  return [true, false].flatMap((own) =>
    Object.entries(groups).flatMap(([kind, paths]) => {
      const group = own ? kind : `Library ${kind.toLowerCase()}`;
      const listed = paths.filter((path) => isOwn(path) === own);
      return byGroup(listed.map((path) => ({ path, label: labelOf(path), group })));
    }),
  );
}

function NewAffordance({
  catalogue,
  onClose,
}: {
  catalogue: Catalogue;
  onClose(): void;
}): ReactNode {
  const { draft, bench } = useTools();
  const [type = "actor", setType] = useState<string>();
  const make = (name: string): unknown => {
    const path = ["types", type, "affordances", name];
    const outcome = draft.edit(
      ...adoption(draft, catalogue, path),
      create(path, { do: "approach owner" }),
    );
    bench.select(path);
    return outcome;
  };
  return (
    <NameDialog
      title="New affordance"
      verb="Create"
      initial="Use"
      isTaken={(name) => catalogue.affordanceEvents.has(`${type}.${name}`)}
      onName={make}
      onClose={onClose}
    >
      <Combobox
        label="Done with any"
        hint="Every object of this type will offer it."
        options={typeOptions(catalogue)}
        value={type}
        onChange={setType}
      />
    </NameDialog>
  );
}
