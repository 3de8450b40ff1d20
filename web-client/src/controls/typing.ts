import { type KeyboardEvent, useRef, useState } from "react";
import { type FieldProps, useBinding } from "./binding";

export interface Typing<Value> {
  value: Value | undefined;
  fault: string | undefined;
  /** What has been typed, or else the value. */
  text: string;
  /** True after a refusal too. Give it as `data-dirty`, and Ctrl+Z undoes the typing, not an edit. */
  isTyped: boolean;
  /** Whether there is typing that has not been sent. */
  isDirty(): boolean;
  /** Null takes the typing back. */
  type(text: string | null): void;
  /** Commits what a text means, or shows why it means nothing. If refused, the text comes back. */
  send(text: string, meaning: Value | undefined | Error): Promise<void>;
}

/** A binding whose value changes only once the typing is over. */
export function useTyping<Value>(props: FieldProps<Value>): Typing<Value> {
  const { value, fault, setFault, commit } = useBinding(props);
  const [typed, setTyped] = useState<string | null>(null);
  const isDirty = useRef(false);
  const type = (text: string | null): void => {
    isDirty.current = text !== null;
    setTyped(text);
    setFault(undefined);
  };
  const send: Typing<Value>["send"] = async (text, meaning) => {
    if (meaning instanceof Error) {
      isDirty.current = false;
      setFault(meaning.message);
      return;
    }
    type(null);
    if (meaning !== value && !(await commit(meaning))) {
      setTyped((newer) => newer ?? text);
    }
  };
  return {
    ...{ value, fault, type, send },
    text: typed ?? String(value ?? ""),
    isTyped: typed !== null,
    isDirty: () => isDirty.current,
  };
}

/**
 * Makes a field's key handler, from what says whether it has used a key. A used key goes no further.
 * While an input method is composing, Enter, Escape and the arrows are its own.
 */
export function takingKeys<Target>(
  press: (event: KeyboardEvent<Target>) => boolean,
): (event: KeyboardEvent<Target>) => void {
  return (event) => {
    if (!event.nativeEvent.isComposing && press(event)) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
}
