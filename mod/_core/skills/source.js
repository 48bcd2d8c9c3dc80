// Where the page gets its skills: from the server, or without the service from the page's own catalog.
import { withoutToolSkills } from "seamwork/agent";
import { server } from "./server.js";

export const hasService = space.app.services.includes("skills_api");

const UNKNOWN_HERE = { tags: [], scripts: [], visibility: "system" };

function toSummary({ id, name, description, modulePath }) {
  return { ...UNKNOWN_HERE, id, name, description, source: modulePath, state: "listed", reason: "Listed." };
}

function toConflict({ id, modulePaths }) {
  const reason = `Left out: it is in both ${modulePaths.join(" and ")}.`;
  return { ...UNKNOWN_HERE, id, name: id, description: "", state: "conflict", reason };
}

const catalog = {
  async list({ search, offset, limit }) {
    // With no server, no agent has the tools that some skills teach.
    const { skills, conflicts } = await withoutToolSkills(space.skills).catalog();
    const words = search.toLowerCase().split(/\s+/);
    const matching = [...skills.map(toSummary), ...conflicts.map(toConflict)].filter(({ id, name, description }) =>
      words.every((word) => `${id} ${name} ${description}`.toLowerCase().includes(word)),
    );
    return { skills: matching.slice(offset, offset + limit), total: matching.length };
  },

  async get(id) {
    const skill = await space.skills.read(id);
    return { ...toSummary(skill), content: skill.body, files: skill.files };
  },
};

export const source = hasService ? server : catalog;

/** Gives a function that calls `load`, and resolves to nothing if it has been called again meanwhile. */
export function latestOnly(load) {
  let latest;
  return async (...args) => {
    const outcome = load(...args).then(
      (value) => ({ value, failure: "" }),
      (error) => ({ failure: error.message }),
    );
    latest = outcome;
    await outcome;
    return latest === outcome ? outcome : undefined;
  };
}
