import type { ReactNode } from "react";
import { Empty } from "../controls";

export function SourceTab(): ReactNode {
  return <Empty title="Source" text="The world's file." />;
}
