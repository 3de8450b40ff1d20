// Lists of names, and tables of numbers by name.
import { type ReactNode, useId } from "react";
import { Button, Combobox, type FieldProps, NumberField, type Option } from "../../controls";
import { optionsOf } from "../../controls/options";
import { entriesOf, listOf, type Named, type Names, tersely } from "../../editing/format";
import type { Bound } from "./entry";

interface ListProps extends Pick<FieldProps<unknown>, "label" | "hint" | "hidesLabel"> {
  options: readonly (string | Option)[];
  placeholder: string;
  allowsOther?: boolean;
}

interface FrameProps extends ListProps {
  taken: readonly string[];
  /** Rows go above the field that adds to them, and chips below. */
  isBelow?: boolean;
  onAdd(name: string): unknown;
  children: ReactNode;
}

function Frame(props: FrameProps): ReactNode {
  const { label, hidesLabel, hint, options, placeholder, allowsOther, taken, onAdd } = props;
  const id = useId();
  return (
    <fieldset className="names-field" aria-labelledby={id}>
      <span id={id} className={hidesLabel ? "unseen" : undefined}>
        {label}
      </span>
      {!props.isBelow && props.children}
      <Combobox
        {...{ hint, placeholder, allowsOther }}
        label={`Add to ${label}`}
        hidesLabel
        options={optionsOf(options).filter(({ value }) => !taken.includes(value))}
        value={undefined}
        onChange={(name) => name && !taken.includes(name) && onAdd(name)}
      />
      {props.isBelow && props.children}
    </fieldset>
  );
}

/** With `isRanked` their order matters, and can be changed. */
export function NameList(
  props: ListProps & Omit<Bound<Names>, "path"> & { isRanked?: boolean },
): ReactNode {
  const names = listOf(props.value);
  const change = (next: readonly string[]) => props.onChange(tersely(next));
  const swap = (index: number) => change(names.toSpliced(index, 2, names[index + 1], names[index]));
  const isRanked = props.isRanked && names.length > 1;
  return (
    <Frame
      {...props}
      isBelow={!props.isRanked}
      taken={names}
      onAdd={(name) => change([...names, name])}
    >
      {names.length > 0 && (
        <ol data-ranked={isRanked}>
          {names.map((name, index) => (
            <li key={name}>
              <span>{name}</span>
              {isRanked && (
                <>
                  <Button
                    icon="up"
                    hint={`Move ${name} up`}
                    disabled={index === 0}
                    onClick={() => swap(index - 1)}
                  />
                  <Button
                    icon="down"
                    hint={`Move ${name} down`}
                    disabled={index === names.length - 1}
                    onClick={() => swap(index)}
                  />
                </>
              )}
              <Button
                icon="close"
                hint={`Remove ${name}`}
                onClick={() => change(names.toSpliced(index, 1))}
              />
            </li>
          ))}
        </ol>
      )}
    </Frame>
  );
}

export interface TableProps extends ListProps {
  onAdd?(name: string): unknown;
  fieldFor<Part>(...name: string[]): Bound<Part>;
  /** A new row's number. */
  initial: number;
  step: number;
  unit?: string;
}

export function NumberTable({ fieldFor, initial, step, unit, ...props }: TableProps): ReactNode {
  const names = entriesOf(fieldFor<Named<number>>().value).map(([name]) => name);
  return (
    <Frame onAdd={(name) => fieldFor(name).onChange(initial)} {...props} taken={names}>
      {names.map((name) => (
        <div key={name} className="row">
          <span>{name}</span>
          <NumberField {...fieldFor<number>(name)} {...{ step, unit }} label={name} hidesLabel />
          <Button
            icon="close"
            hint={`Remove ${name}`}
            onClick={() => fieldFor(name).onChange(undefined)}
          />
        </div>
      ))}
    </Frame>
  );
}
