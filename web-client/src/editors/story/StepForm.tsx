import type { ReactNode } from "react";
import { Combobox, Row, Select, TextField, TimeField, Warnings } from "../../controls";
import { paramsOf } from "../../editing/catalogue";
import { listOf, type StepEntry } from "../../editing/format";
import type { Path } from "../../editing/json";
import { useFocusOnRequest } from "./focus";
import { eventItems } from "./items";
import { beatsOf, nextBeatOf, type TieKind } from "./order";
import { ParamField } from "./ParamField";
import { RoleField } from "./RoleField";
import type { Script } from "./script";
import { Tokens } from "./Tokens";
import { labelOf } from "./words";
import { useWriter } from "./writer";

const ON_FAIL = [
  { value: "repair", label: "Repair the story" },
  { value: "retry", label: "Try again" },
  { value: "skip", label: "Skip it" },
  { value: "abort", label: "Abort the arc" },
];

interface StepProps {
  script: Script;
  name: string;
}

export function StepForm({ script, name }: StepProps): ReactNode {
  const writer = useWriter();
  const { casting, own, arc } = script;
  const form = useFocusOnRequest<HTMLDivElement>(writer.path);
  const step = own.get(name) as StepEntry;
  const beats = beatsOf(arc).map((beat) => ({
    value: String(beat),
    label: `${beat}  ${arc.beats?.[beat] ?? ""}`.trim(),
  }));
  return (
    <div ref={form} className="form">
      <div>
        {casting.rolesOf(step).map((role) => (
          <RoleField key={role.name} {...{ script, name, step, role }} />
        ))}
        {paramsOf(casting.catalogue.event(step.event)).map((param) => (
          <ParamField key={param.name} {...{ casting, name, param }} />
        ))}
        <Warnings path={writer.pathOf(name)} />
      </div>
      <div>
        <Row>
          <Select
            label="Beat"
            none="No beat"
            options={[...beats, { value: String(nextBeatOf(arc)), label: "A new last beat" }]}
            value={step.beat?.toString()}
            onChange={(beat) => writer.move([name], beat === undefined ? null : Number(beat))}
          />
          <TimeField label="Pinned to" placeholder="None" path={writer.pathOf(name, "at")} />
        </Row>
        <TieField {...{ script, name }} kind="after" label="Starts after" />
        <TieField {...{ script, name }} kind="ends_with" label="Ends with" />
      </div>
      <div>
        <TextField
          label="Title"
          placeholder={labelOf(new Map(), name)}
          path={writer.pathOf(name, "title")}
        />
        <Combobox
          label="Event"
          options={eventItems(casting)}
          value={step.event}
          onChange={(event) => event && writer.changeEvent(name, event)}
        />
        <Row>
          <OnFailField label="If it fails" path={writer.pathOf(name)} none="As the arc" />
          <TimeField
            label="Patience"
            placeholder={String(arc.patience ?? "60s")}
            path={writer.pathOf(name, "patience")}
          />
        </Row>
      </div>
    </div>
  );
}

export function OnFailField({
  label,
  path,
  none,
}: {
  label: string;
  path: Path;
  none: string;
}): ReactNode {
  const options = ON_FAIL.filter((option) => option.label !== none);
  return <Select {...{ label, none, options }} path={[...path, "on_fail"]} />;
}

function TieField({
  script: { own },
  name,
  kind,
  label,
}: StepProps & { kind: TieKind; label: string }): ReactNode {
  const writer = useWriter();
  const tied = listOf(own.get(name)?.[kind]);
  const options = [...own]
    .filter(([other]) => other !== name && !tied.includes(other))
    .map(([value, { beat }]) => ({
      value,
      label: labelOf(own, value),
      hint: typeof beat === "number" ? `beat ${beat}` : "",
    }));
  return (
    <div>
      <Combobox
        {...{ label, options }}
        placeholder="Add a step"
        value={undefined}
        onChange={(other) => other && writer.tie({ step: name, kind, other })}
      />
      <Tokens
        of={label}
        names={tied}
        labelOf={(other) => labelOf(own, other)}
        onRemove={(other) => writer.untie({ step: name, kind, other })}
      />
    </div>
  );
}
