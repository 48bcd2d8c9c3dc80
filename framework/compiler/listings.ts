import type { AgentDefinition } from "../core/agents.ts";
import { modulePathOf, toAddress } from "../core/paths.ts";
import type { TreeFile } from "../core/tree.ts";
import type { ExtensionFile, ExtensionListing } from "../core/wire.ts";
import { agentIdOf, parseAgentFile } from "./agent-file.ts";
import { toDiagnostic } from "./errors.ts";
import type { Scope } from "./references.ts";
import { readData } from "./text.ts";
import { parseYaml } from "./yaml.ts";

const BUILT_IN_KINDS = ["html", "js", "skills"];

function parserFor(path: string): ((text: string) => unknown) | undefined {
  const agentId = agentIdOf(path);
  if (agentId) return (text) => parseAgentFile(text, agentId).agent;
  if (path.endsWith(".json")) return JSON.parse;
  return /\.ya?ml$/.test(path) ? (text) => parseYaml(text).value : undefined;
}

/** The agents' files that could be read. */
export function listedAgents(
  listings: ReadonlyMap<string, ExtensionListing>,
): (ExtensionFile & { data: AgentDefinition })[] {
  const files = listings.get("agents")?.files ?? [];
  return files.flatMap((file) =>
    file.data && agentIdOf(file.path) ? { ...file, data: file.data as AgentDefinition } : [],
  );
}

/** The files under `ext/`, by kind. Data is parsed here, so that no page needs a parser for it. */
export function compileListings({ app, tree, memo }: Scope): Map<string, ExtensionListing> {
  function describe(file: TreeFile, kind: string): ExtensionListing["files"][number] {
    const entry = {
      path: file.path,
      address: app.base + toAddress(file.path.slice(1)),
      modulePath: modulePathOf(file.path),
    };
    const parse = BUILT_IN_KINDS.includes(kind) ? undefined : parserFor(file.path);
    if (!parse) return entry;
    try {
      const text = memo.get(`data ${file.path}`, file.location, () => readData(file.location));
      return { ...entry, data: parse(text) };
    } catch (error) {
      return { ...entry, problem: toDiagnostic(file.path, "is left out", error) };
    }
  }
  return new Map([...tree.kinds].map(([kind, files]) => [kind, { files: files.map((file) => describe(file, kind)) }]));
}
