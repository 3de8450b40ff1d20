import { type ReactNode, useState } from "react";
import type { BehaviorNode, Episode, Mind, Passage } from "walkon-client";
import { Button } from "../controls/Button";

/** In a larger tree, the branches that are not running start folded. */
const MAX_UNFOLDED_NODES = 16;
const JUNCTIONS = { and: "all", or: "one of", leaf: undefined };

interface Branch {
  /** Unique among its siblings. */
  key: string;
  tag?: string;
  label: string;
  /** One that is "now" does the work, and those that are "open" lead to it. */
  state: "now" | "open" | "idle" | "done" | "failed";
  children: Branch[];
}

/** The episodes that an object is in, and the behaviour tree that holds it. */
export function Trees({ mind: { episodes, tree } }: { mind: Mind }): ReactNode {
  const isSetAside = ({ status }: Episode): boolean =>
    status === "interrupted" || status === "waiting";
  return (
    <>
      <Episodes episodes={episodes.filter((episode) => !isSetAside(episode))} />
      <section aria-label="Behaviour tree">
        <h3>Behaviour</h3>
        {tree ? (
          <Tree key={tree.label} root={fromBehavior(tree, 0)} />
        ) : (
          <p className="names">No event is running.</p>
        )}
      </section>
      <Episodes episodes={episodes.filter(isSetAside)} />
    </>
  );
}

function Episodes({ episodes }: Pick<Mind, "episodes">): ReactNode {
  return episodes.map(({ name, title, status, tree }) => (
    <section key={name} aria-label="Episode tree">
      <h3>
        Episode <small>{status.replace("_", " ")}</small>
      </h3>
      <Tree root={fromPassage({ ...tree, title: tree.title ?? title ?? name }, 0)} />
    </section>
  ));
}

function fromBehavior({ label, active, children = [] }: BehaviorNode, index: number): Branch {
  const busy = children.some((child) => child.active) ? "open" : "now";
  return {
    key: `${index}`,
    label,
    state: active ? busy : "idle",
    children: children.map(fromBehavior),
  };
}

function fromPassage(passage: Passage, index: number): Branch {
  const { kind, title, event, status, phase, children = [] } = passage;
  const aside = (tag: "before" | "after"): Branch[] => {
    const label = passage[tag];
    return label
      ? [{ key: tag, tag, label, state: phase === tag ? "now" : "idle", children: [] }]
      : [];
  };
  const states = { pending: "idle", begun: "open", done: "done", failed: "failed" } as const;
  return {
    key: `${index}`,
    tag: JUNCTIONS[kind],
    label: [title, event].filter(Boolean).join(": "),
    state: phase === "event" ? "now" : states[status],
    children: [...aside("before"), ...children.map(fromPassage), ...aside("after")],
  };
}

function sizeOf({ children }: Branch): number {
  return children.reduce((sum, child) => sum + sizeOf(child), 1);
}

function Tree({ root }: { root: Branch }): ReactNode {
  return (
    <ul className="tree">
      <Node branch={root} folds={sizeOf(root) > MAX_UNFOLDED_NODES} />
    </ul>
  );
}

function Node({ branch, folds }: { branch: Branch; folds: boolean }): ReactNode {
  const { tag, label, state, children } = branch;
  const [isUnfolded, setUnfolded] = useState(false);
  const isShown = (child: Branch): boolean =>
    !folds || isUnfolded || child.state === "open" || child.state === "now";
  const shown = children.filter(isShown);
  return (
    <li data-state={state}>
      <span className="node" aria-current={state === "now"}>
        {tag && <i>{tag}</i>}
        {label}
      </span>
      {shown.length < children.length && (
        <Button
          className="link minor"
          hint="Show the branches that are not running"
          onClick={() => setUnfolded(true)}
        >
          +{children.length - shown.length}
        </Button>
      )}
      {shown.length > 0 && (
        <ul>
          {shown.map((child) => (
            <Node key={child.key} branch={child} folds={folds} />
          ))}
        </ul>
      )}
    </li>
  );
}
