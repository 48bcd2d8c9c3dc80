// Plugins' MCP servers are only ever listed. To start one would run a cloned folder's code.
import fs from "node:fs";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import type { Diagnostic } from "../../core/diagnostic.ts";
import { toDiagnostic } from "../errors.ts";
import { validate } from "../schemas.ts";
import { readData } from "../text.ts";
import type { Source } from "./sources.ts";

const FILE = ".mcp.json";
/** A plugin names its own files through this, which a client that is not given the plugin cannot fill in. */
const ROOT_VARIABLE = /\$\{CLAUDE_PLUGIN_ROOT\}/g;

const schema = z.record(z.string(), z.unknown(), "must be a map of servers");
const server = z.union([z.looseObject({ command: z.string() }), z.looseObject({ url: z.string() })]);

/** The servers of a plugin's `.mcp.json`, which may or may not lie under `mcpServers`. */
export function readServers({ name, folder }: Source, diagnostics: Diagnostic[]): [name: string, server: object][] {
  const file = `${name}/${FILE}`;
  const location = path.join(folder, FILE);
  if (!fs.existsSync(location)) return [];
  try {
    const withRoot = (_: string, value: unknown): unknown =>
      typeof value === "string" ? value.replace(ROOT_VARIABLE, () => folder) : value;
    const written = JSON.parse(readData(location), withRoot);
    const entries = Object.entries(validate(schema, { value: written?.mcpServers ?? written, lineOf: () => 1 }));
    return entries.filter((entry): entry is [string, object] => {
      const { success } = server.safeParse(entry[1]);
      const message = `has a server "${entry[0]}", which is left out: it needs a "command" or a "url".`;
      if (!success) diagnostics.push({ severity: "error", file, line: 1, message });
      return success;
    });
  } catch (error) {
    diagnostics.push(toDiagnostic(file, "is left out", error));
    return [];
  }
}

/** The servers that a domain among `tags` admits, by name. The first plugin keeps a name that several use. */
export function eligibleServers(sources: Source[], tags: string[], diagnostics: Diagnostic[]): Map<string, object> {
  const servers = new Map<string, object>();
  for (const source of sources) {
    if (!source.admissions?.some(({ domain, mcp }) => mcp && tags.includes(domain))) continue;
    for (const [name, settings] of readServers(source, diagnostics)) {
      if (!servers.has(name)) servers.set(name, settings);
      else if (!isDeepStrictEqual(servers.get(name), settings)) {
        const message = `has a server "${name}", which is left out: an earlier plugin has another of that name.`;
        diagnostics.push({ severity: "warning", file: `${source.name}/${FILE}`, message });
      }
    }
  }
  return servers;
}
