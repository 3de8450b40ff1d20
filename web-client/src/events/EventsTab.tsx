import type { ReactNode } from "react";
import { Empty } from "../controls";

export function EventsTab(): ReactNode {
  return <Empty title="Events" text="Say what people can do." />;
}
