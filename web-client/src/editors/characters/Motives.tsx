import type { ReactNode } from "react";
import { groupBy } from "../../common/lists";
import { Button, Scroll, Section } from "../../controls";
import { entriesOf, listOf, type Names } from "../../editing/format";
import type { Path } from "../../editing/json";
import { useTools } from "../../studio/context";
import { useSection } from "../../studio/hooks";
import { Heading } from "../sheets/Heading";
import { NameList } from "../sheets/Lists";
import { Shelf } from "../sheets/Shelf";
import type { Rule } from "./calls";
import { useCharacter, useCharacters } from "./character";
import { useMotives } from "./motiveOptions";

export function Motives(): ReactNode {
  return (
    <Shelf
      label="Motives"
      items={useCharacters("actor")}
      sheetFor={(path) => <MotiveSheet path={path} />}
      welcome={{
        icon: "flag",
        title: "What drives them?",
        text: "Rank the motives of a type or of one person. Of two rules at one level, they follow the one that serves the stronger motive.",
      }}
    />
  );
}

function MotiveSheet({ path }: { path: Path }): ReactNode {
  const { entry, ancestors, inherited, isType, type } = useCharacter(path);
  const field = entry.field<Names>("motives");
  const given = listOf(inherited("motives"));
  return (
    <>
      <Heading entry={entry} noun={isType ? "Type" : `One ${type}`} />
      <Scroll>
        <Section title="Motives" hint="The strongest first. Those that are left out tie for last.">
          {field.value === undefined && given.length > 0 && (
            <p>
              It inherits {given.join(", ")}.{" "}
              <Button className="link" onClick={() => field.onChange(given)}>
                Start from these
              </Button>
            </p>
          )}
          <NameList
            {...field}
            label="Motives"
            hidesLabel
            placeholder="Add a motive, or type a new one"
            options={useMotives()}
            allowsOther
            isRanked
          />
        </Section>
        <Served motives={listOf(field.value ?? given)} owners={[entry.name, ...ancestors]} />
      </Scroll>
    </>
  );
}

/** The rules that these owners have, under the motive that each serves. */
function Served({
  motives,
  owners,
}: {
  motives: readonly string[];
  owners: readonly string[];
}): ReactNode {
  const { bench } = useTools();
  const sections = { reactions: useSection("reactions"), episodes: useSection("episodes") };
  const rules = Object.entries(sections)
    .flatMap(([section, named]) =>
      entriesOf<Rule>(named).map(([name, rule]) => ({ ...rule, path: [section, name] })),
    )
    .filter((rule) => rule.motive && owners.includes(rule.for ?? "actor"));
  const served = groupBy(rules, ({ motive = "" }) => motive);
  const ranked = [...new Set([...motives, ...served.keys()])].filter((motive) =>
    served.has(motive),
  );
  return (
    <Section
      title="What they do about them"
      hint={
        ranked.length === 0 ? "Nothing yet. Give a reaction or an episode a motive." : undefined
      }
    >
      {ranked.map((motive) => (
        <p key={motive} className="links">
          {motive}
          {served.get(motive)?.map(({ path }) => (
            <Button key={path.join()} className="link" onClick={() => bench.select(path)}>
              {path[1]}
            </Button>
          ))}
        </p>
      ))}
    </Section>
  );
}
