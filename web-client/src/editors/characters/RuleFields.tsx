// What reactions and episodes share.
import type { ReactNode } from "react";
import {
  Combobox,
  type Option,
  Section,
  Select,
  Slider,
  TextField,
  TimeField,
  Warnings,
} from "../../controls";
import { type Condition, listOf, type Names, type Time } from "../../editing/format";
import { useWorld } from "../../studio/hooks";
import { writeCondition } from "../blocks/captions";
import { PhraseList } from "../phrases";
import { NO_SCOPE, type Vocabulary } from "../phrases/scope";
import { castOptions, typeOptions } from "../sheets/choices";
import type { Entry } from "../sheets/entry";
import { NameList } from "../sheets/Lists";
import { Roles } from "../sheets/Roles";
import type { Rule } from "./calls";
import { useMotives } from "./motiveOptions";

const GESTURES: readonly Option[] = Object.entries({
  touch: "a player touches",
  grasp: "a player lifts",
  drop: "a player lets go",
  add: "a player brings in a thing",
  line: "a player draws on the ground",
}).map(([value, hint]) => ({ value, hint, group: "Gestures" }));

export interface RuleProps {
  entry: Entry<Rule>;
  words: Vocabulary;
}

/** When a rule starts, in a sentence, with its conditions between backticks. */
export function causeOf({ on, feels, other, when, from, until, motive, ...rule }: Rule): string {
  const clauses = [
    on && `on seeing ${listOf(on).join(" or ")}`,
    feels && `on feeling a ${listOf(feels).join(" or ")}`,
    other && `when there is any ${other}`,
    from && `from ${from}`,
    until && `until ${until}`,
    when && `if \`${writeCondition(when)}\``,
    rule.while && `while \`${writeCondition(rule.while)}\``,
  ].filter(Boolean);
  const cause = clauses.join(", ") || "whenever nothing matters more";
  return `It begins ${cause}.${motive ? ` It serves ${motive}.` : ""}`;
}

export function Owner({ entry: { field, path }, words }: RuleProps): ReactNode {
  const objects = castOptions({ ...words, ...NO_SCOPE }, "any");
  return (
    <>
      <Warnings path={path} />
      <div className="fields">
        <Combobox
          {...field<string>("for")}
          label="Who has it"
          placeholder="actor"
          options={[...typeOptions(words.catalogue), ...objects]}
        />
        <TextField {...field<string>("title")} label="Title" />
      </div>
    </>
  );
}

export function Cause({ entry: { field }, words }: RuleProps): ReactNode {
  const deeds = [...words.catalogue.events]
    .filter(([, { seen }]) => seen)
    .map(([value]) => ({ value, group: "Deeds: events that others notice" }));
  return (
    <>
      <div className="fields">
        <NameList
          {...field<Names>("on")}
          label="On seeing"
          placeholder="Add a deed"
          options={[...deeds, ...GESTURES]}
        />
        <NameList
          {...field<Names>("feels")}
          label="On feeling"
          placeholder="Add a gesture"
          options={GESTURES.slice(0, -1)}
        />
        <Combobox
          {...field<string>("other")}
          label="The other is a"
          none="Whatever fits"
          options={typeOptions(words.catalogue)}
        />
      </div>
      <PhraseList
        {...field<Condition>("when")}
        label="Only if"
        scope={words}
        hint="Here self is whoever has the rule, and other is whom it is about."
      />
    </>
  );
}

export function Priority({ entry, words }: RuleProps): ReactNode {
  const { field, value, path } = entry;
  const { levels } = useWorld().scene;
  const motives = useMotives();
  const isEpisode = path[0] === "episodes";
  const isDaily = isEpisode && !(value.motive ?? value.on ?? value.feels);
  const chance = field<number>("chance");
  return (
    <>
      <Section
        title="Priority"
        hint="The highest level wins, then the strongest motive, then the most conditions."
      >
        <div className="fields">
          <Select
            {...field<string>("level")}
            label="Level"
            none={`Usual: ${isDaily ? "individual" : "social"}`}
            options={levels}
          />
          <Combobox {...field<string>("motive")} label="Motive" none="None" options={motives} />
          <TimeField
            {...field<Time>("cooldown")}
            label="Not again for"
            placeholder={isEpisode ? "0s" : "1s"}
          />
          <Slider
            {...chance}
            {...{ label: "Chance", min: 0, max: 1, step: 0.05, byDefault: 1 }}
            format={(share) => `${Math.round(share * 100)}%`}
            onChange={(share) => chance.onChange(share === 1 ? undefined : share)}
          />
        </div>
        <PhraseList {...field<Condition>("prefer")} label="All the more if" scope={words} />
      </Section>
      <Section
        title="Recruits"
        hint="Others in sight whom it needs. Conditions and casts can name them."
      >
        <Roles entry={entry} at="recruit" noun="recruit" />
      </Section>
    </>
  );
}
