import type { ReactNode } from "react";

/** Strokes on a 16 by 16 grid. */
const ICONS = {
  play: "M5 3v10l8-5z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  step: "M4 4v8l5.5-4zM12.5 3.5v9",
  reset: "M3 3v3.5h3.5M3.3 6.3A5 5 0 1 1 3.3 9.8",
  stop: "M4.5 4.5h7v7h-7z",
  close: "M4 4l8 8M12 4l-8 8",
  help: "M5.5 6a2.5 2.5 0 1 1 3.7 2.2Q8 8.8 8 10M8 12.8v.1",
  home: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  camera: "M2 4.5h8.5v7H2zM10.5 7l3.5-2v6l-3.5-2",
  pin: "M8 14S4 9.5 4 6.5a4 4 0 0 1 8 0C12 9.5 8 14 8 14zM8 6.5v.1",
  eye: "M1.5 8S4 3.8 8 3.8 14.5 8 14.5 8 12 12.2 8 12.2 1.5 8 1.5 8zM6.6 8a1.4 1.4 0 1 0 2.8 0 1.4 1.4 0 1 0-2.8 0",
  pointer: "M4 2v10.5l2.8-2.6 1.9 4.1 1.8-.8-1.9-4.1H12.5z",
  hand: "M5 9V3.6a1 1 0 0 1 2 0V7.5M7 3.6V2.5a1 1 0 0 1 2 0V7.5M9 3.5a1 1 0 0 1 2 0V7.5M11 5a1 1 0 0 1 2 0v5a4.3 4.3 0 0 1-7.9 2.3L2.5 8.6A1 1 0 0 1 4 7.5L5 9",
  line: "M1.5 12C4 3 7 2.5 7.5 7.5S11 14 14.5 4",
  share: "M8 10V2.5M5.3 5 8 2.3 10.7 5M3 9v4.5h10V9",
  leave: "M7 2.5H3v11h4M6.5 8H14M11.3 5.3 14 8l-2.7 2.7",
  list: "M3 4.5h10M3 8h10M3 11.5h6",
};

interface ButtonProps {
  icon?: keyof typeof ICONS;
  /** Its tooltip, and its name when it has no text. */
  hint?: string;
  shortcut?: string;
  pressed?: boolean;
  disabled?: boolean;
  className?: string;
  onClick(): void;
  children?: ReactNode;
}

export function Icon({ name }: { name: keyof typeof ICONS }): ReactNode {
  return (
    <svg className={`icon ${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

export function Button(props: ButtonProps): ReactNode {
  const { icon, hint, shortcut, pressed, children, ...rest } = props;
  return (
    <button
      type="button"
      title={shortcut ? `${hint} (${shortcut})` : hint}
      aria-label={children ? undefined : hint}
      aria-pressed={pressed}
      {...rest}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
