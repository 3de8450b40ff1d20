import { type ReactNode, useEffect, useId, useState } from "react";
import { Button, type IconName, Popover } from "../controls";

interface DrawerProps {
  label: string;
  icon: IconName;
  /** Shown on the button even where there is no room for its label. */
  count?: number;
  children(close: () => void): ReactNode;
}

/** A button, and the list that it opens. */
export function Drawer({ label, icon, count, children }: DrawerProps): ReactNode {
  const id = useId();
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  useEffect(() => {
    const drawer = anchor && document.getElementById(id);
    (drawer?.querySelector<HTMLElement>("textarea") ?? drawer)?.focus();
  }, [anchor, id]);
  // A button that removes its own row would leave the focus, and so Escape, to the page.
  useEffect(() => {
    if (anchor && count !== undefined && document.activeElement === document.body) {
      document.getElementById(id)?.focus();
    }
  }, [anchor, id, count]);
  const close = (): void => {
    anchor?.focus();
    setAnchor(null);
  };
  return (
    <>
      <Button
        icon={icon}
        hint={label}
        aria-label={label}
        aria-haspopup="dialog"
        aria-expanded={anchor !== null}
        onClick={(event) => setAnchor(anchor ? null : event.currentTarget)}
      >
        <span className="roomy">{label}</span>
        {count ? <span className="chip">{count}</span> : null}
      </Button>
      {anchor && (
        <Popover
          {...{ id, anchor }}
          role="dialog"
          tabIndex={-1}
          aria-label={label}
          className="reel-drawer"
          onClose={() => setAnchor(null)}
          onKeyDown={(event) => {
            event.stopPropagation();
            if (event.key === "Escape") {
              close();
            }
          }}
        >
          {children(close)}
        </Popover>
      )}
    </>
  );
}
