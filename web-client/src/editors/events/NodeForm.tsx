import type { ReactNode } from "react";
import { Button, Checkbox, Combobox, Select, TextField, TimeField } from "../../controls";
import { paramsOf, rolesOf } from "../../editing/catalogue";
import { create, move, remove, set } from "../../editing/changes";
import { type Condition, secondsOf } from "../../editing/format";
import { isRecord, type Path, valueAt } from "../../editing/json";
import { useTools } from "../../studio/context";
import type { Block } from "../blocks/blocks";
import { PhraseList } from "../phrases";
import { castOptions, typeOptions } from "../sheets/choices";
import { ValueField } from "../sheets/ValueField";
import { ArgumentField } from "./ArgumentField";
import { LeafForm } from "./LeafForm";
import { COMPOSITES, FORMS, type Keyword, momentsOf } from "./nodes";
import { isMany, type Setting, settingAt } from "./setting";

interface FormProps {
  setting: Setting;
  block: Block;
}

/** The fields of the selected block. */
export function NodeForm({ setting, block }: FormProps): ReactNode {
  if (block.kind === "leaf") {
    return <LeafForm setting={setting} path={block.path} />;
  }
  return (
    <>
      <Fields {...{ setting, block }} />
      {block.kind !== "tree" && <small>{FORMS[block.kind as Keyword].hint}</small>}
    </>
  );
}

function Fields({ setting, block }: FormProps): ReactNode {
  const { kind, path } = block;
  const own = setting.entry.field<Condition>(...path, kind);
  switch (kind as Keyword) {
    case "try":
      return null;
    case "if":
    case "while":
      return (
        <PhraseList
          {...own}
          label="Condition"
          scope={setting}
          onChange={(lines = []) => own.onChange(lines)}
        />
      );
    case "for":
    case "timeout":
      return <Duration {...{ setting, label: "Time", keys: [...path, kind] }} />;
    case "do":
      return <Deadline {...{ setting, path }} />;
    case "repeat":
      return <Repeat {...{ setting, block }} />;
    case "timeline":
      return <Moments {...{ setting, block }} />;
    case "each":
      return <Each {...{ setting, block }} />;
    case "tree":
      return <Subtree {...{ setting, block }} />;
    default:
      return <Composite {...{ setting, block }} />;
  }
}

function Duration(props: {
  setting: Setting;
  label: string;
  keys: Path;
  none?: string;
}): ReactNode {
  const { setting, label, keys, none } = props;
  const field = setting.entry.field<string>(...keys);
  return (
    <ArgumentField
      {...field}
      value={field.value?.toString()}
      argument={{ label, kind: "time", none }}
      words={setting}
    />
  );
}

export function Deadline({ setting, path }: { setting: Setting; path: Path }): ReactNode {
  const keys = [...path, "deadline"];
  return <Duration {...{ setting, keys }} label="Cleanup may take" none="10s" />;
}

function Composite({ setting, block }: FormProps): ReactNode {
  const { kind, path, node, branches } = block;
  const field = setting.entry.field<unknown>(...path);
  const { [kind]: _, ...others } = isRecord(node) ? node : {};
  const children = branches[0].blocks.map((child) => child.node);
  const isBare = Object.keys(others).length === 0;
  return (
    <Select
      label="Runs them"
      options={COMPOSITES.map((value) => ({ value, label: FORMS[value as Keyword].title }))}
      value={kind}
      onChange={(next = kind) =>
        field.onChange(
          next === "sequence" && isBare && typeof path.at(-1) === "number"
            ? children
            : { ...others, [next]: children },
        )
      }
    />
  );
}

function Repeat({ setting, block }: FormProps): ReactNode {
  const { entry } = setting;
  const { repeat, do: body, ...others } = block.node as Record<string, unknown>;
  const field = entry.field<unknown>(...block.path);
  const count = (text?: string): unknown => {
    const times = Number.isInteger(Number(text)) ? Number(text) : text;
    const work = body ?? repeat;
    return field.onChange({
      ...others,
      ...(text ? { repeat: times, do: work } : { repeat: work }),
    });
  };
  return (
    <TextField
      label="Times"
      path={field.path}
      placeholder="For ever"
      value={body ? `${repeat}` : undefined}
      onChange={count}
    />
  );
}

function Moments({ setting: { entry }, block }: FormProps): ReactNode {
  const times = momentsOf(block.node);
  const at = (time: unknown): Path => [...entry.path, ...block.path, "timeline", `${time}`];
  const later = `${Math.floor(secondsOf(times.at(-1) ?? 0) ?? 0) + 1}s`;
  const shift = (from: string, to: unknown): unknown =>
    entry.edit(create(at(to), []), move(at(from), at(to)));
  return (
    <div className="rows">
      <div className="fields">
        {times.map((time, index) => (
          <div key={time} className="with-button">
            <TimeField
              label={`Moment ${index + 1}`}
              required
              value={time}
              onChange={(to) => shift(time, to)}
            />
            <Button
              icon="close"
              hint={`Remove ${time}`}
              onClick={() => entry.edit(remove(at(time)))}
            />
          </div>
        ))}
      </div>
      <Button icon="plus" className="link" onClick={() => entry.edit(set(at(later), []))}>
        Add a moment
      </Button>
    </div>
  );
}

function Each({ setting, block: { path } }: FormProps): ReactNode {
  const { entry, catalogue } = setting;
  const field = <Part,>(key: string) => entry.field<Part>(...path, key);
  const groups = setting.roles.filter((role) => role.group && isMany(setting, role));
  const member = field<string>("as");
  return (
    <>
      <div className="fields">
        <Combobox
          {...field<string>("each")}
          label="Members of"
          options={[...groups.map(({ name }) => name), ...castOptions(setting, "crowd")]}
        />
        <TextField
          {...member}
          label="Called"
          onChange={(to) =>
            member.value && to ? entry.rename([...path, "as"], to) : member.onChange(to)
          }
        />
        <Combobox
          {...field<string>("type")}
          label="Only of type"
          none="Any"
          options={typeOptions(catalogue)}
        />
      </div>
      <PhraseList
        {...field<Condition>("where")}
        label="Only where"
        scope={settingAt(setting, [...path, "where"])}
      />
      <div className="fields">
        <Checkbox {...field<boolean>("in_turn")} label="One by one" />
        <Checkbox {...field<boolean>("latecomers")} label="Latecomers join" />
      </div>
    </>
  );
}

function Subtree({ setting, block: { path, node } }: FormProps): ReactNode {
  const { bench } = useTools();
  const name = String(valueAt(node, ["tree"]));
  const tree = setting.catalogue.trees.get(name);
  const given = <Part,>(key: string) => setting.entry.field<Part>(...path, "with", key);
  const passed = (key: string): string | undefined =>
    [...setting.roles, ...setting.params].some((own) => own.name === key) ? key : undefined;
  return (
    <>
      <div className="fields">
        {rolesOf(tree).map(({ name, type }) => (
          <Combobox
            key={name}
            {...given<string>(name)}
            label={name}
            placeholder={passed(name)}
            options={castOptions(setting, type)}
          />
        ))}
        {paramsOf(tree).map((param) => (
          <ValueField
            key={param.name}
            {...given(param.name)}
            {...{ param, label: param.name, words: setting, none: passed(param.name) }}
          />
        ))}
      </div>
      <small>
        {tree?.about}{" "}
        <Button className="link" onClick={() => bench.select(["trees", name])}>
          Open {name}
        </Button>
      </small>
    </>
  );
}
