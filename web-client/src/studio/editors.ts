// Loaded apart from the rest, and only for authors.
export { CharactersTab as Characters } from "../characters/CharactersTab";
export { EventsTab as Events } from "../events/EventsTab";
export { ShotsTab as Shots } from "../shots/editor/ShotsTab";
export { SourceTab as Source } from "../source/SourceTab";
export { StageTab as Stage } from "../stagecraft/StageTab";
export { StoryTab as Story } from "../storyboard/StoryTab";
