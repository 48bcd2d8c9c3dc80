import { agentIdOf, parseAgentFile } from "../../compiler/agent-file.ts";
import { orRefuse, UserError } from "../../compiler/errors.ts";
import type { Summary } from "../../compiler/skills/standalone.ts";
import { readData } from "../../compiler/text.ts";
import type { AgentDefinition } from "../../core/agents.ts";
import { didYouMean } from "../../core/nearest.ts";

type AgentFile = Summary["agents"][number] & { id: string };

function read({ path, location, id }: AgentFile): AgentDefinition {
  return orRefuse(path, () => parseAgentFile(readData(location), id)).agent;
}

function nameOf(file: AgentFile): string | undefined {
  try {
    return read(file).name;
  } catch {
    // A broken file is refused only to those who ask for it.
    return undefined;
  }
}

/** By its file's id, or else by its name. */
export function findAgent({ agents }: Summary, wanted: string): AgentDefinition {
  const files = agents.flatMap((file) => {
    const id = agentIdOf(file.path);
    return id ? { ...file, id } : [];
  });
  const ids = files.map(({ id }) => id);
  const isId = ids.includes(wanted);
  const [file, rival] = files.filter((each) => (isId ? each.id : nameOf(each)) === wanted);
  if (!file) throw new UserError(`"${wanted}" is no agent.${didYouMean(wanted, ids)}`);
  if (rival) throw new UserError(`The agent "${wanted}" is ambiguous: it is both ${file.path} and ${rival.path}.`);
  return read(file);
}
