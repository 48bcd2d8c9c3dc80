// The skills of a folder, for the command line and stdio MCP. It needs no app, and looks at nothing but skills.
import path from "node:path";
import type { SkillIndex } from "../../core/catalog.ts";
import type { Choices } from "../../core/choices.ts";
import type { Diagnostic } from "../../core/diagnostic.ts";
import { type ModuleTree, resolveTree } from "../../core/tree.ts";
import { runsServerTools } from "../agent-tools.ts";
import { readConfig } from "../config.ts";
import { statOf } from "../disk.ts";
import { type FolderLayer, realFolder } from "../layers.ts";
import { loadModules } from "../modules.ts";
import type { Entry, Narrow } from "../scan.ts";
import { type CompiledSkills, compileSkills } from "./compile.ts";
import type { FoundSkill } from "./find.ts";
import { readSkillHead } from "./skill-file.ts";
import { loadSources, type Sources } from "./sources.ts";

export interface StandaloneOptions {
  root: string;
  layers: string[];
  data?: string;
  /** Leaves out all that lies beside a `SKILL.md`, nested skills too. */
  isListing?: boolean;
  withAgents?: boolean;
}

export interface Standalone extends CompiledSkills {
  root: string;
  layers: FolderLayer[];
  tree: ModuleTree;
  sources: Sources;
}

export interface Summary {
  root: string;
  index: SkillIndex;
  /** Empty for a listing, which loads nothing. */
  found: FoundSkill[];
  choices?: Choices;
  agents: { path: string; location: string }[];
}

export function loadStandalone(options: StandaloneOptions): Standalone {
  const root = realFolder(options.root, "The folder");
  const config = readConfig(root);
  const inSkills: Narrow = (_, folder) => (options.isListing ? skillFileIn(folder) : undefined);
  // Where no service brings the built-in skills, an agent's file may.
  const kinds = options.withAgents || !runsServerTools(config) ? ["skills", "agents"] : ["skills"];
  const met = new Set<string>();
  const narrow: Narrow = (source, folder) => {
    if (source.includes("/ext/skills/")) return inSkills(source, folder);
    if (/^\/mod\/[^/]+\/[^/]+\/ext$/.test(source)) return entriesNamed(folder, kinds);
    if (!/^\/mod\/[^/]+\/[^/]+$/.test(source)) return undefined;
    met.add(source);
    return entriesNamed(folder, ["module.yaml", "ext"]);
  };

  const diagnostics: Diagnostic[] = [];
  const { layers, disabled } = loadModules(
    root,
    config,
    { layers: options.layers, data: options.data, narrow, met },
    diagnostics,
  );
  const sources = loadSources(root, config, { audience: "owner", narrow: inSkills });
  const tree = resolveTree(layers, disabled);
  return { ...compileSkills({ tree, sources, diagnostics }, readSkillHead), root, layers, tree, sources };
}

/** What the command line needs, as plain data. */
export function summarize({ root, index, found, sources, tree }: Standalone, isListing = false): Summary {
  const agents = (tree.kinds.get("agents") ?? []).map(({ path, location }) => ({ path, location }));
  return { root, index, found: isListing ? [] : [...found.values()], choices: sources.choices, agents };
}

function entriesNamed(folder: string, names: string[]): Entry[] {
  return names.flatMap((name): Entry[] => {
    const stats = statOf(folder + path.sep + name);
    return stats ? [[name, stats]] : [];
  });
}

function skillFileIn(folder: string): Entry[] | undefined {
  const stats = statOf(`${folder + path.sep}SKILL.md`);
  return stats?.isFile() ? [["SKILL.md", stats]] : undefined;
}
