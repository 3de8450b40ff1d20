import { type KeyboardEvent, type ReactNode, useId, useRef, useState } from "react";
import { useBinding } from "./binding";
import { Choices, comboboxOf } from "./Choices";
import { Field } from "./Field";
import type { ChoiceProps } from "./Inputs";
import { type Option, optionsOf } from "./options";
import { MAX_LISTED, search } from "./search";

interface ComboboxProps extends ChoiceProps {
  placeholder?: string;
  autoFocus?: boolean;
  /** Text that is none of the options may be chosen too. */
  allowsOther?: boolean;
}

/** One of many, found by typing. With `value={undefined}` it serves to add to a list. */
export function Combobox(props: ComboboxProps): ReactNode {
  const { label, hidesLabel, hint, none, allowsOther } = props;
  const { value, fault, commit } = useBinding(props);
  const input = useRef<HTMLInputElement>(null);
  const listId = useId();
  const [isOpen, setOpen] = useState(false);
  const [query, setQuery] = useState<string | null>(null);
  const [active, setActive] = useState(0);

  const all = optionsOf(props.options);
  const typed = query?.trim() ?? "";
  const found = isOpen ? search(all, typed) : [];
  const isNew = allowsOther && typed !== "" && found[0]?.value !== typed;
  const listed: Option[] = [
    ...(none && typed === "" ? [{ value: "", label: none }] : []),
    ...found.slice(0, MAX_LISTED),
    ...(isNew ? [{ value: typed, hint: "new" }] : []),
  ];

  const open = (): void => {
    const index = all.slice(0, MAX_LISTED).findIndex((option) => option.value === value);
    setActive(Math.max(index + (none ? 1 : 0), 0));
    setOpen(true);
  };
  const close = (): void => {
    setOpen(false);
    setQuery(null);
  };
  const choose = (option: Option | undefined): void => {
    if (option && !option.whyNot) {
      close();
      if (option.value !== (value ?? "")) {
        void commit(option.value || undefined);
      }
    }
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && isOpen) {
      setActive((active + step + listed.length) % listed.length || 0);
    } else if (step) {
      open();
    } else if (event.key === "Enter" && isOpen) {
      choose(listed[active]);
    } else if (event.key === "Escape" && isOpen) {
      close();
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  };

  return (
    <Field {...{ label, hidesLabel, hint, fault }}>
      {(control) => (
        <div className="field-box">
          <input
            {...control}
            ref={input}
            {...comboboxOf(listId, isOpen, active)}
            autoComplete="off"
            // biome-ignore lint/a11y/noAutofocus: only where the author has just asked for this field
            autoFocus={props.autoFocus}
            disabled={props.disabled}
            placeholder={props.placeholder ?? none}
            value={query ?? all.find((option) => option.value === value)?.label ?? value ?? ""}
            onChange={(event) => {
              setQuery(event.target.value);
              setActive(0);
              setOpen(true);
            }}
            onFocus={(event) => event.target.select()}
            onClick={() => (isOpen ? undefined : open())}
            onBlur={() => {
              const exact = listed.find((option) => [option.value, option.label].includes(typed));
              choose(query === null ? undefined : exact);
              close();
            }}
            onKeyDown={onKeyDown}
          />
          {isOpen && input.current && (
            <Choices
              {...{ listed, active }}
              id={listId}
              label={`Choices of ${label}`}
              anchor={input.current}
              showsGroups={typed === ""}
              onChoose={choose}
              onClose={() => setOpen(false)}
            >
              {listed.length === 0 && <small className="choice">Nothing matches.</small>}
              {found.length > MAX_LISTED && <small className="choice">Type to find more.</small>}
            </Choices>
          )}
        </div>
      )}
    </Field>
  );
}
