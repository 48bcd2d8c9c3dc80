// An agent file's `[[skills]]`. A mistake costs its card that one entry, and the agent nothing.
import * as z from "zod";
import type { CardSkill } from "../core/agents.ts";
import { findTypo } from "../core/nearest.ts";
import type { Yaml } from "./yaml.ts";

export interface Mistake {
  severity: "error" | "warning";
  line: number;
  message: string;
}

const words = z.union([z.string().trim(), z.number().transform(String)], {
  error: ({ input }) => (input === undefined ? "is missing" : "must be text"),
});
const required = words.refine(Boolean, "must not be empty");
const list = z.preprocess(
  (value) => (typeof value === "string" ? [value] : (value ?? [])),
  z.array(words, "must be a list of texts"),
);
const schema = z.object(
  { id: required, name: required, description: required, tags: list, examples: list },
  "must have an id, a name and a description. The skills that an agent may load go in available_skills",
);
const KEYS = Object.keys(schema.shape);

export function readCardSkills(written: unknown, lineOf: Yaml["lineOf"]): { skills: CardSkill[]; mistakes: Mistake[] } {
  const skills: CardSkill[] = [];
  const mistakes: Mistake[] = [];
  // One `[skills]` table is plainly meant as a list of one.
  for (const [index, entry] of [written ?? []].flat().entries()) {
    const add = (severity: Mistake["severity"], keys: PropertyKey[], message: string): void => {
      const path = Array.isArray(written) ? ["skills", index] : ["skills"];
      const isWritten = keys.length > 0 && (keys[0] as string) in Object(entry);
      mistakes.push({ severity, line: lineOf(isWritten ? [...path, ...keys] : path), message });
    };
    const leaveOut = (keys: PropertyKey[], reason: string): void =>
      add(
        "error",
        keys,
        `has a skill that its card leaves out: "${[`skills[${index}]`, ...keys].join(".")}" ${reason}.`,
      );

    for (const key of Object.keys(typeof entry === "object" ? (entry ?? {}) : {})) {
      const meant = !KEYS.includes(key) && findTypo(key, KEYS);
      if (meant) add("warning", [key], `has the key "${key}", which is not understood. Did you mean "${meant}"?`);
    }
    const { data, error } = schema.safeParse(entry);
    if (error) for (const { path, message } of error.issues) leaveOut(path.slice(0, 1), message);
    else if (skills.some(({ id }) => id === data.id)) leaveOut(["id"], `is "${data.id}", as an earlier one's is`);
    else skills.push(data);
  }
  return { skills, mistakes };
}
