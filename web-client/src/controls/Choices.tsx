import { Fragment, type ReactNode } from "react";
import type { Option } from "./options";
import { Popover } from "./Popover";

interface ChoicesProps<Choice> {
  id: string;
  label: string;
  className?: string;
  /** The field, which keeps the focus and takes the keys. */
  anchor: HTMLElement;
  listed: readonly Choice[];
  /** The index of the one that Enter would choose. */
  active: number;
  showsGroups?: boolean;
  onChoose(choice: Choice): void;
  onClose(): void;
  /** Shown under the last. */
  children?: ReactNode;
}

/** The list that drops from a field while it is typed in. */
export function Choices<Choice extends Option>(props: ChoicesProps<Choice>): ReactNode {
  const { id, label, className, anchor, listed, active, showsGroups, onChoose, onClose } = props;
  return (
    <Popover
      {...{ id, className, anchor, onClose }}
      role="listbox"
      aria-label={label}
      onMouseDown={(event) => event.preventDefault()}
    >
      {listed.map((choice, index) => (
        <Fragment key={`${choice.value} ${choice.hint}`}>
          {showsGroups && choice.group && choice.group !== listed[index - 1]?.group && (
            <h3>{choice.group}</h3>
          )}
          {/* biome-ignore lint/a11y/useKeyWithClickEvents: the keys go to the field */}
          <div
            id={`${id}-${index}`}
            ref={index === active ? bringIntoView : undefined}
            role="option"
            tabIndex={-1}
            className="choice"
            aria-selected={index === active}
            aria-disabled={Boolean(choice.whyNot)}
            onClick={() => onChoose(choice)}
          >
            <span>{choice.label ?? choice.value}</span>
            <small>{choice.whyNot ?? choice.hint}</small>
          </div>
        </Fragment>
      ))}
      {props.children}
    </Popover>
  );
}

/** What ties a field to its list, for screen readers. A negative index is of none. */
export function comboboxOf(listId: string, isOpen: boolean, active: number) {
  return {
    role: "combobox",
    "aria-expanded": isOpen,
    "aria-controls": listId,
    "aria-autocomplete": "list",
    "aria-activedescendant": isOpen && active >= 0 ? `${listId}-${active}` : undefined,
    spellCheck: false,
  } as const;
}

export function bringIntoView(element: Element | null): void {
  element?.scrollIntoView({ block: "nearest" });
}
