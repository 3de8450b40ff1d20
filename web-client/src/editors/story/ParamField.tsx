import type { ReactNode } from "react";
import { Button, Checkbox, Combobox, NumberField, Row, TextField, TimeField } from "../../controls";
import type { Param } from "../../editing/catalogue";
import { set } from "../../editing/changes";
import { tidy } from "../../editing/rounding";
import { useTools } from "../../studio/context";
import { usePart } from "../../studio/hooks";
import type { Casting } from "./casting";
import { cited } from "./words";
import { useWriter } from "./writer";

const COORDINATES = /^(-?\d*\.?\d+)[\s,]+(-?\d*\.?\d+)$/;

interface ParamFieldProps {
  casting: Casting;
  name: string;
  param: Param;
}

export function ParamField({ casting, name, param }: ParamFieldProps): ReactNode {
  const { bench, draft } = useTools();
  const writer = useWriter();
  const path = writer.pathOf(name, "with", param.name);
  const value = usePart(path);
  const inText = (given: unknown): string => [given ?? []].flat().join(", ");
  const required = param.default === undefined;
  const field = { label: param.name, path, required, placeholder: inText(param.default) };
  const pick = async (): Promise<void> => {
    const point = await bench.pickPoint(`Click “${param.name}” for ${cited(writer.steps, name)}`);
    if (point && writer.steps.has(name)) {
      void draft.edit(set(path, tidy(point, 1)));
    }
  };
  switch (param.kind) {
    case "number":
      return <NumberField {...field} />;
    case "time":
      return <TimeField {...field} />;
    case "text":
      return <TextField {...field} />;
    case "flag":
      return (
        <Checkbox
          label={param.name}
          value={Boolean(value ?? param.default)}
          onChange={(isOn) => draft.edit(set(path, isOn))}
        />
      );
    case "zone":
      return <Combobox {...field} options={casting.world.scene.zones.map((zone) => zone.name)} />;
    case "point":
      return (
        <Row>
          <TextField
            {...field}
            placeholder={field.placeholder || "x, y, an object or a zone"}
            value={inText(value)}
            onChange={(text) =>
              draft.edit(
                set(
                  path,
                  COORDINATES.exec(text ?? "")
                    ?.slice(1)
                    .map(Number) ?? text,
                ),
              )
            }
          />
          <Button icon="pin" hint={`Pick ${param.name} in the 3D view`} onClick={pick} />
        </Row>
      );
  }
}
