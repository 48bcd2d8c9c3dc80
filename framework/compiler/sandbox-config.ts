// The `sandbox` section of `seamwork.yaml`.
import * as z from "zod";
import { mayBeRounded } from "../core/long-numbers.ts";
import { section, text } from "./schemas.ts";

const NAME = /^[A-Za-z_]\w*$/;
const VARIABLES = "must be a list of names, such as [API_KEY], or a map of names and values";

/** A value of `null` stands for the server's own. */
type Variables = Record<string, string | null>;

const variableMap = z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()]));

function entriesOf(item: string | z.infer<typeof variableMap>): [string, string | null][] {
  if (typeof item !== "string") {
    return Object.entries(item).map(([name, value]) => [name, value === null ? null : String(value)]);
  }
  const [name = "", ...value] = item.split("=");
  return [[name, value.length > 0 ? value.join("=") : null]];
}

const variables = z
  .union([z.array(z.union([z.string(), variableMap])), variableMap], VARIABLES)
  .nullish()
  .describe("Variables for scripts. A name alone passes the server's own value.")
  .transform((given, context): Variables => {
    if (mayBeRounded(given)) context.addIssue("has a number that is too long to be read exactly. Put it in quotes");
    const entries = [given ?? []].flat().flatMap(entriesOf);
    for (const [name, value] of entries) {
      if (!NAME.test(name)) context.addIssue(`has "${name}", which is no name for a variable`);
      if (value?.includes("\0")) context.addIssue(`has a null character in the value of ${name}`);
    }
    return Object.fromEntries(entries);
  });

function whole(least: number, most: number, fallback: number, description: string) {
  const message = `must be a whole number from ${least} to ${most}`;
  return z.int(message).min(least, message).max(most, message).default(fallback).describe(description);
}

function seconds(fallback: number, description: string) {
  const message = "must be a number of seconds, above 0 and at most 86400";
  return z.number(message).positive(message).max(86_400, message).default(fallback).describe(description);
}

export const sandboxSection = section({
  env: variables,
  network: z.boolean("must be true or false").default(false).describe("Whether scripts can use the network"),
  timeout: seconds(60, "Seconds for one script or shell command"),
  memory_mb: whole(128, 1_048_576, 1024, "Memory for each process"),
  processes: whole(16, 65_536, 128, "Processes and threads in one sandbox"),
  disk_mb: whole(1, 1_048_576, 128, "Room in /workspace, and as much again in /tmp"),
  output_kb: whole(1, 65_536, 1024, "Output of one script or command, on each of its two streams"),
  concurrency: whole(1, 1024, 8, "Scripts and shell commands that run at once"),
  queue: whole(0, 10_000, 64, "Runs of one person that may wait"),
  shells: whole(1, 1024, 4, "Open shells of one person"),
  shell_idle: seconds(600, "Seconds after which an unused shell ends"),
  engine: z
    .enum(["auto", "bubblewrap", "docker"], "must be auto, bubblewrap or docker")
    .default("auto")
    .describe("auto is bubblewrap on Linux, and docker elsewhere"),
  image: text.optional().describe("The image for docker, in place of each language's official one"),
});

export type SandboxSettings = z.infer<typeof sandboxSection>;
