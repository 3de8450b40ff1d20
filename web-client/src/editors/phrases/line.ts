// Typing one line of a condition or an effect, with suggestions at the caret.
import { type DOMAttributes, type KeyboardEvent, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { FieldProps } from "../../controls";
import { MAX_LISTED } from "../../controls/search";
import { takingKeys, useTyping } from "../../controls/typing";
import { complete, type PhraseKind, type Suggestion } from "./completion";
import type { Vocabulary } from "./scope";

const NONE = -1;

/** Enter must not swap a new name for an old one that merely has it inside. */
function isBegun(stem: string, listed: readonly Suggestion[]): boolean {
  return (
    stem !== "" &&
    listed.length > 0 &&
    `.${listed[0].value}`.toLowerCase().includes(`.${stem.toLowerCase()}`) &&
    !listed.some(({ value }) => value === stem)
  );
}

export function useLine(props: FieldProps<string>, words: Vocabulary, kind: PhraseKind) {
  const { text, fault, isTyped, ...typing } = useTyping(props);
  const input = useRef<HTMLTextAreaElement>(null);
  /** Null while nothing is being suggested. */
  const [caret, setCaret] = useState<number | null>(null);
  const [moved, setMoved] = useState<number | null>(null);
  const { stem = "", suggestions = [] } =
    caret === null ? {} : complete(words, kind, text.slice(0, caret));
  const listed = suggestions.slice(0, MAX_LISTED);
  const active = moved ?? (isBegun(stem, listed) ? 0 : NONE);

  const type = (next: string | null, at: number | null): void => {
    typing.type(next);
    setCaret(at);
    setMoved(null);
  };
  const send = (line: string): void => {
    type(null, null);
    void typing.send(line, line.trim() || undefined);
  };
  const accept = ({ value: word, tail = "", isLast }: Suggestion, mayEnd: boolean): void => {
    const rest = text.slice(caret ?? 0);
    const head = text.slice(0, (caret ?? 0) - stem.length) + word + (rest === "" ? tail : "");
    if (mayEnd && isLast && rest === "") {
      send(head);
    } else {
      flushSync(() => type(head + rest, isLast ? null : head.length));
      input.current?.setSelectionRange(head.length, head.length);
    }
  };
  const press = ({ key, shiftKey, currentTarget }: KeyboardEvent<HTMLTextAreaElement>): boolean => {
    if (key === "ArrowDown" || (key === "ArrowUp" && caret !== null)) {
      setCaret(currentTarget.selectionStart);
      setMoved(key === "ArrowUp" ? Math.max(active - 1, 0) : (active + 1) % listed.length || 0);
    } else if ((key === "Enter" || (key === "Tab" && !shiftKey)) && listed[active]) {
      accept(listed[active], key === "Enter");
    } else if (key === "Enter") {
      send(text);
    } else if (key === "Escape" && listed.length > 0) {
      setCaret(null);
    } else if (key === "Escape" && isTyped) {
      type(null, null);
    } else {
      return false;
    }
    return true;
  };
  const hide = (): void => setCaret(null);
  const handlers: DOMAttributes<HTMLTextAreaElement> = {
    onChange: ({ currentTarget }) =>
      type(currentTarget.value.replaceAll("\n", " "), currentTarget.selectionStart),
    onClick: ({ currentTarget }) => setCaret(currentTarget.selectionStart),
    onKeyUp: ({ currentTarget }) => caret === null || setCaret(currentTarget.selectionStart),
    onKeyDown: takingKeys(press),
    onBlur: () => (typing.isDirty() ? send(text) : hide()),
  };
  return { input, handlers, text, isTyped, fault, listed, active, accept, send, hide };
}
