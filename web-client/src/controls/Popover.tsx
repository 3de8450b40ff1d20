import { type HTMLAttributes, type ReactNode, useLayoutEffect, useRef } from "react";

const MARGIN_PIXELS = 8;
const GAP_PIXELS = 4;

interface PopoverProps extends HTMLAttributes<HTMLDivElement> {
  /** What it hangs from: an element, or a point of the page. */
  anchor: Element | { x: number; y: number };
  /** A press elsewhere asks for this. */
  onClose(): void;
}

/** Floats over everything, dialogs included, and keeps within the window. */
export function Popover({ anchor, onClose, className = "", ...rest }: PopoverProps): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = ref.current as HTMLDivElement;
    const owner = anchor instanceof Element ? anchor : null;
    const place = (): void =>
      hang(
        element,
        anchor instanceof Element ? anchor.getBoundingClientRect() : DOMRect.fromRect(anchor),
      );
    const press = ({ target }: Event): void => {
      if (![element, owner].some((inside) => inside?.contains(target as Node))) {
        onClose();
      }
    };
    element.togglePopover(true);
    place();
    addEventListener("pointerdown", press, true);
    addEventListener("scroll", place, true);
    return () => {
      removeEventListener("pointerdown", press, true);
      removeEventListener("scroll", place, true);
    };
  });
  return <div ref={ref} popover="manual" className={`popover ${className}`} {...rest} />;
}

function hang({ style, offsetWidth, scrollHeight }: HTMLElement, from: DOMRect): void {
  const below = innerHeight - from.bottom - GAP_PIXELS - MARGIN_PIXELS;
  const above = from.top - GAP_PIXELS - MARGIN_PIXELS;
  const isBelow = scrollHeight <= below || below >= above / 1.5;
  const width = Math.max(offsetWidth, from.width);
  style.minWidth = `${from.width}px`;
  style.left = `${Math.max(Math.min(from.left, innerWidth - width - MARGIN_PIXELS), MARGIN_PIXELS)}px`;
  style.top = isBelow ? `${from.bottom + GAP_PIXELS}px` : "auto";
  style.bottom = isBelow ? "auto" : `${innerHeight - from.top + GAP_PIXELS}px`;
  style.setProperty("--room", `${isBelow ? below : above}px`);
}
