import { type ReactNode, useState } from "react";
import { Button, Combobox } from "../../controls";
import { Reason } from "../../controls/Reason";
import { paramsOf, type Role, rolesOf } from "../../editing/catalogue";
import { entriesOf, type Named } from "../../editing/format";
import { useTools } from "../../studio/context";
import { NO_SCOPE, type Vocabulary } from "../phrases/scope";
import { useVocabulary } from "../phrases/vocabulary";
import { castOptions, samplesFor } from "../sheets/choices";
import { NameList } from "../sheets/Lists";
import { ValueField } from "../sheets/ValueField";
import type { Trial } from "./trial";

interface TryProps {
  event: string;
  trial: Trial;
  isReflexive?: boolean;
}

/** Runs an event in the live world, on chosen actors or on any who fit. */
export function TryBar({ event, trial, isReflexive }: TryProps): ReactNode {
  const words = useVocabulary(NO_SCOPE);
  const [isOpen, setOpen] = useState(false);
  const [chosen, setChosen] = useState<Named<unknown>>({});
  const entry = words.catalogue.event(event);
  const roles = rolesOf(entry).filter(({ implicit }) => !implicit);
  const params = paramsOf(entry);
  const values = { ...Object.fromEntries(samplesFor(words, params)), ...chosen };
  const valuesOf = <Value,>(named: readonly { name: string }[]) =>
    Object.fromEntries(
      entriesOf(values).filter(([key]) => named.some(({ name }) => name === key)),
    ) as Record<string, Value>;
  const choose = (name: string) => (value: unknown) => setChosen({ ...chosen, [name]: value });
  const start = (): unknown => {
    const cast = valuesOf<string>(roles);
    // The daemon would cast two different objects.
    const user = isReflexive && (cast.user ?? castOptions(words, roles[0].type)[0]?.value);
    return trial.start(user ? { ...cast, user, owner: user } : cast, valuesOf(params));
  };
  const { run } = trial;
  const isBusy = run?.status === "running" || run?.status === "waiting";
  return (
    <section className="live-bar" aria-label="Try it">
      {isOpen && (
        <div className="fields">
          {roles.map((role) => (
            <Part
              key={role.name}
              {...{ role, words }}
              value={values[role.name]}
              onChange={choose(role.name)}
            />
          ))}
          {params.map((param) => (
            <ValueField
              key={param.name}
              {...{ param, words, label: param.name, value: values[param.name] }}
              onChange={choose(param.name)}
            />
          ))}
        </div>
      )}
      <div>
        <Button
          icon={isBusy ? "stop" : "play"}
          className={isBusy ? "outlined" : "primary"}
          onClick={() => (isBusy ? trial.stop() : start())}
        >
          {isBusy ? "Stop trying" : "Try it now"}
        </Button>
        <output data-status={run?.status}>
          <Reason text={run?.words ?? ""} />
        </output>
        {roles.length + params.length > 0 && (
          <Button icon="people" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            Choose the cast
          </Button>
        )}
      </div>
    </section>
  );
}

interface PartProps {
  role: Role;
  words: Vocabulary;
  value: unknown;
  onChange(value: unknown): void;
}

function Part({ role: { name, type, group }, words, value, onChange }: PartProps): ReactNode {
  const { bench } = useTools();
  const options = castOptions(words, type);
  const pick = async (): Promise<void> => {
    const picked = await bench.pickObject(`Click who or what is ${name}.`, (object) =>
      options.some((option) => option.value === object) ? undefined : `That is no ${type}.`,
    );
    if (picked !== null) {
      onChange(group ? [...new Set([value ?? [], picked].flat())] : picked);
    }
  };
  const field = { label: name, options, value: value as string | undefined, onChange };
  return (
    <div className="with-button">
      {group ? (
        <NameList {...field} placeholder="Any who fit" />
      ) : (
        <Combobox {...field} none={type === "any" ? "Anything" : `Any ${type}`} />
      )}
      <Button icon="target" hint={`Pick ${name} in the 3D view`} onClick={pick} />
    </div>
  );
}
