import { type ReactNode, useState } from "react";
import type { Acquaintance, Mind, Opinion } from "walkon-client";
import { inWords, timeAgo } from "../common/words";
import type { World } from "../connection/world";
import { Button } from "../controls/Button";
import { Links } from "../controls/Links";

const FIRST_MOTIVES = 4;
const MAX_DEEDS = 3;

/** What an object sees, wants and remembers. */
export function Thoughts({ world, mind }: { world: World; mind: Mind }): ReactNode {
  const { sight, knows, motives } = mind;
  const isCharacter = (name: string): number =>
    Number(world.characters.includes(world.idOf(name) ?? -1));
  const sees = mind.sees.toSorted((a, b) => isCharacter(b) - isCharacter(a));
  return (
    <>
      <section aria-label="Sees">
        <h3>
          Sees <small>{`${Math.round(sight.range)} m, ${Math.round(sight.angle)}°`}</small>
        </h3>
        <p className="names">{sees.length > 0 ? <Links names={sees} /> : "Nobody."}</p>
      </section>
      {motives.length > 0 && <Motives motives={motives} />}
      <section aria-label="Remembers">
        <h3>Remembers</h3>
        {knows.length === 0 && <p className="names">Nobody yet.</p>}
        {knows.toSorted(byInterest).map((other) => (
          <Memory key={other.name} other={other} />
        ))}
      </section>
    </>
  );
}

/** Those who have made a mark come first. Then by name, so that the list holds still. */
function byInterest(a: Acquaintance, b: Acquaintance): number {
  const marks = ({ opinions, deeds }: Acquaintance): number =>
    Number(Object.values(opinions).some(({ change }) => change !== 0)) * 2 +
    Math.sign(deeds.length);
  return marks(b) - marks(a) || a.name.localeCompare(b.name, "en", { numeric: true });
}

function Motives({ motives }: Pick<Mind, "motives">): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const strongest = Math.max(motives[0].strength, 1);
  return (
    <section aria-label="Motives">
      <h3>Motives</h3>
      {motives.slice(0, showsAll ? undefined : FIRST_MOTIVES).map(({ name, strength }) => (
        <div key={name} className="motive">
          {inWords(name)}
          <i style={{ width: `${(100 * Math.max(strength, 0)) / strongest}%` }} />
          <small className="strength">{rounded(strength)}</small>
        </div>
      ))}
      {motives.length > FIRST_MOTIVES && (
        <Button className="link minor" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Fewer" : `All ${motives.length}`}
        </Button>
      )}
    </section>
  );
}

function Memory({ other: { name, ago, opinions, deeds } }: { other: Acquaintance }): ReactNode {
  return (
    <article className="memory">
      <header>
        <Links names={[name]} />
        <small>{timeAgo(ago)}</small>
      </header>
      <p className="names">
        {Object.entries(opinions).map(([trait, opinion]) => (
          <Judgement key={trait} name={trait} {...opinion} />
        ))}
      </p>
      {deeds
        .toSorted((a, b) => a.ago - b.ago)
        .slice(0, MAX_DEEDS)
        .map((deed) => (
          <small key={deed.event}>{`Did ${deed.event}, ${timeAgo(deed.ago)}`}</small>
        ))}
    </article>
  );
}

function Judgement({ name, trait, change, opinion }: Opinion & { name: string }): ReactNode {
  return (
    <span title={`By nature ${rounded(trait)}, changed by ${rounded(change)}`}>
      {name} {rounded(opinion)}
      {change !== 0 && <b>{` ${change > 0 ? "▲" : "▼"}${rounded(Math.abs(change))}`}</b>}
    </span>
  );
}

function rounded(value: number): number {
  return Number(value.toFixed(2));
}
