import type { PointerEvent, ReactNode } from "react";

const KEYS: Record<"vertical" | "horizontal", Record<string, number | undefined>> = {
  vertical: { ArrowLeft: -1, ArrowRight: 1 },
  horizontal: { ArrowDown: -1, ArrowUp: 1 },
};

interface DividerProps {
  label: string;
  orientation: keyof typeof KEYS;
  size: number;
  /** A double click goes back to the `usual` size, and an arrow key moves by a `step`. */
  sizes: { least: number; usual: number; most: number; step: number };
  /** The size that a drag asks for. */
  sizeAt(event: PointerEvent): number;
  onResize(size: number): void;
}

/** The edge by which a part of the page is resized. */
export function Divider(props: DividerProps): ReactNode {
  const { label, orientation, size, sizes, sizeAt, onResize } = props;
  const resize = (to: number): void => onResize(Math.min(Math.max(to, sizes.least), sizes.most));
  return (
    <hr
      tabIndex={0}
      aria-label={label}
      aria-orientation={orientation}
      aria-valuenow={Math.round(size)}
      aria-valuemin={sizes.least}
      aria-valuemax={sizes.most}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={(event) =>
        event.currentTarget.hasPointerCapture(event.pointerId) && resize(sizeAt(event))
      }
      onDoubleClick={() => resize(sizes.usual)}
      onKeyDown={({ key }) => resize(size + sizes.step * (KEYS[orientation][key] ?? 0))}
    />
  );
}
