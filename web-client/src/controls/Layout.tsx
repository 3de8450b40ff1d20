// The frame that every editor is built in.
import { type ReactNode, useId } from "react";
import { Icon, type IconName } from "./Button";
import { rove } from "./roving";

interface Parent {
  children?: ReactNode;
}

/** Fills the tab with columns: any sidebars, and one `Main`. */
export function Columns({ children }: Parent): ReactNode {
  return <div className="columns">{children}</div>;
}

/** `isWide` suits a form; without it, a list. */
export function Sidebar({
  label,
  isWide,
  children,
}: Parent & { label: string; isWide?: boolean }): ReactNode {
  return (
    <aside className={isWide ? "sidebar wide" : "sidebar"} aria-label={label}>
      {children}
    </aside>
  );
}

export function Main({ children }: Parent): ReactNode {
  return <div className="main-column">{children}</div>;
}

/** Takes the height that is left in a column, and scrolls. */
export function Scroll({ children }: Parent): ReactNode {
  return <div className="scroll">{children}</div>;
}

/** An `<hr />` parts its groups, and a `<Spacer />` sends the rest to the far end. */
export function Toolbar({ label, children }: Parent & { label: string }): ReactNode {
  return (
    <div
      role="toolbar"
      className="tool-row"
      aria-label={label}
      onKeyDown={(event) => rove(event, "button:enabled", "row")}
    >
      {children}
    </div>
  );
}

export function Spacer(): ReactNode {
  return <span className="spacer" />;
}

/** Fields side by side, of equal width. */
export function Row({ children }: Parent): ReactNode {
  return <div className="field-row">{children}</div>;
}

interface SectionProps extends Parent {
  title: string;
  hint?: string;
  /** Buttons beside the title. */
  tools?: ReactNode;
  /** Given either way, it can be folded. */
  startsOpen?: boolean;
}

export function Section({ title, hint, tools, startsOpen, children }: SectionProps): ReactNode {
  const id = useId();
  const heading = <h3 id={id}>{title}</h3>;
  const body = (
    <div className="section-body">
      {hint && <small>{hint}</small>}
      {children}
    </div>
  );
  return (
    <section className="section" aria-labelledby={id}>
      {startsOpen === undefined ? (
        <>
          {heading}
          {body}
        </>
      ) : (
        <details open={startsOpen}>
          <summary>
            <Icon name="chevron" />
            {heading}
          </summary>
          {body}
        </details>
      )}
      {tools && <div className="section-tools">{tools}</div>}
    </section>
  );
}

interface SegmentsProps<Value> {
  label: string;
  options: readonly Value[];
  value: Value;
  onChange(value: Value): void;
}

/** A few pages or modes inside an editor. They are not tabs, so that the editors stay the only ones. */
export function Segments<Value extends string>(props: SegmentsProps<Value>): ReactNode {
  const { label, options, value, onChange } = props;
  return (
    <fieldset className="segments" aria-label={label}>
      {options.map((option) => (
        <button
          key={option}
          type="button"
          aria-pressed={option === value}
          onClick={() => onChange(option)}
        >
          {option}
        </button>
      ))}
    </fieldset>
  );
}

/** Says what to do next. Its children are the buttons that do it. */
export function Empty({
  icon,
  title,
  text,
  children,
}: Parent & { icon?: IconName; title: string; text?: string }): ReactNode {
  return (
    <div className="empty">
      {icon && <Icon name={icon} />}
      <h2>{title}</h2>
      {text && <p>{text}</p>}
      {children && <div>{children}</div>}
    </div>
  );
}

export function Progress({ label }: { label: string }): ReactNode {
  return (
    <output className="progress">
      <i />
      {label}
    </output>
  );
}
