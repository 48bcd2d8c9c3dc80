import { closest, distance } from "fastest-levenshtein";

/** A sentence that offers the nearest candidate, with a leading space; empty when there is none. */
export function didYouMean(word: string, candidates: Iterable<string>): string {
  const choices = [...candidates];
  return choices.length > 0 ? ` Did you mean "${closest(word, choices)}"?` : "";
}

/** As `didYouMean`, but silent where even the nearest is unlike `word`. */
export function didYouMeanIfNear(word: string, candidates: Iterable<string>): string {
  return didYouMean(
    word,
    [...candidates].filter((candidate) => distance(word, candidate) <= word.length / 2),
  );
}

/** The candidate that `word` is most likely a slip for: another letter case, or a letter or two off. */
export function findTypo(word: string, candidates: Iterable<string>): string | undefined {
  const lower = word.toLowerCase();
  const letters = (text: string): string => [...text].sort().join("");
  const near = [...candidates].filter((candidate) => {
    const other = candidate.toLowerCase();
    // Names that differ in a number are different things, as `slot1` and `slot2` are.
    if (other !== lower && other.replace(/\d+/g, "0") === lower.replace(/\d+/g, "0")) return false;
    const edits = Math.abs(other.length - lower.length) > 2 ? Number.POSITIVE_INFINITY : distance(lower, other);
    const isSwap = edits === 2 && letters(lower) === letters(other);
    return edits === 0 || (edits === 1 && other.length > 3) || isSwap || (edits === 2 && other.length > 7);
  });
  return near.length > 0 ? closest(word, near) : undefined;
}
