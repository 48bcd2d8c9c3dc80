// The section of a SKILL.md that the skills API writes. A person may edit it, and a slip in one key costs no other.
import { isRecord, type Warn, warnOfTypos } from "./keys.ts";

export const API_KEY = "skills_api";
export const FORMAT = "v1";

/** What a script's own file cannot say. */
export interface ScriptNote {
  /** Within `scripts/`. */
  file: string;
  name: string;
  description: string;
}

export interface ApiSection {
  format: string;
  tags: string[];
  isPublic: boolean;
  scripts: ScriptNote[];
}

export function readApiSection(written: unknown, warn: Warn = () => {}): ApiSection | undefined {
  if (written === undefined || written === null) return undefined;
  if (!isRecord(written)) {
    warn([API_KEY], `stays private: "${API_KEY}" must be keys and values.`);
    return undefined;
  }
  const ignore = (key: string, form: string): void =>
    warn([API_KEY, key], `has a ${API_KEY}.${key} that is passed over. It must be ${form}.`);

  const format = wordOf(written.format) ?? FORMAT;
  if (format !== FORMAT) {
    warn([API_KEY, "format"], `stays private: its ${API_KEY} has the format "${format}", and only ${FORMAT} is known.`);
    return { format, tags: [], isPublic: false, scripts: [] };
  }
  warnOfTypos(written, [API_KEY], ["format", "tags", "is_public", "scripts"], warn);
  const tags = labelsOf(written.tags ?? []);
  if (!tags) ignore("tags", "a list of words");
  if (typeof (written.is_public ?? false) !== "boolean") ignore("is_public", "true or false");

  const listed = written.scripts ?? [];
  const notes = Array.isArray(listed) ? listed.map(noteOf) : [undefined];
  if (notes.includes(undefined)) {
    warn([API_KEY, "scripts"], `has an entry in ${API_KEY}.scripts that is passed over. Each is "- file: NAME".`);
  }
  const scripts = notes.filter((note) => note !== undefined);
  return { format, tags: tags ?? [], isPublic: written.is_public === true, scripts };
}

/** A list of words, or one text with commas. */
export function labelsOf(written: unknown): string[] | undefined {
  if (typeof written === "string") return written.split(/\s*,\s*/);
  const words = Array.isArray(written) ? written.map(wordOf) : [undefined];
  return words.every((word) => word !== undefined) ? words : undefined;
}

function noteOf(written: unknown): ScriptNote | undefined {
  if (!isRecord(written) || typeof written.file !== "string") return undefined;
  const { file, name, description } = written;
  return { file, name: wordOf(name) ?? file, description: wordOf(description) ?? "" };
}

function wordOf(written: unknown): string | undefined {
  return typeof written === "string" || typeof written === "number" ? String(written) : undefined;
}
