// What a list of scripts asks of a skill's folder.

import type { ScriptNote } from "../../compiler/skills/api-section.ts";
import { LANGUAGES, type Language, SCRIPTS_FOLDER } from "../../core/skill-scripts.ts";
import { Refusal } from "../refusal.ts";
import type { Script } from "./entries.ts";
import { firstFree, slugOf } from "./ids.ts";
import type { ScriptChange } from "./schemas.ts";

export interface Folder {
  scripts: Script[];
  /** By file. */
  codes: Map<string, string | undefined>;
}

export interface ScriptPlan {
  notes: ScriptNote[];
  /** The files to write, with the field that each comes from. */
  written: { file: string; code: string; field: string }[];
  removed: string[];
}

/** A script that a person has put in the folder stays, unless the caller `hasSeenAll` and has left it out. */
export function planScripts(changes: ScriptChange[], { scripts, codes }: Folder, hasSeenAll = false): ScriptPlan {
  const earlier = matchAll(changes, scripts);
  const stays = (script: Script): boolean => earlier.includes(script) || !(script.isNoted || hasSeenAll);
  const stems = new Set(scripts.map(({ file }) => stemOf(file).toLowerCase()));
  const names = new Set<string>();
  const plan: ScriptPlan = {
    notes: [],
    written: [],
    removed: scripts.filter((each) => !stays(each)).map(({ file }) => file),
  };

  for (const [index, change] of changes.entries()) {
    const old = earlier[index];
    const field = (key: string): string => `scripts[${index}].${key}`;
    const required = <T>(key: string, value: T | undefined): T => {
      if (value === undefined) throw new Refusal(400, `"${field(key)}" is required.`, field(key));
      return value;
    };
    const name = required("name", change.name ?? old?.name);
    const language = required("language", change.language ?? old?.language);
    if (names.has(name)) throw new Refusal(400, `Two scripts have the name "${name}".`, field("name"));
    names.add(name);

    const file = fileFor(name, language, old, stems);
    const oldCode = old && codes.get(old.file);
    const isMoved = file !== old?.file;
    if (old && isMoved) plan.removed.push(old.file);
    if (isMoved || (change.code ?? oldCode) !== oldCode) {
      plan.written.push({ file, code: required("code", change.code ?? oldCode), field: field("code") });
    }
    const description = change.description ?? old?.description ?? "";
    plan.notes.push({ file: file.slice(SCRIPTS_FOLDER.length), name, description });
  }
  return plan;
}

/** For each change, the script that it is about: by id, and for the rest by name. */
function matchAll(changes: ScriptChange[], scripts: Script[]): (Script | undefined)[] {
  const free = new Set(scripts);
  function take(isMatch: (script: Script) => boolean): Script | undefined {
    const script = [...free].find(isMatch);
    if (script) free.delete(script);
    return script;
  }
  const byId = changes.map((change) => take(({ id }) => id === change.id));
  return changes.map((change, index) => byId[index] ?? take(({ name }) => name === change.name));
}

/** A file follows its script's name, which is what an agent calls it by. */
function fileFor(name: string, language: Language, old: Script | undefined, stems: Set<string>): string {
  const endings: readonly string[] = LANGUAGES[language];
  const named = endings.find((ending) => name.endsWith(ending));
  const slug = slugOf(named ? name.slice(0, -named.length) : name, "script");
  const keepsStem = old && (old.name === name || stemOf(old.file).toLowerCase() === slug.toLowerCase());
  if (keepsStem && old.language === language) return old.file;
  // Where its id has an ending, another file shares its stem.
  const isStemFree = keepsStem && old.id === stemOf(old.file);
  const stem = isStemFree ? stemOf(old.file) : firstFree(slug, (each) => stems.has(each));
  stems.add(stem.toLowerCase());
  return `${SCRIPTS_FOLDER}${stem}${named ?? endings[0]}`;
}

function stemOf(file: string): string {
  return file.slice(SCRIPTS_FOLDER.length, file.lastIndexOf("."));
}
