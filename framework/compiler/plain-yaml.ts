// Parsing is most of the time that it takes to list thousands of skills. js-yaml is over twice as fast as
// `yaml`, but keeps no positions. So it gets the everyday front matter, on which a property test holds the two equal.
import { CORE_SCHEMA, load } from "js-yaml";

const MAX_CHARACTERS = 8192;
const UNUSUAL = [
  // Anchors, aliases, tags and merges.
  /(^|[\s[{,])[&*!]|<</,
  // Explicit keys, directives and document markers.
  /^[ -]*[?%:]|^(---|\.\.\.)/,
  // Tabs, control characters and other kinds of space.
  /[^\n -~\u00A1-\u2027\u2030-\uFEFE\uFF00-\uFFFC]/,
  // Lines of spaces, empty items, and block scalars that say more than `-`.
  /^[ -]+($|#)|[|>]-?[+\d#]/,
  // Quotes and brackets that run on to another line, or hold more than words.
  /(: |- |^) *("(?![^"\n]*" *$)|'(?![^'\n]*' *$)|[[{](?!(\w|[[\]{}, /-]|\b:[ \w])*[\]}] *$))/,
];
const ANY_UNUSUAL = new RegExp(UNUSUAL.map(({ source }) => source).join("|"), "m");

/** The map that `text` plainly is. `undefined` for anything else, valid or not. */
export function parsePlain(text: string): object | undefined {
  if (text.length > MAX_CHARACTERS || ANY_UNUSUAL.test(text)) return undefined;
  try {
    const value = load(text, { schema: CORE_SCHEMA });
    return typeof value === "object" && value !== null && !Array.isArray(value) && isPlain(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** The two libraries spell some numbers, and keys that are not words, in different ways. */
function isPlain(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return typeof value !== "number";
  if (Array.isArray(value)) return value.every(isPlain);
  return Object.entries(value).every(([key, inner]) => /^(?!null$|true$|false$)[a-z]/i.test(key) && isPlain(inner));
}
