import fs from "node:fs";
import os from "node:os";
import { readConfig } from "../../compiler/config.ts";
import { UserError } from "../../compiler/errors.ts";
import { loadStandalone, summarize } from "../../compiler/skills/standalone.ts";
import { describe, messageOf } from "../../core/diagnostic.ts";
import { scriptsIn } from "../../core/skill-scripts.ts";
import { type RunResult, runSkillScript } from "../../server/sandbox/run-script.ts";
import { skillToRun } from "../../server/sandbox/skill-to-run.ts";
import type { Flags } from "../flags.ts";
import { readApp } from "../options.ts";
import { printable, warn, write } from "../terminal.ts";
import { libraryOf, viewOf } from "./view.ts";

const USAGE = "seamwork skills run ID SCRIPT --input JSON";

function readInput({ input: given }: Flags): string | undefined {
  if (given === undefined) return undefined;
  try {
    const json = given.startsWith("@") ? new TextDecoder().decode(fs.readFileSync(given.slice(1))) : given;
    JSON.parse(json);
    return json;
  } catch (error) {
    throw new UserError(`--input must be JSON, such as '{"query": "hello"}', or @FILE: ${messageOf(error)}`);
  }
}

/** Aborts when the person, or the system, ends the command. */
function untilInterrupted(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.once(name, () => {
      process.exitCode = 128 + os.constants.signals[name];
      controller.abort();
    });
  }
  return controller.signal;
}

export async function run(words: string[], flags: Flags): Promise<void> {
  const [id, script, extra] = words;
  if (id === undefined) throw new UserError(`"skills run" needs a skill's id and a script: ${USAGE}`);
  if (extra !== undefined) throw new UserError(`"skills run" takes no "${extra}": ${USAGE}`);
  const json = readInput(flags);
  const folder = loadStandalone({ ...readApp(flags.app, flags), withAgents: "agent" in flags });
  const library = await libraryOf(await viewOf(summarize(folder), flags));
  const settings = readConfig(folder.root);
  const signal = untilInterrupted();

  let result: RunResult;
  try {
    const found = await skillToRun(library, folder.found.values(), id);
    if (script === undefined) {
      const names = scriptsIn(found.skill.files.map(([file]) => file)).map(({ name }) => name);
      throw new Error(`"skills run" needs a script. Skill "${id}" has ${names.join(", ") || "none"}.`);
    }
    result = await runSkillScript({ ...found, script, json, settings, owner: "", signal });
  } catch (error) {
    if (signal.aborted) return;
    // One of them may be the cause.
    for (const diagnostic of folder.index.diagnostics) warn(describe(diagnostic));
    throw new UserError(messageOf(error));
  }

  process.exitCode = result.exit_code;
  if (flags.json) return write(`${JSON.stringify(result)}\n`);
  write(process.stdout.isTTY ? printable(result.stdout) : result.stdout);
  process.stderr.write(process.stderr.isTTY ? printable(result.stderr) : result.stderr);
}
