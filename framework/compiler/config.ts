import fs from "node:fs";
import path from "node:path";
import { z } from "zod";
import { didYouMean } from "../core/nearest.ts";
import { orRefuse, Unreadable, UserError } from "./errors.ts";
import { readData } from "./text.ts";
import { parseYaml, type Yaml } from "./yaml.ts";

export const CONFIG_FILE = "seamwork.yaml";

// A key with nothing after it, as when its items are commented out, is `null`.
function names(description: string) {
  const list = z.array(z.string("must be text").min(1, "must not be empty"), "must be a list, such as [a, b]");
  return list
    .nullish()
    .describe(description)
    .transform((items) => items ?? []);
}

const appSchema = z.strictObject(
  {
    use: names("First-party modules, such as router, onscreen_menu, dashboard, visual and inspector"),
    layers: names("Folders that hold a mod/, relative to the app, lowest first"),
    disable: names("Modules (acme/notes), or folders and files (/mod/acme/notes/view.html), to switch off"),
    hosts: names("Further host names that dev and serve answer to"),
    config: z
      .record(z.string(), z.unknown(), "must be a map of names and values")
      .nullish()
      .describe("Public values, which pages read with space.config.get")
      .transform((map) => map ?? {}),
  },
  "must be a map of keys and values",
);

// Other keys are the author's own, such as a title or a version.
const moduleSchema = z.looseObject(
  { needs: names("The modules that this one brings in") },
  "must be a map of keys and values",
);

export type Config = z.infer<typeof appSchema> & Pick<Yaml, "lineOf">;

export function configJsonSchema(): object {
  return z.toJSONSchema(appSchema, { io: "input", target: "draft-7" });
}

export function readConfig(root: string): Config {
  const location = path.join(root, CONFIG_FILE);
  const isThere = fs.existsSync(location);
  if (!isThere && fs.existsSync(path.join(root, "seamwork.yml"))) {
    throw new UserError(`seamwork.yml is never read. Rename it to ${CONFIG_FILE}.`);
  }
  return orRefuse(CONFIG_FILE, () => {
    const yaml = parseYaml(isThere ? readData(location) : "");
    return { ...validate(appSchema, yaml), lineOf: yaml.lineOf };
  });
}

/** The names in a `module.yaml`'s `needs`, each with its line. */
export function readNeeds(location: string): { name: string; line: number }[] {
  const yaml = parseYaml(readData(location));
  return validate(moduleSchema, yaml).needs.map((name, index) => ({ name, line: yaml.lineOf(["needs", index]) }));
}

function validate<Schema extends z.ZodObject>(schema: Schema, yaml: Yaml): z.infer<Schema> {
  const result = schema.safeParse(yaml.value ?? {});
  if (result.success) return result.data;

  const issue = result.error.issues[0] as z.core.$ZodIssue;
  if (issue.code === "unrecognized_keys") {
    const key = issue.keys[0] as string;
    throw new Unreadable(`"${key}" is not a key.${didYouMean(key, Object.keys(schema.shape))}`, yaml.lineOf([key]));
  }
  const subject = issue.path.length > 0 ? `"${z.core.toDotPath(issue.path)}"` : "the file";
  throw new Unreadable(`${subject} ${issue.message}`, yaml.lineOf(issue.path));
}
