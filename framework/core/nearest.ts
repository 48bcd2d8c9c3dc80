import { closest } from "fastest-levenshtein";

/** A sentence that offers the nearest candidate, with a leading space; empty when there is none. */
export function didYouMean(word: string, candidates: Iterable<string>): string {
  const choices = [...candidates];
  return choices.length > 0 ? ` Did you mean "${closest(word, choices)}"?` : "";
}
