import { type AgentDefinition, isNamedBy, missingTools } from "../../core/agents.ts";
import { groupBy } from "../../core/collections.ts";
import type { Diagnostic } from "../../core/diagnostic.ts";
import { didYouMean, didYouMeanIfNear, findTypo } from "../../core/nearest.ts";
import { AGENT_KEYS, agentIdOf, parseAgentFile } from "../agent-file.ts";
import { sharedAgents } from "../agent-tools.ts";
import { listedAgents } from "../listings.ts";
import type { Model } from "../model.ts";
import { lineAt, readData } from "../text.ts";
import { checkToolsOfSkills, findToolProblem } from "./tools.ts";

export function checkAgents(model: Model): Diagnostic[] {
  const files = listedAgents(model.listings);
  const twins = [...groupBy(files, ({ data }) => data.id)].flatMap(([id, [first, ...others]]) =>
    others.map(({ path }): Diagnostic => {
      const message = `is ambiguous: ${first?.modulePath} has an agent "${id}" too. Rename one.`;
      return { severity: "error", file: path, line: 1, message };
    }),
  );
  const shared = sharedAgents(model.app.layers, model.app.disabled);
  return [...twins, ...files.flatMap(({ path }) => checkAgent(model, path, shared)), ...checkToolsOfSkills(model)];
}

function checkAgent({ app, tree, skills, memo }: Model, file: string, shared: AgentDefinition[]): Diagnostic[] {
  const location = tree.files.get(file)?.location ?? "";
  const text = memo.get(`data ${file}`, location, () => readData(location));
  const { agent, written, mistakes } = parseAgentFile(text, agentIdOf(file) ?? "");
  const findings: Diagnostic[] = mistakes.map((mistake) => ({ ...mistake, file }));
  function add(severity: Diagnostic["severity"], word: string, after: string, message: string): void {
    const line = lineAt(text, Math.max(0, text.indexOf(word, text.indexOf(after))));
    findings.push({ severity, file, line, message });
  }

  const ids = skills.index.skills.map(({ id }) => id);
  const { withheld } = app.sources;
  for (const entry of agent.availableSkills) {
    const named = skills.index.skills.filter((skill) => isNamedBy(entry, skill));
    const missing = [...new Set(named.flatMap((skill) => missingTools(skill, agent.tools)))];
    if (missing.length > 0) {
      const message = `allows the skill "${entry}", but lacks its tools. Add ${missing.join(", ")} to tools.builtin.`;
      add("warning", entry, "available_skills", message);
    }
    if (entry === "*" || named.length > 0) continue;
    const hint =
      withheld.length > 0
        ? didYouMeanIfNear(entry, ids) ||
          ` Skills in ${withheld.join(" and ")} count here only if skills.sources names the folder.`
        : didYouMean(entry, ids);
    add("error", entry, "available_skills", `allows the skill "${entry}", which is unknown.${hint}`);
  }
  for (const tool of agent.tools) {
    const problem = findToolProblem(tool, agent, shared, app.config);
    if (problem) add(problem.severity, tool, "builtin", `asks for the tool "${tool}", which ${problem.reason}`);
  }

  const toolKeys = Object.keys(written.tools ?? {});
  const slips = [
    ...Object.keys(written).map((key) => [key, findTypo(key, AGENT_KEYS)]),
    ...toolKeys.map((key) => [key, findTypo(key, ["builtin"])]),
  ];
  for (const [key = "", meant] of slips) {
    if (meant && meant !== key)
      add("warning", key, "", `has the key "${key}", which is not understood. Did you mean "${meant}"?`);
  }
  // In TOML, a key that follows a table's heading belongs to that table.
  for (const key of toolKeys.filter((name) => AGENT_KEYS.includes(name))) {
    add("error", key, "tools", `has "${key}" under "tools", where it is not understood. Move it above.`);
  }
  return findings;
}
