import type { ReactNode } from "react";
import { Button, Combobox } from "../../controls";
import { paramsOf, rolesOf } from "../../editing/catalogue";
import { amended, type Call, type Names } from "../../editing/format";
import type { Path } from "../../editing/json";
import { useTools } from "../../studio/context";
import type { Vocabulary } from "../phrases/scope";
import { castOptions } from "../sheets/choices";
import { NameList } from "../sheets/Lists";
import { ValueField } from "../sheets/ValueField";
import { callTo, eventOptions, leadOf } from "./calls";

interface CallProps {
  label: string;
  words: Vocabulary;
  path: Path;
  call: Call | undefined;
  /** What having none is called, if it may be left out. */
  none?: string;
  meetsOther?: boolean;
  /** It has each of the three keys, undefined where they are to go. */
  onChange(call: Call | undefined): unknown;
}

/** An event, with its cast and its arguments. */
export function CallForm(props: CallProps): ReactNode {
  const { label, words, path, call, none, meetsOther, onChange } = props;
  const { bench } = useTools();
  const become = (event?: string): unknown =>
    onChange(
      event === undefined
        ? event
        : { cast: undefined, with: undefined, ...callTo(words, event, meetsOther) },
    );
  const picker = (
    <Combobox
      {...{ label, path, none }}
      options={eventOptions(words)}
      value={call?.event}
      onChange={become}
    />
  );
  if (!call) {
    return picker;
  }
  const entry = words.catalogue.event(call.event);
  const lead = leadOf(words, call.event);
  const cast = call.cast ?? (lead ? { [lead.name]: "self" } : {});
  const recast = (role: string) => (part: Names | undefined) =>
    onChange({ ...call, cast: amended(cast, role, part) ?? {} });
  const [type, affordance] = call.event.split(".");
  const home = words.catalogue.events.has(call.event)
    ? ["events", call.event]
    : ["types", type, "affordances", affordance];
  return (
    <fieldset className="rows" aria-label={`${label} ${call.event}`}>
      <div className="with-button">
        {picker}
        <Button icon="pencil" hint={`Open ${call.event}`} onClick={() => bench.reveal(home)} />
      </div>
      <div className="fields">
        {rolesOf(entry)
          .filter(({ implicit }) => !implicit)
          .map(({ name, type, group }) => {
            const field = {
              label: name,
              options: castOptions(words, type),
              onChange: recast(name),
            };
            const part = cast[name] ?? undefined;
            return (group?.[1] ?? 1) > 1 || Array.isArray(part) ? (
              <NameList key={name} {...field} value={part} placeholder="Any who fit" />
            ) : (
              <Combobox
                key={name}
                {...field}
                path={path}
                value={part as string}
                none="Whoever fits"
              />
            );
          })}
        {paramsOf(entry).map((param) => (
          <ValueField
            key={param.name}
            {...{ param, words, path, label: param.name, value: call.with?.[param.name] }}
            onChange={(value) => onChange({ ...call, with: amended(call.with, param.name, value) })}
          />
        ))}
      </div>
    </fieldset>
  );
}
