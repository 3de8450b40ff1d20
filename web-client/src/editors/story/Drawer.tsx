import type { ReactNode } from "react";
import { Button, Checkbox, Select, Spacer, TextField, TimeField, Warnings } from "../../controls";
import { useSelection } from "../../studio/hooks";
import { PhraseList } from "../phrases";
import { useFocusOnRequest } from "./focus";
import { OnFailField, StepForm } from "./StepForm";
import type { Script } from "./script";
import { labelOf } from "./words";
import { useWriter } from "./writer";

/** The form for what is selected, under the diagram. */
export function Drawer({ script }: { script: Script }): ReactNode {
  const writer = useWriter();
  useSelection();
  const [key] = writer.selection().at(-1) ?? [];
  const names = writer.selectedSteps();
  const name = names.at(-1);
  const close = <Button icon="close" hint="Close the form" onClick={() => writer.select()} />;
  if (name !== undefined) {
    const isOne = names.length === 1;
    const about = script.casting.catalogue.event(script.own.get(name)?.event ?? "")?.about;
    return (
      <section
        className="drawer"
        aria-label="Selected step"
        onKeyDown={({ key }) => key === "Escape" && writer.set({ wantsFocus: writer.pathOf(name) })}
      >
        <header>
          <h2>{isOne ? labelOf(script.own, name) : `${names.length} steps`}</h2>
          {isOne && <small title={about}>{about}</small>}
          <Spacer />
          {isOne && (
            <>
              <Button
                icon="pencil"
                hint="Rename step"
                shortcut="F2"
                onClick={() => writer.set({ renaming: name })}
              />
              <Button
                icon="copy"
                hint="Duplicate step"
                shortcut="Ctrl+D"
                onClick={() => writer.duplicate(name)}
              />
            </>
          )}
          <Button
            icon="trash"
            hint={isOne ? "Delete step" : "Delete steps"}
            shortcut="Delete"
            onClick={() => writer.remove(names)}
          />
          {close}
        </header>
        {isOne && <StepForm key={name} script={script} name={name} />}
      </section>
    );
  }
  if (key === undefined || key === "steps" || key === "beats") {
    return null;
  }
  return (
    <section className="drawer" aria-label="Arc settings">
      <header>
        <h2>Arc {writer.name}</h2>
        <Spacer />
        {close}
      </header>
      <ArcForm />
    </section>
  );
}

function ArcForm(): ReactNode {
  const { path } = useWriter();
  const form = useFocusOnRequest<HTMLDivElement>([...path, "goal"]);
  return (
    <div ref={form} className="form">
      <div>
        <PhraseList label="Goal" hint="What must be true at the end." path={[...path, "goal"]} />
        <Warnings path={path} />
      </div>
      <div>
        <TextField label="Title" path={[...path, "title"]} />
        <TextField label="About" isMultiline path={[...path, "about"]} />
        <Select
          label="Planner"
          none="forward"
          options={["pop", "apop", "dpop"]}
          path={[...path, "planner"]}
        />
      </div>
      <div>
        <OnFailField label="If a step fails" path={path} none="Repair the story" />
        <TimeField label="Patience" placeholder="60s" path={[...path, "patience"]} />
        <Checkbox label="Protected" hint="Nothing cuts in." path={[...path, "protected"]} />
      </div>
    </div>
  );
}
