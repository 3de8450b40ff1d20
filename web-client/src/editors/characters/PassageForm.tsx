import { type ReactNode, useState } from "react";
import { Section, Select, TextField } from "../../controls";
import type { Call, Condition } from "../../editing/format";
import type { Block } from "../blocks/blocks";
import { PhraseList } from "../phrases";
import type { Vocabulary } from "../phrases/scope";
import type { Entry } from "../sheets/entry";
import { CallForm } from "./CallForm";
import { asCall, isAboutOther, type Rule } from "./calls";
import { asRecord, JUNCTIONS, type Junction, shortest } from "./passages";

const EXTRAS = ["when", "before", "after", "title"];
const ERRANDS = { before: "First, to prepare", after: "To clean up, however it ends" };

interface PassageProps {
  entry: Entry<Rule>;
  words: Vocabulary;
  block: Block;
}

/** The fields of the selected node of an episode. */
export function PassageForm({
  entry,
  words,
  block: { path: keys, node, kind },
}: PassageProps): ReactNode {
  const { path, onChange } = entry.field(...keys);
  const [isPlain] = useState(!EXTRAS.some((key) => asRecord(node)[key]));
  const record = asRecord(node);
  const change = (news: object | undefined): unknown => onChange(shortest({ ...record, ...news }));
  const shared = { words, path, meetsOther: isAboutOther(entry.value) };
  return (
    <>
      {kind === "event" ? (
        <CallForm {...shared} label="Event" call={record as unknown as Call} onChange={change} />
      ) : (
        <Select
          label="Does"
          hint={JUNCTIONS[kind as Junction].hint}
          options={Object.entries(JUNCTIONS).map(([value, { title }]) => ({ value, label: title }))}
          value={kind}
          onChange={(next = kind) => change({ [kind]: undefined, [next]: record[kind] })}
        />
      )}
      <Section title="Trigger, preparation and cleanup" startsOpen={!isPlain}>
        <PhraseList
          {...{ path, label: "Waits for", scope: words, value: record.when as Condition }}
          onChange={(when) => change({ when })}
        />
        <div className="fields broad">
          {Object.entries(ERRANDS).map(([key, label]) => (
            <CallForm
              key={key}
              {...{ ...shared, label, none: "Nothing" }}
              call={record[key] ? asCall(record[key] as Call) : undefined}
              onChange={(call) => change({ [key]: call && shortest(call) })}
            />
          ))}
        </div>
        <TextField
          {...{ path, label: "Caption", value: record.title as string }}
          onChange={(title) => change({ title })}
        />
      </Section>
    </>
  );
}
