import type { ReactNode } from "react";
import {
  Checkbox,
  Combobox,
  NumberField,
  Scroll,
  Section,
  TextField,
  Warnings,
} from "../../controls";
import type { AffordanceEntry, Condition, EventEntry } from "../../editing/format";
import type { Path } from "../../editing/json";
import { BlockEditor } from "../blocks/BlockEditor";
import { PhraseList } from "../phrases";
import { useVocabulary } from "../phrases/vocabulary";
import { type Entry, useEntry } from "../sheets/entry";
import { Heading } from "../sheets/Heading";
import { usePages } from "../sheets/pages";
import { Roles } from "../sheets/Roles";
import { Deadline, NodeForm } from "./NodeForm";
import { readBracket } from "./nodes";
import { Params } from "./Params";
import { piecesIn } from "./pieces";
import { findRunning } from "./running";
import { Seen } from "./Seen";
import { isAffordance, type Setting, scopeOf, settingAt } from "./setting";
import { TryBar } from "./TryBar";
import { useTrial } from "./trial";

const PAGES = {
  Behaviour: ["roles", "before", "do", "after"],
  Conditions: ["pre", "post"],
  Settings: [],
};

/** An event, an affordance or a subtree. */
export function TreeSheet({ path }: { path: Path }): ReactNode {
  const entry = useEntry<EventEntry & AffordanceEntry>(path);
  const setting: Setting = { ...useVocabulary(scopeOf(entry)), entry };
  const isOffered = isAffordance(path);
  const event = isOffered ? `${path[1]}.${entry.name}` : entry.name;
  const trial = useTrial(event);
  const roots = readBracket(entry.value);
  const [page, pages] = usePages(
    path,
    PAGES,
    roots[1].blocks.length === 0 ? "Behaviour" : undefined,
  );
  const noun = isOffered ? `Affordance of ${path[1]}` : path[0] === "trees" ? "Subtree" : "Event";
  return (
    <>
      <Heading {...{ entry, noun }}>{pages}</Heading>
      {page === "Behaviour" && (
        <BlockEditor
          label="Behaviour tree"
          {...{ entry, roots, main: roots[1] }}
          running={trial.tree ? findRunning(roots, trial.tree) : undefined}
          piecesAt={(at) => piecesIn(settingAt(setting, at))}
          formFor={(block) => <NodeForm setting={settingAt(setting, block.path)} block={block} />}
        >
          <Section title="Roles" startsOpen>
            {isOffered && (
              <small>
                {entry.value.reflexive
                  ? `Any ${path[1]} can do this alone, as the user.`
                  : `The user does this with any ${path[1]}, which is the owner.`}
              </small>
            )}
            <Roles entry={entry} at="roles" noun="role" />
            {roots.every(({ blocks }) => blocks.length === 0) && (
              <small>Then click blocks in the palette, in the order in which they happen.</small>
            )}
          </Section>
        </BlockEditor>
      )}
      {page === "Conditions" && <Conditions setting={setting} />}
      {page === "Settings" && <Settings setting={setting} />}
      {path[0] !== "trees" && <TryBar {...{ event, trial }} isReflexive={entry.value.reflexive} />}
    </>
  );
}

function Conditions({ setting }: { setting: Setting }): ReactNode {
  const { entry } = setting;
  return (
    <Scroll>
      <Section
        title="Before"
        hint="It starts only if all of these hold. Click in the field to see what you can ask."
      >
        <PhraseList
          {...entry.field<Condition>("pre")}
          label="Preconditions"
          hidesLabel
          scope={setting}
        />
      </Section>
      {entry.path[0] === "events" && (
        <Section
          title="Afterwards"
          hint="What is true once it has succeeded. The planner builds stories out of these."
        >
          <PhraseList
            {...entry.field<Condition>("post")}
            label="Effects"
            hidesLabel
            kind="effect"
            scope={setting}
          />
        </Section>
      )}
    </Scroll>
  );
}

function Settings({ setting }: { setting: Setting }): ReactNode {
  const { entry, catalogue } = setting;
  const { field, path, name } = entry;
  return (
    <Scroll>
      <Section title="General">
        <Warnings path={path} />
        <TextField {...field<string>("about")} label="About" isMultiline />
        {isAffordance(path) && (
          <Checkbox
            {...field<boolean>("reflexive")}
            label="Done alone"
            hint="The user is the owner."
          />
        )}
        {entry.value.after && <Deadline setting={setting} path={[]} />}
      </Section>
      <Section title="Parameters" hint="What can differ at each use, such as a line or a place.">
        <Params setting={setting} />
      </Section>
      {path[0] === "events" && (
        <>
          <Section title="Who can start it">
            <div className="fields">
              <Combobox
                {...field<string>("category")}
                label="Category in a crowd's mix"
                none={name}
                options={catalogue.categories}
                allowsOther
              />
              <TextField
                {...field<string>("menu")}
                label="Label in a player's menu"
                placeholder="None"
              />
              <NumberField
                {...field<number>("cost")}
                label="Cost to the planner"
                min={0}
                placeholder="1"
              />
            </div>
            <Checkbox
              {...field<boolean>("planned")}
              label="The planner may add it to a story"
              byDefault
            />
          </Section>
          <Section title="Witnesses">
            <Seen entry={entry as Entry<EventEntry>} />
          </Section>
        </>
      )}
    </Scroll>
  );
}
