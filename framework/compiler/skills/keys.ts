// For the readers of a SKILL.md's front matter.
import { findTypo } from "../../core/nearest.ts";

export type Warn = (keys: string[], message: string) => void;

export function warnOfTypos(fields: object, parents: string[], known: string[], warn: Warn): void {
  const absent = known.filter((key) => !(key in fields));
  for (const key of Object.keys(fields).filter((name) => !known.includes(name))) {
    const meant = findTypo(key, absent);
    if (meant) warn([...parents, key], `has the key "${key}", which is not understood. Did you mean "${meant}"?`);
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
