import type { ReactNode } from "react";
import { Empty } from "../controls";

export function StoryTab(): ReactNode {
  return <Empty title="Story" text="Lay events out in beats." />;
}
