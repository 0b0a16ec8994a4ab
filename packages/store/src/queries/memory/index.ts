// All of memory that a turn without memories does not need. It is loaded on first use.
export { type Change, findMemory, planDelete, planEdit, planImport, planSave } from "./changes.ts";
export { dayIn, fromMarkdown, toMarkdown } from "./markdown.ts";
export { findShelf, listShelves } from "./owners.ts";
export { type Draft, TEAM, USER_FILE } from "./rows.ts";
export { loadShelf, readVectors, type Shelf, type ShelvedMemory, saveVector, searchShelves } from "./shelf.ts";
export { checkMayWrite, describeMemory } from "./terms.ts";
