import { type ReactNode, type RefObject, useLayoutEffect, useRef, useState } from "react";
import type { Outcome } from "../editing/draft";
import { Button } from "./Button";
import { Fault } from "./Fault";
import { Field } from "./Field";

interface DialogProps {
  title: string;
  className?: string;
  onClose(): void;
  /** Its chief button, which Enter presses. It closes unless that returns an edit that is refused. */
  action?: { label: string; isGrave?: boolean; disabled?: boolean; run(): unknown };
  children?: ReactNode;
}

/** Opens a dialog with the focus on its first field, and sees that the focus is not lost after it. */
function useModal(): RefObject<HTMLDialogElement | null> {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>("input, select, textarea, [type=submit]")?.focus();
    return () => {
      dialog?.close();
      // What opened it may be gone by now, as a renamed row is.
      setTimeout(() => {
        if (document.activeElement === document.body) {
          const editor = document.getElementById("editor");
          (editor?.querySelector<HTMLElement>(".choice[aria-current=true]") ?? editor)?.focus();
        }
      });
    };
  }, []);
  return ref;
}

/** Modal, for as long as it is rendered. */
export function Dialog({
  title,
  className = "",
  onClose,
  action,
  children,
}: DialogProps): ReactNode {
  const ref = useModal();
  const [fault, setFault] = useState<string>();
  const [isBusy, setBusy] = useState(false);

  const submit = async (): Promise<void> => {
    setBusy(true);
    const outcome = action?.run();
    const refusal = outcome instanceof Promise ? await (outcome as Outcome) : null;
    setBusy(false);
    if (refusal && ref.current) {
      refusal.isShown = true;
      setFault(refusal.message);
    } else {
      onClose();
    }
  };
  return (
    <dialog
      ref={ref}
      className={`modal ${className}`}
      aria-label={title}
      onClose={() => ref.current?.open === false && onClose()}
      onKeyDown={(event) => event.stopPropagation()}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          if (action) {
            void submit();
          }
        }}
      >
        <header>
          <h2>{title}</h2>
          {!action && <Button icon="close" hint="Close" onClick={onClose} />}
        </header>
        {children}
        {fault && <Fault text={fault} />}
        {action && (
          <footer>
            <Button className="outlined" onClick={onClose}>
              Cancel
            </Button>
            <button
              type="submit"
              className={action.isGrave ? "primary grave" : "primary"}
              disabled={action.disabled || isBusy}
              aria-busy={isBusy}
            >
              {action.label}
            </button>
          </footer>
        )}
      </form>
    </dialog>
  );
}

interface NameDialogProps extends Pick<DialogProps, "title" | "onClose" | "children"> {
  verb: string;
  initial: string;
  isTaken?(name: string): boolean;
  /** Any other objection. */
  whyNot?(name: string): string | undefined;
  onName(name: string): unknown;
}

export function NameDialog(props: NameDialogProps): ReactNode {
  const { title, verb, initial, isTaken, whyNot, onName, onClose, children } = props;
  const [text, setText] = useState(initial);
  const name = text.trim();
  const fault = isTaken?.(name) ? "That name is taken." : whyNot?.(name);
  const disabled = name === "" || fault !== undefined;
  return (
    <Dialog {...{ title, onClose }} action={{ label: verb, disabled, run: () => onName(name) }}>
      <Field label="Name" fault={fault}>
        {(control) => (
          <input
            {...control}
            value={text}
            autoComplete="off"
            spellCheck={false}
            onFocus={(event) => event.target.select()}
            onChange={(event) => setText(event.target.value)}
          />
        )}
      </Field>
      {children}
    </Dialog>
  );
}
