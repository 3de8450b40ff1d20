import { type KeyboardEvent, type ReactNode, useId, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { Button, Field, type FieldProps, useBinding } from "../../controls";
import { Choices, comboboxOf } from "../../controls/Choices";
import { MAX_LISTED } from "../../controls/search";
import { adoption } from "../../editing/adoption";
import { set } from "../../editing/changes";
import { useTools } from "../../studio/context";
import { complete, type PhraseKind, type Suggestion } from "./completion";
import { findMissingKey, NO_SCOPE, type Scope } from "./scope";
import { useVocabulary } from "./vocabulary";
import "./phrases.css";

const NONE = -1;

export interface PhraseProps {
  /** A condition by default. */
  kind?: PhraseKind;
  scope?: Scope;
  placeholder?: string;
}

/** Enter must not swap a new name for an old one that merely has it inside. */
function isBegun(stem: string, listed: readonly Suggestion[]): boolean {
  return (
    stem !== "" &&
    listed.length > 0 &&
    `.${listed[0].value}`.toLowerCase().includes(`.${stem.toLowerCase()}`) &&
    !listed.some(({ value }) => value === stem)
  );
}

/** One line of a condition or an effect. Tab takes a suggestion; Enter does, or else commits. */
export function PhraseField(props: FieldProps<string> & PhraseProps): ReactNode {
  const { label, hidesLabel, hint, kind = "condition" } = props;
  const { draft } = useTools();
  const words = useVocabulary(props.scope ?? NO_SCOPE);
  const { value, fault, setFault, commit } = useBinding(props);
  const input = useRef<HTMLTextAreaElement>(null);
  const isDirty = useRef(false);
  const listId = useId();
  const [typed, setTyped] = useState<string | null>(null);
  /** Null while nothing is being suggested. */
  const [caret, setCaret] = useState<number | null>(null);
  const [moved, setMoved] = useState<number | null>(null);

  const text = typed ?? value ?? "";
  const { stem = "", suggestions = [] } =
    caret === null ? {} : complete(words, kind, text.slice(0, caret));
  const listed = suggestions.slice(0, MAX_LISTED);
  const active = moved ?? (isBegun(stem, listed) ? 0 : NONE);
  const missing = fault === undefined ? undefined : findMissingKey(words, text);

  const type = (next: string | null, at: number | null): void => {
    isDirty.current = next !== null;
    setTyped(next);
    setCaret(at);
    setMoved(null);
    setFault(undefined);
  };
  const send = async (line: string): Promise<void> => {
    type(null, null);
    if (line.trim() !== (value ?? "") && !(await commit(line.trim() || undefined))) {
      setTyped((newer) => newer ?? line);
    }
  };
  const accept = ({ value: word, tail = "", isLast }: Suggestion, mayEnd: boolean): void => {
    const rest = text.slice(caret ?? 0);
    const head = text.slice(0, (caret ?? 0) - stem.length) + word + (rest === "" ? tail : "");
    if (mayEnd && isLast && rest === "") {
      void send(head);
    } else {
      flushSync(() => type(head + rest, isLast ? null : head.length));
      input.current?.setSelectionRange(head.length, head.length);
    }
  };
  const declare = async ({ type, key, isFlag }: NonNullable<typeof missing>): Promise<void> => {
    const path = ["types", type, "state", key];
    await draft.edit(...adoption(draft, words.catalogue, path), set(path, isFlag ? false : 0));
    await send(text);
  };
  const onKeyDown = (event: KeyboardEvent<HTMLTextAreaElement>): void => {
    const { key, currentTarget } = event;
    if (key === "ArrowDown" || (key === "ArrowUp" && caret !== null)) {
      setCaret(currentTarget.selectionStart);
      setMoved(key === "ArrowUp" ? Math.max(active - 1, 0) : (active + 1) % listed.length || 0);
    } else if ((key === "Enter" || (key === "Tab" && !event.shiftKey)) && listed[active]) {
      accept(listed[active], key === "Enter");
    } else if (key === "Enter") {
      void send(text);
    } else if (key === "Escape" && listed.length > 0) {
      setCaret(null);
    } else if (key === "Escape" && typed !== null) {
      type(null, null);
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  };

  return (
    <div className="phrase">
      <Field {...{ label, hidesLabel, hint, fault }}>
        {(control) => (
          <textarea
            {...control}
            ref={input}
            rows={1}
            className="code"
            {...comboboxOf(listId, listed.length > 0, active)}
            disabled={props.disabled}
            placeholder={props.placeholder}
            value={text}
            onChange={({ target }) => type(target.value.replace(/\n/g, " "), target.selectionStart)}
            onClick={({ currentTarget }) => setCaret(currentTarget.selectionStart)}
            onKeyUp={({ currentTarget }) =>
              caret === null || setCaret(currentTarget.selectionStart)
            }
            onBlur={() => (isDirty.current ? send(text) : setCaret(null))}
            onKeyDown={onKeyDown}
          />
        )}
      </Field>
      {missing && (
        <Button icon="plus" className="link" onClick={() => declare(missing)}>
          Give every {missing.type} the {missing.isFlag ? "flag" : "number"} {missing.key}
        </Button>
      )}
      {listed.length > 0 && input.current && (
        <Choices
          {...{ listed, active }}
          id={listId}
          label="Suggestions"
          className="suggestions"
          anchor={input.current}
          onChoose={(suggestion) => accept(suggestion, true)}
          onClose={() => setCaret(null)}
        />
      )}
    </div>
  );
}
