import { type ReactNode, useId, useRef, useState } from "react";
import { useBinding } from "./binding";
import { Choices, comboboxOf } from "./Choices";
import { Field } from "./Field";
import type { ChoiceProps } from "./Inputs";
import { type Option, optionsOf } from "./options";
import { MAX_LISTED, search } from "./search";
import { takingKeys } from "./typing";

interface ComboboxProps extends ChoiceProps {
  placeholder?: string;
  autoFocus?: boolean;
  /** Text that is none of the options may be chosen too. */
  allowsOther?: boolean;
}

/** What the field lists for what has been typed, and which of those Enter would choose. */
function useListing({ options, none, allowsOther }: ComboboxProps, value: string | undefined) {
  const [isOpen, setOpen] = useState(false);
  const [query, setQuery] = useState<string | null>(null);
  const [active, setActive] = useState(0);
  const all = optionsOf(options);
  const typed = query?.trim() ?? "";
  const found = isOpen ? search(all, typed) : [];
  const isNew = allowsOther && typed !== "" && found[0]?.value !== typed;
  const listed: Option[] = [
    ...(none && typed === "" ? [{ value: "", label: none }] : []),
    ...found.slice(0, MAX_LISTED),
    ...(isNew ? [{ value: typed, hint: "new" }] : []),
  ];
  return {
    ...{ isOpen, listed, active },
    text: query ?? all.find((option) => option.value === value)?.label ?? value ?? "",
    isTyped: query !== null,
    isSearched: typed !== "",
    hasMore: found.length > MAX_LISTED,
    /** The option whose name has been typed in full. */
    exact: listed.find(({ value, label }) => query !== null && [value, label].includes(typed)),
    open(): void {
      const index = all.slice(0, MAX_LISTED).findIndex((option) => option.value === value);
      setActive(Math.max(index + (none ? 1 : 0), 0));
      setOpen(true);
    },
    type(text: string): void {
      setQuery(text);
      setActive(0);
      setOpen(true);
    },
    move: (step: number) => setActive((active + step + listed.length) % listed.length || 0),
    /** The typing stays. */
    hide: () => setOpen(false),
    close(): void {
      setOpen(false);
      setQuery(null);
    },
  };
}

/** One of many, found by typing. With `value={undefined}` it serves to add to a list. */
export function Combobox(props: ComboboxProps): ReactNode {
  const { label, hidesLabel, hint } = props;
  const { value, fault, commit } = useBinding(props);
  const { isOpen, listed, active, ...listing } = useListing(props, value);
  const input = useRef<HTMLInputElement>(null);
  const listId = useId();
  const choose = (option: Option | undefined): void => {
    if (option && !option.whyNot) {
      listing.close();
      if (option.value !== (value ?? "")) {
        void commit(option.value || undefined);
      }
    }
  };
  const onKeyDown = takingKeys(({ key }) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (step) {
      isOpen ? listing.move(step) : listing.open();
    } else if (key === "Enter" && isOpen) {
      choose(listed[active]);
    } else if (key === "Escape" && isOpen) {
      listing.close();
    } else {
      return false;
    }
    return true;
  });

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
            placeholder={props.placeholder ?? props.none}
            value={listing.text}
            data-dirty={listing.isTyped}
            onChange={(event) => listing.type(event.target.value)}
            onFocus={(event) => event.target.select()}
            onClick={isOpen ? undefined : listing.open}
            onBlur={() => {
              choose(listing.exact);
              listing.close();
            }}
            onKeyDown={onKeyDown}
          />
          {isOpen && input.current && (
            <Choices
              {...{ listed, active }}
              id={listId}
              label={`Choices of ${label}`}
              anchor={input.current}
              showsGroups={!listing.isSearched}
              onChoose={choose}
              onClose={listing.hide}
            >
              {listed.length === 0 && <small className="choice">Nothing matches.</small>}
              {listing.hasMore && <small className="choice">Type to find more.</small>}
            </Choices>
          )}
        </div>
      )}
    </Field>
  );
}
