import type { ReactNode } from "react";
import { Button, Select } from "../../controls";
import { type Param, paramsOf } from "../../editing/catalogue";
import { freshName, type ParamKind } from "../../editing/format";
import { isRecord } from "../../editing/json";
import { NO_SCOPE } from "../phrases/scope";
import { sampleOf } from "../sheets/choices";
import { PartName } from "../sheets/PartName";
import { ValueField } from "../sheets/ValueField";
import type { Setting } from "./setting";

const KINDS = Object.entries({
  text: "Text",
  point: "Place",
  time: "Time",
  number: "Number",
  flag: "Yes or no",
  zone: "Zone",
}).map(([value, label]) => ({ value, label }));

export function Params({ setting }: { setting: Setting }): ReactNode {
  const { entry, roles, params } = setting;
  const add = (): void => {
    const name = freshName("line", (each) =>
      [...roles, ...params].some((own) => own.name === each),
    );
    // With a default, those who use it already need not change.
    entry.field("params", name).onChange({ type: "text", default: "Hello!" });
  };
  return (
    <div className="rows">
      {paramsOf(entry.value).map((param) => (
        <ParamRow key={param.name} {...{ setting, param }} />
      ))}
      <Button icon="plus" className="link" onClick={add}>
        Add a parameter
      </Button>
    </div>
  );
}

function ParamRow({ setting, param }: { setting: Setting; param: Param }): ReactNode {
  const { name, kind } = param;
  const { path, value, onChange } = setting.entry.field<unknown>("params", name);
  const words = { ...setting, ...NO_SCOPE };
  const write = (type: ParamKind, usual: unknown): unknown => {
    const { default: _, ...old } = isRecord(value) ? value : {};
    const record = usual === undefined ? { ...old, type } : { ...old, type, default: usual };
    return onChange(Object.keys(record).length > 1 ? record : type);
  };
  const retype = (type: ParamKind): unknown =>
    write(type, param.default === undefined ? undefined : sampleOf(words, { name, kind: type }));
  return (
    <div className="row">
      <PartName entry={setting.entry} at="params" name={name} />
      <Select
        {...{ path, label: `Kind of ${name}`, hidesLabel: true, options: KINDS, value: kind }}
        onChange={(type) => retype(type as ParamKind)}
      />
      <ValueField
        {...{ path, param, words, label: `Default of ${name}`, hidesLabel: true }}
        none="No default"
        value={param.default}
        onChange={(usual) => write(kind, usual)}
      />
      <Button icon="close" hint={`Remove ${name}`} onClick={() => onChange(undefined)} />
    </div>
  );
}
