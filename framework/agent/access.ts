// Narrower views of a library. Each holds on load as it does on listing.
import { type SkillIdentity, whyDisallowed } from "../core/agents.ts";
import type { Catalog, Skill } from "../core/catalog.ts";
import type { LoadedSkill, SkillLibrary } from "../core/library.ts";

/** Why a skill is out of reach, worded to follow its name. */
type Objection = (skill: SkillIdentity & Pick<Skill, "disableModelInvocation">) => string | undefined;

function narrowed(library: SkillLibrary, object: Objection): SkillLibrary {
  async function catalog(): Promise<Catalog> {
    const { skills, autoLoadedSkills, conflicts, contextTags } = await library.catalog();
    return {
      skills: skills.filter((skill) => !object(skill)),
      autoLoadedSkills: autoLoadedSkills.filter((skill) => !object(skill)),
      conflicts: conflicts.filter(({ id }) => !object({ id, name: id })),
      contextTags,
    };
  }
  const read = async (id: string): Promise<LoadedSkill> => vetted(await library.read(id), object);
  return {
    ...library,
    catalog,
    read,
    load: async (id) => library.load((await read(id)).id),

    async commands() {
      const [commands, { skills }] = await Promise.all([library.commands(), library.catalog()]);
      const byId = new Map(skills.map((skill) => [skill.id, skill]));
      return commands.filter(
        ({ skillId }) => skillId === undefined || !object(byId.get(skillId) ?? { id: skillId, name: "" }),
      );
    },

    async expand(name, args) {
      const expanded = await library.expand(name, args);
      if (expanded.skill) vetted(expanded.skill, object);
      return expanded;
    },
  };
}

function vetted(skill: LoadedSkill, object: Objection): LoadedSkill {
  const objection = object(skill);
  if (objection) throw new Error(`Skill "${skill.id}" ${objection}`);
  return skill;
}

/**
 * Only the skills in an agent's `available_skills`, whoever asks. Given the `tools` that it has,
 * the wildcard leaves out the skills whose `metadata.tools` asks for more.
 */
export function withAllowList(
  library: SkillLibrary,
  allowList: readonly string[],
  tools?: readonly string[],
): SkillLibrary {
  if (allowList.includes("*") && !tools) return library;
  const object: Objection = (skill) => {
    const reason = whyDisallowed(skill, allowList, tools);
    return reason && `is not allowed: ${reason}`;
  };
  const { read, ...others } = narrowed(library, object);
  return {
    ...others,
    read,
    readResource: async (id, name) => library.readResource((await read(id)).id, name),

    async inPrompt() {
      const { system, transient } = await library.inPrompt();
      return {
        system: system.filter((skill) => !object(skill)),
        transient: transient.filter((skill) => !object(skill)),
      };
    },
  };
}

/** For a caller from outside, which has none of the built-in tools. */
export function withoutToolSkills(library: SkillLibrary): SkillLibrary {
  return withAllowList(library, ["*"], []);
}

/** Less what only a person may invoke. Once one has, the model may need that skill's files, so those stay in reach. */
export function forModel(library: SkillLibrary): SkillLibrary {
  return narrowed(library, ({ disableModelInvocation }) =>
    disableModelInvocation ? "is not available: only a person may invoke it (disable-model-invocation)." : undefined,
  );
}
