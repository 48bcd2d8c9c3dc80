import path from "node:path";
import * as z from "zod";
import { didYouMean } from "../core/nearest.ts";
import { CONFIG_FILE } from "../core/paths.ts";
import { targetOf } from "./disk.ts";
import { orRefuse, UserError } from "./errors.ts";
import { networkKeys } from "./network-config.ts";
import { sandboxSection } from "./sandbox-config.ts";
import { A_MAP, listOf, section, text, validate } from "./schemas.ts";
import { readData } from "./text.ts";
import { webSection } from "./web-config.ts";
import { parseYaml } from "./yaml.ts";

const SERVICES = ["files", "model", "mcp", "skills_api", "a2a"] as const;
export type Service = (typeof SERVICES)[number];

const service = z.enum(SERVICES, { error: ({ input }) => `is no service.${didYouMean(String(input), SERVICES)}` });

const appSchema = section({
  use: listOf(text, "First-party modules, such as router, onscreen_menu, dashboard and onscreen_agent"),
  layers: listOf(text, "Folders that hold a mod/, relative to the app, lowest first"),
  disable: listOf(text, "Modules (acme/notes), or folders and files (/mod/acme/notes/view.html), to switch off"),
  hosts: listOf(text, "Further host names that dev and serve answer to"),
  services: listOf(service, "What dev and serve offer beside the app's files"),
  ...networkKeys,
  skills: section({
    sources: listOf(text, "Folders of skills, relative to the app. Naming a dot-folder publishes it."),
    publish: z
      .boolean("must be true or false")
      .default(false)
      .describe("Whether to publish /llms.txt and /.well-known/agent-skills/"),
  }),
  web: webSection,
  sandbox: sandboxSection,
  config: z
    .record(z.string(), z.unknown(), "must be a map of names and values")
    .nullish()
    .describe("Public values, which pages read with space.config.get")
    .transform((map) => map ?? {}),
});

const pathMap = z.record(z.string(), text, A_MAP).nullish();

// Other keys are the author's own, such as a title or a version.
const moduleSchema = z.looseObject({ needs: listOf(text), borrows: pathMap, only_with: pathMap }, A_MAP);

export type Config = z.infer<typeof appSchema> & {
  /** The line of each item in these lists. */
  lines: Record<"use" | "disable" | "sources", number[]>;
};

export function configJsonSchema(): object {
  return z.toJSONSchema(appSchema, { io: "input", target: "draft-7" });
}

export function readConfig(root: string): Config {
  const location = path.join(root, CONFIG_FILE);
  if (!targetOf(location) && targetOf(path.join(root, "seamwork.yml"))) {
    throw new UserError(`seamwork.yml is never read. Rename it to ${CONFIG_FILE}.`);
  }
  return orRefuse(CONFIG_FILE, () => {
    const yaml = parseYaml(targetOf(location) ? readData(location) : "");
    const config = validate(appSchema, yaml);
    const linesOf = (items: string[], ...keys: string[]): number[] =>
      items.map((_, index) => yaml.lineOf([...keys, index]));
    const lines = {
      use: linesOf(config.use, "use"),
      disable: linesOf(config.disable, "disable"),
      sources: linesOf(config.skills.sources, "skills", "sources"),
    };
    const hosts = config.origin ? [...config.hosts, new URL(config.origin).hostname] : config.hosts;
    return { ...config, hosts, lines };
  });
}

/** A name in a `module.yaml`, with the path within the module that it is given for. */
export interface ManifestEntry {
  name: string;
  path: string;
  line: number;
}

export type ModuleManifest = Record<"needs" | "borrows" | "onlyWith", ManifestEntry[]>;

export function readModuleManifest(location: string): ModuleManifest {
  const yaml = parseYaml(readData(location));
  const manifest = validate(moduleSchema, yaml);
  const entriesIn = (key: "borrows" | "only_with"): ManifestEntry[] =>
    Object.entries(manifest[key] ?? {}).map(([path, name]) => ({ name, path, line: yaml.lineOf([key, path]) }));
  return {
    needs: manifest.needs.map((name, index) => ({ name, path: "", line: yaml.lineOf(["needs", index]) })),
    borrows: entriesIn("borrows"),
    onlyWith: entriesIn("only_with"),
  };
}
