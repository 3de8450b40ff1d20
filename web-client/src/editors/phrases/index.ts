export { PhraseField } from "./PhraseField";
export { PhraseList } from "./PhraseList";
export { roleOf, type Scope } from "./scope";
