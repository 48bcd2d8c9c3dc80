import type { Config } from "../../compiler/config.ts";
import type { FoundSkill } from "../../compiler/skills/find.ts";
import { didYouMean } from "../../core/nearest.ts";
import { findScript, type Language, type SkillScript, scriptsIn } from "../../core/skill-scripts.ts";
import { Refusal } from "../refusal.ts";
import { archiveOf, type StagedFile } from "./archive.ts";
import { type Interpreter, MB, WORKSPACE } from "./job.ts";
import { Capture, type RunResult, withNote } from "./output.ts";
import { runQueue } from "./queue.ts";
import { openSandbox, SAY_READY } from "./sandbox.ts";
import { filesLinkedFromOutside, folderNameOf, roomFor, stageSkill } from "./stage.ts";
import { nameSuspects } from "./suspects.ts";
import { prepareForNode } from "./translator.ts";

export type { RunResult };

const MAX_INPUT_BYTES = 10 * MB;
/** How long after its timeout a run ends by itself, should the server be gone. */
const GRACE_SECONDS = 10;

const COMMANDS: Record<Language, [Interpreter, ...string[]]> = {
  // Unbuffered, so that what it printed before a timeout is not lost.
  python: ["python3", "-u"],
  javascript: ["node"],
  typescript: ["node", "--enable-source-maps"],
  bash: ["bash"],
  ruby: ["ruby"],
};

const UNPACK_AND_RUN = `tar -xmf - -C / && cd "$1" && shift && unset OLDPWD && ${SAY_READY} && exec "$@" </dev/null`;

export interface ScriptRun {
  skill: FoundSkill;
  /** The skill's name, which its folder in the sandbox gets. */
  name: string;
  /** A script's id, its file's name, or the name that the skills API has given it. */
  script: string;
  /** The input as text, since a parse would round its long numbers. Without one, it is `{}`. */
  json?: string;
  settings: Pick<Config, "sandbox">;
  /** Whose share of the queue it takes. */
  owner: string;
  /** Ends the run, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** Whoever calls it has applied the gates and allow-lists. */
export async function runSkillScript(run: ScriptRun): Promise<RunResult> {
  const { sandbox: settings } = run.settings;
  const script = await scriptOf(run);
  const input = { content: Buffer.from(run.json ?? "{}") };
  if (input.content.length > MAX_INPUT_BYTES) {
    throw new Refusal(413, `The input is larger than ${MAX_INPUT_BYTES / MB} MB.`, "input");
  }

  const leftOut = filesLinkedFromOutside(run.skill);
  const whyLeftOut = `These links lead out of the skills' folder, and are left out: ${leftOut.join(", ")}.`;
  if (leftOut.includes(script.file)) throw new Refusal(404, whyLeftOut, "script");

  return runQueue.run(run.owner, settings, run.signal, async () => {
    const folder = `${WORKSPACE}/skills/${folderNameOf(run.name)}`;
    const staged = await stageSkill(run.skill, leftOut, settings.disk_mb * MB - roomFor(input.content.length));
    const [interpreter, ...flags] = COMMANDS[script.language];
    const files = new Map(staged).set("input.json", input);
    const entry = interpreter === "node" ? await prepareForNode(files, script.file) : script.file;
    const placed = new Map<string, StagedFile>([...files].map(([name, file]) => [`${folder}/${name}`, file]));
    placed.set("/tmp/skill_input.json", input);

    const command = ["sh", "-c", UNPACK_AND_RUN, "sh", folder, interpreter, ...flags, `${folder}/${entry}`];
    const job = { interpreter, command, settings, lastSecond: Math.ceil(settings.timeout) + GRACE_SECONDS };
    const sandbox = await openSandbox(job, archiveOf(placed), run.signal);
    const capture = new Capture(settings, run.signal, sandbox.kill);
    for (const stream of ["stdout", "stderr"] as const)
      sandbox[stream].on("data", (chunk) => capture.add(stream, chunk));
    const result = capture.finish(await sandbox.ended);
    const notes = [
      ...nameSuspects(staged, script.file, result.exit_code !== 0),
      ...(leftOut.length > 0 ? [whyLeftOut] : []),
    ];
    return { ...result, stderr: notes.reduce(withNote, result.stderr) };
  });
}

async function scriptOf({ skill, name, script: wanted }: ScriptRun): Promise<SkillScript> {
  const scripts = scriptsIn(skill.files.map(([file]) => file));
  const script =
    findScript(scripts, wanted) ?? (await import("../skills/named-script.ts")).scriptNamed(skill, scripts, wanted);
  if (script) return script;
  const names = scripts.map((each) => each.name);
  const hint = didYouMean(wanted, names) || " It has none in its scripts/ folder.";
  throw new Refusal(404, `Skill "${name}" has no script "${wanted}".${hint}`, "script");
}
