// Loaded apart from the rest, and only for authors.
export { CharactersTab as Characters } from "./characters/CharactersTab";
export { EventsTab as Events } from "./events/EventsTab";
export { ShotsTab as Shots } from "./shots/ShotsTab";
export { SourceTab as Source } from "./source/SourceTab";
export { StageTab as Stage } from "./stage/StageTab";
export { StoryTab as Story } from "./story/StoryTab";
