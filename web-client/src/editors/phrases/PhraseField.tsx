import { type ReactNode, useId } from "react";
import { Button, Field, type FieldProps } from "../../controls";
import { Choices, comboboxOf } from "../../controls/Choices";
import { adoption } from "../../editing/adoption";
import { set } from "../../editing/changes";
import { useTools } from "../../studio/context";
import type { PhraseKind } from "./completion";
import { useLine } from "./line";
import { findMissingKey, NO_SCOPE, type Scope } from "./scope";
import { useVocabulary } from "./vocabulary";
import "./phrases.css";

export interface PhraseProps {
  /** A condition by default. */
  kind?: PhraseKind;
  scope?: Scope;
  placeholder?: string;
}

/** One line of a condition or an effect. Tab takes a suggestion; Enter does, or else commits. */
export function PhraseField(props: FieldProps<string> & PhraseProps): ReactNode {
  const { label, hidesLabel, hint, kind = "condition" } = props;
  const { draft } = useTools();
  const words = useVocabulary(props.scope ?? NO_SCOPE);
  const { input, handlers, text, fault, listed, active, ...line } = useLine(props, words, kind);
  const listId = useId();
  const missing = fault === undefined ? undefined : findMissingKey(words, text);
  const declare = async ({ type, key, isFlag }: NonNullable<typeof missing>): Promise<void> => {
    const path = ["types", type, "state", key];
    await draft.edit(...adoption(draft, words.catalogue, path), set(path, isFlag ? false : 0));
    line.send(text);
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
            data-dirty={line.isTyped}
            {...handlers}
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
          onChoose={(suggestion) => line.accept(suggestion, true)}
          onClose={line.hide}
        />
      )}
    </div>
  );
}
