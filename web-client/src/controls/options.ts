// What lists and pickers offer.

export interface Option {
  value: string;
  label?: string;
  /** Shown beside it, quietly, and searched too. */
  hint?: string;
  group?: string;
  /** Why it cannot be chosen. */
  whyNot?: string;
}

export function optionsOf(options: readonly (string | Option)[]): Option[] {
  return options.map((option) => (typeof option === "string" ? { value: option } : option));
}
