// The catalog as its callers use it. The page, the command line and MCP differ only in their `SkillHost`.
import {
  buildCatalog,
  type Catalog,
  contendersOf,
  type IndexedSkill,
  isTopLevel,
  rivalsById,
  type Skill,
  type SkillIndex,
  selectSkill,
  skillPath,
  skillsCalled,
  toEntry,
} from "./catalog.ts";
import { type Command, commandsByName, withArguments } from "./commands.ts";
import { isMet } from "./conditions.ts";
import { didYouMean } from "./nearest.ts";
import { toAddress } from "./paths.ts";

/** What is fetched only when a skill is loaded. */
export interface SkillContent {
  body: string;
  /** The address of its folder, with a last slash. */
  folder: string;
  /** The names of the files beside and below it. */
  files: string[];
}

export interface LoadedSkill extends Skill, SkillContent {
  /** The addresses of `files`. */
  resources: string[];
  loadResponseText: string;
}

export interface SkillLibrary {
  catalog(): Promise<Catalog>;
  /** As `load`, but nothing enters the prompt. */
  read(id: string): Promise<LoadedSkill>;
  readResource(id: string, name: string): Promise<Uint8Array>;
  load(id: string): Promise<LoadedSkill>;
  /** Resolves to whether the skill had been loaded. */
  unload(id: string): Promise<boolean>;
  /** The skills whose bodies belong in the prompt right now, sorted by id. */
  inPrompt(): Promise<Record<"system" | "transient", LoadedSkill[]>>;
  /** What a person may invoke right now. */
  commands(): Promise<Command[]>;
  /** What `/name args` says to a model. `skill` is there unless it is a plugin's command. */
  expand(name: string, args?: string): Promise<{ text: string; skill?: LoadedSkill }>;
}

export interface SkillHost {
  tags(): Iterable<string>;
  /** The paths of the skills that have been loaded. They outlast an index. */
  loadedPaths: Set<string>;
  content(path: string): Promise<SkillContent>;
  /** `name` is one of the skill's `files`. */
  resource(path: string, name: string): Promise<Uint8Array>;
}

const RESPONSES = {
  system: "skill loaded to system message",
  transient: "skill loaded to transient area",
};

export function createLibrary(index: SkillIndex, host: SkillHost): SkillLibrary {
  const { loadedPaths } = host;
  const now = (): Set<string> => new Set(host.tags());

  async function withContent(skill: IndexedSkill): Promise<LoadedSkill> {
    const entry = toEntry(skill, now());
    const { body, folder, files } = await host.content(skillPath(skill));
    const resources = files.map((name) => folder + toAddress(name));
    const loadResponseText = entry.placement === "history" ? body : RESPONSES[entry.placement];
    return { ...entry, body, folder, files: [...files], resources, loadResponseText };
  }

  return {
    catalog: async () => buildCatalog(index, now()),
    read: async (id) => withContent(selectSkill(index, id, now())),

    async readResource(id, name) {
      const path = skillPath(selectSkill(index, id, now()));
      const { files } = await host.content(path);
      if (!files.includes(name)) throw new Error(`Skill "${id}" has no file "${name}".${didYouMean(name, files)}`);
      return host.resource(path, name);
    },

    async load(id) {
      const skill = selectSkill(index, id, now());
      const path = skillPath(skill);
      // Noted before the fetch, so that an `unload` which follows at once is not overtaken.
      loadedPaths.add(path);
      try {
        return await withContent(skill);
      } catch (error) {
        loadedPaths.delete(path);
        throw error;
      }
    },

    unload: async (id) => skillsCalled(index, id).filter((skill) => loadedPaths.delete(skillPath(skill))).length > 0,

    async inPrompt() {
      const tags = now();
      const wanted = [...rivalsById(index).values()].flatMap((rivals) =>
        contendersOf(rivals, tags).filter((skill, _, contenders) => {
          const loadsItself = contenders.length === 1 && isTopLevel(skill.id) && isMet(skill.loaded, tags);
          return loadsItself || (skill.placement !== "history" && loadedPaths.has(skillPath(skill)));
        }),
      );
      const skills = await Promise.all(wanted.map(withContent));
      return {
        system: skills.filter((skill) => skill.placement === "system"),
        transient: skills.filter((skill) => skill.placement === "transient"),
      };
    },

    commands: async () =>
      [...commandsByName(index, now())].map(([name, { id, origin, description, argumentHint }]) => ({
        name,
        description,
        argumentHint,
        skillId: origin ? undefined : id,
      })),

    async expand(name, args = "") {
      const named = commandsByName(index, now());
      const found = named.get(name);
      if (found?.origin) return { text: withArguments((await withContent(found)).body, args) };
      if (!found && skillsCalled(index, name).length === 0) {
        throw new Error(`"${name}" is no skill or command that is available now.${didYouMean(name, named.keys())}`);
      }
      const skill = await withContent(selectSkill(index, found?.id ?? name, now()));
      if (skill.userInvocable === false)
        throw new Error(`Skill "${name}" is no command: it sets user-invocable to false.`);
      return { text: withArguments(skill.body, args), skill };
    },
  };
}
