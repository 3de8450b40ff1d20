import { type ReactNode, useId, useState } from "react";
import type { Mind, Weighed } from "walkon-client";
import type { World } from "../connection/world";
import { Button } from "../controls/Button";
import { Links } from "../controls/Links";
import { Reason } from "../controls/Reason";

const ORDER: readonly Weighed["status"][] = [
  "running",
  "waiting",
  "ready",
  "outranked",
  "resting",
  "unmet",
];
const PAGE = 30;

interface Props {
  world: World;
  mind: Mind;
  /** Has the mind say why an event cannot start. */
  onAsk(event: string | undefined): void;
}

/** Why an object does what it does, and not something else. */
export function Reasons({ world, mind, onAsk }: Props): ReactNode {
  return (
    <>
      <WhyNot world={world} mind={mind} onAsk={onAsk} />
      <Rules weighed={mind.weighed} />
    </>
  );
}

function WhyNot({ world, mind: { event: answer }, onAsk }: Props): ReactNode {
  const list = useId();
  const [text, setText] = useState("");
  const { events } = world.scene;
  const change = (next: string): void => {
    setText(next);
    // An affordance is an event too, though the scene does not list it.
    onAsk(Object.hasOwn(events, next) || /^\w+\.\w+$/.test(next) ? next : undefined);
  };
  return (
    <section aria-label="Why not">
      <h3>Why not?</h3>
      <input
        type="search"
        list={list}
        aria-label="Event"
        placeholder="Pick any event"
        value={text}
        onChange={(event) => change(event.target.value)}
      />
      <datalist id={list}>
        {Object.keys(events)
          .sort()
          .map((event) => (
            <option key={event} value={event} />
          ))}
      </datalist>
      {answer?.event === text && (
        <output data-can={answer.can}>
          {answer.can ? "It could start now." : <Reason text={answer.why ?? ""} />}
        </output>
      )}
    </section>
  );
}

function Rules({ weighed }: Pick<Mind, "weighed">): ReactNode {
  const [query, setQuery] = useState("");
  const [limit, setLimit] = useState(PAGE);
  const words = query.toLowerCase().split(/\s+/);
  const found = weighed
    .filter((rule) => {
      const text = Object.values(rule).join(" ").toLowerCase();
      return words.every((word) => text.includes(word));
    })
    .sort((a, b) => ORDER.indexOf(a.status) - ORDER.indexOf(b.status));
  return (
    <section aria-label="Weighed">
      <h3>
        Weighed <small>{query ? `${found.length} of ${weighed.length}` : weighed.length}</small>
      </h3>
      {weighed.length === 0 ? (
        <p className="names">No reaction or episode applies.</p>
      ) : (
        <input
          type="search"
          aria-label="Search"
          placeholder="Search reactions and episodes"
          onChange={(event) => setQuery(event.target.value)}
        />
      )}
      {found.slice(0, limit).map((rule) => (
        <Rule key={`${rule.kind} ${rule.name}`} rule={rule} />
      ))}
      {found.length > limit && (
        <Button className="link minor" onClick={() => setLimit(limit + PAGE)}>
          {`${found.length - limit} more`}
        </Button>
      )}
    </section>
  );
}

function Rule({ rule }: { rule: Weighed }): ReactNode {
  const { name, title, kind, level, motive, status, other, why } = rule;
  return (
    <article className="rule" data-status={status}>
      <header>
        <strong title={name}>{title ?? name}</strong>
        <span className="status">{status}</span>
      </header>
      <small>
        {[kind, level, motive].filter(Boolean).join(" · ")}
        {other && " · with "}
        {other && <Links names={[other]} />}
      </small>
      {why && (
        <p>
          <Reason text={why} />
        </p>
      )}
    </article>
  );
}
