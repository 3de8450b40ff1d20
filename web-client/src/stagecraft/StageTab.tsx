import type { ReactNode } from "react";
import { Empty } from "../controls";

export function StageTab(): ReactNode {
  return <Empty title="Stage" text="Draw the ground, and bring in people and things." />;
}
