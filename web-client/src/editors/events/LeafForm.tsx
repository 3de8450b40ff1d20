import type { ReactNode } from "react";
import { Button, Combobox, Select, TextField } from "../../controls";
import { type Param, paramsOf, rolesOf } from "../../editing/catalogue";
import { set } from "../../editing/changes";
import type { Path } from "../../editing/json";
import { quoted, unquoted } from "../../editing/names";
import { useRemembered } from "../../studio/hooks";
import { typeOf } from "../phrases/scope";
import { castOptions } from "../sheets/choices";
import type { Bound } from "../sheets/entry";
import { ValueField } from "../sheets/ValueField";
import { ArgumentField } from "./ArgumentField";
import { alignArguments, type Leaf, readLeaf, splitNamed, writeArgument, writeLeaf } from "./leaf";
import { piecesIn } from "./pieces";
import { canAct, isAffordance, type Offering, offeringsOf, type Setting } from "./setting";
import { VERBS } from "./verbs";

interface PartProps {
  setting: Setting;
  leaf: Leaf;
  field: Bound<string>;
}

/** Who does what, and with what: by pickers, or as the text that the file has. */
export function LeafForm({ setting, path }: { setting: Setting; path: Path }): ReactNode {
  const [showsText, setShowsText] = useRemembered("events.showsText", false);
  const field = setting.entry.field<string>(...path);
  const leaf = readLeaf(field.value ?? "");
  const verb = leaf && VERBS.get(leaf.verb);
  const aligned = verb && alignArguments(leaf, verb);
  const offering = leaf && !aligned ? offeringFor(setting, leaf) : undefined;
  const isUnderstood = leaf !== undefined && (aligned ?? offering) !== undefined;
  return (
    <>
      {isUnderstood && (
        <>
          <div className="fields">
            <Deed {...{ setting, leaf, field }} />
          </div>
          <div className="fields">
            {aligned &&
              verb.arguments.map((argument, index) => (
                <ArgumentField
                  key={argument.label}
                  {...{ argument, words: setting, path: field.path, value: aligned[index] }}
                  onChange={(next) =>
                    field.onChange(writeLeaf({ ...leaf, arguments: aligned.with(index, next) }))
                  }
                />
              ))}
            {offering && <Use {...{ setting, leaf, field, offering }} />}
          </div>
        </>
      )}
      {(showsText || !isUnderstood) && <TextField {...field} label="As text" isCode required />}
      {isUnderstood && (
        <small>
          {verb?.hint ?? offering?.affordance.about}{" "}
          <Button className="link" onClick={() => setShowsText(!showsText)}>
            {showsText ? "Hide the text" : "Edit as text"}
          </Button>
        </small>
      )}
    </>
  );
}

function offeringFor(setting: Setting, leaf: Leaf): Offering | undefined {
  const { catalogue } = setting;
  const offerings = offeringsOf(catalogue).get(unquoted(leaf.verb)) ?? [];
  const fits = ({ type, affordance }: Offering): boolean => {
    const owner = affordance.reflexive ? (leaf.who ?? "user") : (leaf.arguments[0] ?? "");
    return catalogue.isA(typeOf(setting, unquoted(owner)) ?? "any", type);
  };
  return offerings.find(fits) ?? offerings[0];
}

function Deed({ setting, leaf, field }: PartProps): ReactNode {
  const { entry } = setting;
  const who = leaf.who && unquoted(leaf.who);
  const implied = isAffordance(entry.path) ? "user" : undefined;
  const pieces = piecesIn(setting, who ?? implied).filter(({ make }) => typeof make() === "string");
  const doers = setting.roles.filter((role) => canAct(setting, role)).map(({ name }) => name);
  const become = (value?: string): unknown => {
    const piece = pieces.find((each) => each.value === value);
    const roles = Object.entries(piece?.roles ?? {});
    return entry.edit(
      ...roles.map(([name, type]) => set([...entry.path, "roles", name], type)),
      set(field.path, piece?.make() ?? field.value),
    );
  };
  return (
    <>
      {(who || !VERBS.get(leaf.verb)?.needsNobody) && (
        <Select
          label="Who"
          path={field.path}
          options={doers}
          value={who ?? implied}
          onChange={(name = "") =>
            field.onChange(writeLeaf({ ...leaf, who: name === implied ? undefined : quoted(name) }))
          }
        />
      )}
      <Combobox
        label="Does"
        path={field.path}
        options={pieces}
        value={VERBS.has(leaf.verb) ? leaf.verb : `.${unquoted(leaf.verb)}`}
        onChange={become}
      />
    </>
  );
}

/** The owner of an affordance, and its arguments. */
function Use({ setting, leaf, field, offering }: PartProps & { offering: Offering }): ReactNode {
  const { type, affordance } = offering;
  const namesOwner = !affordance.reflexive || leaf.arguments[0] === (leaf.who ?? "user");
  const owner = namesOwner ? leaf.arguments[0] : undefined;
  const params = [
    ...rolesOf(affordance).map(({ name }): Param => ({ name, kind: "point" })),
    ...paramsOf(affordance),
  ];
  const given = new Map(
    leaf.arguments
      .slice(namesOwner ? 1 : 0)
      .map(splitNamed)
      .map(([name, value]) => [name === undefined ? params[0]?.name : unquoted(name), value]),
  );
  const give = (changed: Param, value: unknown): unknown => {
    const next = new Map<unknown, string | undefined>(given);
    next.set(changed.name, value === undefined ? value : writeArgument(setting, changed, value));
    const rest = params.map((param) => {
      const written = next.get(param.name);
      return written && params.length > 1 ? `${quoted(param.name)}=${written}` : written;
    });
    return field.onChange(writeLeaf({ ...leaf, arguments: [owner, ...rest] }));
  };
  return (
    <>
      {!affordance.reflexive && (
        <Combobox
          label="With"
          path={field.path}
          options={castOptions(setting, type)}
          value={unquoted(owner ?? "")}
          allowsOther
          onChange={(name = "") =>
            field.onChange(
              writeLeaf({ ...leaf, arguments: leaf.arguments.toSpliced(0, 1, quoted(name)) }),
            )
          }
        />
      )}
      {params.map((param) => (
        <ValueField
          key={param.name}
          {...{ param, label: param.name, words: setting, path: field.path }}
          value={given.has(param.name) ? unquoted(given.get(param.name) ?? "") : undefined}
          onChange={(value) => give(param, value)}
        />
      ))}
    </>
  );
}
