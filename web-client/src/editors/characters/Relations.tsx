import { type ReactNode, useState } from "react";
import { Button, Checkbox, Combobox, Scroll, Section, useEntryActions } from "../../controls";
import { MAX_LISTED } from "../../controls/search";
import { insert, remove } from "../../editing/changes";
import { isSame, type Path } from "../../editing/json";
import { useTools } from "../../studio/context";
import { useCatalogue, useSection, useWorld } from "../../studio/hooks";
import { NO_SCOPE } from "../phrases/scope";
import { useVocabulary } from "../phrases/vocabulary";
import { castOptions } from "../sheets/choices";
import { type Entry, useEntry } from "../sheets/entry";
import { Heading } from "../sheets/Heading";
import { byGroup, Shelf } from "../sheets/Shelf";

type Pair = readonly [string, string];

/** Of a pair that is being chosen. */
type Ends = readonly (string | undefined)[];

export function Relations(): ReactNode {
  const { relations } = useCatalogue();
  const own = useSection("relations");
  const actions = useEntryActions((name) => relations.includes(name));
  const add = (): void => actions.add(["relations"], "relation", "likes", []);
  const items = relations.map((name) => ({
    path: ["relations", name],
    hint: `${own?.[name]?.length || ""}`,
  }));
  return (
    <>
      <Shelf
        label="Relations"
        items={byGroup(items)}
        making={{ noun: "relation", run: add }}
        menuFor={(path) => (own?.[path[1]] ? actions.menuFor(path) : [])}
        sheetFor={(path) => <RelationSheet path={path} />}
        welcome={{
          icon: "people",
          title: "Who is what to whom?",
          text: "A relation links one to another, as friend_of does. Conditions can ask about it, and events can change it.",
        }}
      />
      {actions.dialog}
    </>
  );
}

function RelationSheet({ path }: { path: Path }): ReactNode {
  const { bench } = useTools();
  const entry = useEntry<readonly Pair[]>(path);
  const options = castOptions(useVocabulary(NO_SCOPE), "any");
  const [ends, setEnds] = useState<Ends>([undefined, undefined]);
  const [isMutual, setMutual] = useState<boolean>();
  const add = (): void => {
    const pairs = isMutual && ends[0] !== ends[1] ? [ends, ends.toReversed()] : [ends];
    const fresh = pairs.filter((pair) => !entry.value.some((old) => isSame(old, pair)));
    void entry.edit(...fresh.map((pair) => insert(path, pair)));
    setEnds([undefined, undefined]);
  };
  const pick = async (index: number): Promise<void> => {
    const name = await bench.pickObject("Click someone or something.");
    setEnds((old) => old.with(index, name ?? old[index]));
  };
  return (
    <>
      <Heading entry={{ ...entry, origin: "world" }} noun="Relation" />
      <Scroll>
        <Section title="New pair">
          <div className="fields">
            {["From", "To"].map((label, index) => (
              <div key={label} className="with-button">
                <Combobox
                  {...{ label, options, none: "Choose", value: ends[index] }}
                  onChange={(name) => setEnds(ends.with(index, name))}
                />
                <Button
                  icon="target"
                  hint={`Pick ${label} in the 3D view`}
                  onClick={() => pick(index)}
                />
              </div>
            ))}
          </div>
          <div className="row">
            <Checkbox label="Both ways" value={isMutual} onChange={setMutual} />
            <Button className="primary" disabled={ends.includes(undefined)} onClick={add}>
              Add the pair
            </Button>
          </div>
        </Section>
        <Pairs {...{ entry, ends }} />
      </Scroll>
    </>
  );
}

function Pairs({ entry, ends }: { entry: Entry<readonly Pair[]>; ends: Ends }): ReactNode {
  const world = useWorld();
  // Choosing an end narrows the list, which is how a long one is searched.
  const found = [...entry.value.entries()].filter(([, pair]) =>
    ends.every((end, index) => end === undefined || end === pair[index]),
  );
  return (
    <Section
      title="At the start"
      hint={entry.value.length === 0 ? "It holds for nobody yet." : undefined}
    >
      <ul aria-label="Pairs">
        {found.slice(0, MAX_LISTED).map(([index, [from, to]]) => (
          <li key={index} className="row">
            <span>
              {world.titleOf(from)} <small>{entry.name}</small> {world.titleOf(to)}
            </span>
            <Button
              icon="close"
              hint={`Remove ${from} to ${to}`}
              onClick={() => entry.edit(remove([...entry.path, index]))}
            />
          </li>
        ))}
      </ul>
      {Math.min(found.length, MAX_LISTED) < entry.value.length && (
        <small>Of {entry.value.length} pairs. From and To narrow the list.</small>
      )}
    </Section>
  );
}
