import type { ComponentProps, ReactNode } from "react";

/** Strokes on a 16 by 16 grid. */
const ICONS = {
  play: "M5 3v10l8-5z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  step: "M4 4v8l5.5-4zM12.5 3.5v9",
  stepBack: "M12 4v8L6.5 8zM3.5 3.5v9",
  in: "M9.5 3h-4v10h4M5.5 8h6M9.5 6l2 2-2 2",
  out: "M6.5 3h4v10h-4M10.5 8h-6M6.5 6l-2 2 2 2",
  branch: "M4.5 2.5v11M4.5 11c0-3.5 7-2 7-6M10 3.7a1.5 1.5 0 1 0 3 0 1.5 1.5 0 1 0-3 0",
  replay: "M2.5 2.5V6H6M2.8 5.8A5.6 5.6 0 1 1 2.7 9.8M7 6v4l3-2z",
  slate: "M2.5 7h11v6.5h-11zM2.5 7 2 4.6 12.8 2.3l.5 2.4zM5.5 3.9l1.3 2.1M9.2 3.1l1.3 2.1",
  comment: "M2.5 3h11v8H7.5l-3 2.7V11h-2z",
  eyeShut: "M1.5 6.5C3 9 5.3 10.2 8 10.2S13 9 14.5 6.5M8 10.2v2.3M4 9l-1.3 2M12 9l1.3 2",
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
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  check: "M3 8.5l3.3 3.3L13 4.5",
  chevron: "M4 6l4 4 4-4",
  up: "M8 13V3M4 7l4-4 4 4",
  down: "M8 3v10M4 9l4 4 4-4",
  more: "M3.5 8v.1M8 8v.1M12.5 8v.1",
  search: "M2.5 7a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0M10.3 10.3l3.2 3.2",
  pencil: "M2.5 13.5l.7-3.2L11 2.5 13.5 5l-7.8 7.8z",
  copy: "M5.5 5.5h8v8h-8zM10.5 3V2.5h-8v8H3",
  trash: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9",
  undo: "M5.5 3l-3 3 3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7",
  redo: "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3",
  clock: "M2 8a6 6 0 1 0 12 0A6 6 0 1 0 2 8M8 4.8V8l2.2 1.5",
  fold: "M2 3h12v10H2zM6 3v10M11 6.3 9.3 8 11 9.7",
  warning: "M8 2.3 14.3 13.3H1.7zM8 6.5v3M8 11.4v.1",
  download: "M8 2.5V10M5.3 7.5 8 10.2l2.7-2.7M3 11v2.5h10V11",
  upload: "M8 10V2.5M5.3 5 8 2.3 10.7 5M3 11v2.5h10V11",
  person: "M5.5 5a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0M3 14a5 4.3 0 0 1 10 0",
  people:
    "M4 5.5a2 2 0 1 0 4 0 2 2 0 1 0-4 0M1.8 13.5a4.2 3.8 0 0 1 8.4 0M10.3 3.6a2 2 0 0 1 0 3.8M12 10a4 4 0 0 1 2.3 3.5",
  box: "M8 2l5.5 3v6L8 14l-5.5-3V5zM2.5 5 8 8l5.5-3M8 8v6",
  zone: "M3 4l7-1.5L13.5 8l-3 5.5-8-2z",
  building: "M2.5 13.5V7L8 2.5 13.5 7v6.5zM6.5 13.5v-4h3v4",
  magnet: "M3 2.5V8a5 5 0 0 0 10 0V2.5H9.8V8a1.8 1.8 0 0 1-3.6 0V2.5zM3 5.3h3.2M9.8 5.3H13",
  back: "M10 3.5 5.5 8l4.5 4.5",
  wall: "M2 3.5h12v9H2zM2 8h12M6 3.5V8M10 8v4.5",
  bolt: "M9 2 3.5 9H8l-1 5 5.5-7H8z",
  tree: "M6 2h4v3.5H6zM2 10.5h4V14H2zM10 10.5h4V14h-4zM8 5.5V8M4 10.5V8h8v2.5",
  dice: "M2.5 2.5h11v11h-11zM5.5 5.5v.1M8 8v.1M10.5 10.5v.1",
  flag: "M3.5 14V2.5H13l-2.3 3 2.3 3H3.5",
  wand: "M2.5 13.5 10 6M12 1.8v3.4M10.3 3.5h3.4M6 2.5v.1M13.5 9v.1",
  target: "M4 8a4 4 0 1 0 8 0 4 4 0 1 0-8 0M8 1.5v4M8 10.5v4M1.5 8h4M10.5 8h4",
  book: "M8 4C6.5 2.8 4 2.8 2 3.3v9.3c2-.5 4.5-.5 6 .7 1.5-1.2 4-1.2 6-.7V3.3C12 2.8 9.5 2.8 8 4v9.3",
  image: "M2 3h12v10H2zM2 11l3.5-3.5L10 12M9 10l1.5-1.5L14 12M11 6v.1",
};

export type IconName = keyof typeof ICONS;

interface ButtonProps extends ComponentProps<"button"> {
  icon?: IconName;
  /** Its tooltip, and its name when it has no text. */
  hint?: string;
  shortcut?: string;
  pressed?: boolean;
}

export function Icon({ name }: { name: IconName }): ReactNode {
  return (
    <svg className="icon" data-icon={name} viewBox="0 0 16 16" aria-hidden="true">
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
