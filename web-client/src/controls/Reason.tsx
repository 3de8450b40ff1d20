import { createElement, Fragment, type ReactNode } from "react";

/** The daemon's words for why not, in which conditions stand between backticks. */
export function Reason({ text }: { text: string }): ReactNode {
  const parts = text
    .split("`")
    .map((part, index) => (index % 2 ? createElement("code", null, part) : part));
  return createElement(Fragment, null, ...parts);
}
