import { type ComponentProps, type ReactNode, useEffect, useId, useState } from "react";
import { Button, Icon, type IconName } from "./Button";
import { Popover } from "./Popover";
import { rove } from "./roving";

export interface MenuItem {
  label: string;
  icon?: IconName;
  hint?: string;
  disabled?: boolean;
  isGrave?: boolean;
  run(): void;
}

interface MenuProps extends Pick<ComponentProps<typeof Popover>, "anchor" | "onClose"> {
  label: string;
  items: readonly MenuItem[];
}

/** An open menu, as at a right-click. */
export function Menu({ label, items, anchor, onClose }: MenuProps): ReactNode {
  const id = useId();
  const [opener] = useState(document.activeElement as HTMLElement | null);
  useEffect(
    () => document.getElementById(id)?.querySelector<HTMLElement>(":enabled")?.focus(),
    [id],
  );
  const close = (): void => {
    opener?.focus();
    onClose();
  };
  return (
    <Popover
      {...{ id, anchor, onClose }}
      role="menu"
      aria-label={label}
      onKeyDown={(event) => {
        event.stopPropagation();
        rove(event, ":enabled", "column");
        if (event.key === "Escape" || event.key === "Tab") {
          event.preventDefault();
          close();
        }
      }}
    >
      {items.map(({ label, icon, hint, disabled, isGrave, run }) => (
        <button
          key={label}
          type="button"
          role="menuitem"
          aria-label={label}
          className={isGrave ? "choice grave" : "choice"}
          disabled={disabled}
          onClick={(event) => {
            event.stopPropagation();
            close();
            run();
          }}
        >
          {icon && <Icon name={icon} />}
          <span>{label}</span>
          <small>{hint}</small>
        </button>
      ))}
    </Popover>
  );
}

interface MenuButtonProps extends Pick<MenuProps, "label" | "items"> {
  icon?: IconName;
  className?: string;
  /** Without any, it shows only its icon. */
  children?: ReactNode;
}

export function MenuButton({
  label,
  items,
  icon,
  className,
  children,
}: MenuButtonProps): ReactNode {
  const [anchor, setAnchor] = useState<Element | null>(null);
  return (
    <>
      <Button
        icon={icon ?? (children ? undefined : "more")}
        hint={label}
        className={className}
        aria-haspopup="menu"
        aria-expanded={anchor !== null}
        onClick={(event) => setAnchor(anchor ? null : event.currentTarget)}
      >
        {children}
      </Button>
      {anchor && <Menu {...{ label, items, anchor }} onClose={() => setAnchor(null)} />}
    </>
  );
}
