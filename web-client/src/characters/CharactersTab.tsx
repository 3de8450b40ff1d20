import type { ReactNode } from "react";
import { Empty } from "../controls";

export function CharactersTab(): ReactNode {
  return <Empty title="Characters" text="Say who people are, and how they react." />;
}
