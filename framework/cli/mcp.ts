import type { Tool } from "../agent/tool.ts";
import { readConfig } from "../compiler/config.ts";
import { inputsOf } from "../compiler/inputs.ts";
import { loadStandalone, type Standalone, summarize } from "../compiler/skills/standalone.ts";
import { type Diagnostic, describe, messageOf } from "../core/diagnostic.ts";
import type { SkillLibrary } from "../core/library.ts";
import { Watcher } from "../server/watch.ts";
import type { Flags } from "./flags.ts";
import { readApp } from "./options.ts";
import { libraryOf, viewOf } from "./skills/view.ts";
import { warn } from "./terminal.ts";

/** Lets the writes of one save or install land before the files are read. */
const QUIET_MS = 30;

interface Offered {
  library: SkillLibrary;
  /** Beside the skill tools. */
  tools: Tool[];
}

export async function mcp(app: string | undefined, flags: Flags): Promise<void> {
  const load = (): Standalone => loadStandalone({ ...readApp(app, flags), withAgents: "agent" in flags });
  await (flags.config ? printConfig(load(), flags) : serve(load, flags));
}

async function printConfig(folder: Standalone, flags: Flags): Promise<void> {
  const { eligibleServers } = await import("../compiler/skills/mcp-servers.ts");
  for (const diagnostic of folder.sources.diagnostics) warn(describe(diagnostic));
  const diagnostics: Diagnostic[] = [];
  const servers = eligibleServers(folder.sources.list, (await viewOf(summarize(folder), flags)).tags, diagnostics);
  for (const diagnostic of diagnostics) warn(describe(diagnostic));
  console.log(JSON.stringify({ mcpServers: Object.fromEntries(servers) }, null, 2));
}

async function serve(load: () => Standalone, flags: Flags): Promise<void> {
  let printed = new Set<string>();
  let timer: NodeJS.Timeout | undefined;
  const watcher = new Watcher(() => {
    clearTimeout(timer);
    timer = setTimeout(reload, QUIET_MS).unref();
  });

  async function read(): Promise<Offered> {
    const began = Date.now();
    const folder = load();
    // The folder may be a large repository, of which only the skills matter.
    watcher.watch({ ...inputsOf(folder, ""), folders: [] }, began);
    const lines = new Set(folder.index.diagnostics.map(describe));
    for (const line of lines) if (!printed.has(line)) warn(line);
    printed = lines;
    const view = await viewOf(summarize(folder), flags);
    // Unless it stands for an agent, a client has none of the built-in tools.
    const library = await libraryOf({ ...view, tools: view.tools ?? [] });
    if (!flags["allow-scripts"]) return { library, tools: [] };
    const { scriptTool } = await import("../server/sandbox/script-tool.ts");
    return { library, tools: [scriptTool(library, folder, readConfig(folder.root), "")] };
  }

  async function reload(): Promise<void> {
    try {
      offered = await read();
      await servers.refresh();
    } catch (error) {
      warn(`${messageOf(error)} The last good skills are still being offered.`);
    }
  }

  const [{ serveStdio }, { SkillServers }] = await Promise.all([
    import("@modelcontextprotocol/server/stdio"),
    import("../server/mcp/server.ts"),
  ]);
  let offered = await read();
  const servers = new SkillServers({ library: async () => offered.library, tools: () => offered.tools });
  serveStdio(() => servers.create(true), { onerror: (error) => warn(error.message) });
}
