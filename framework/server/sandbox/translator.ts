// The native parser has no limit on recursion, and an overflow ends its process. So scripts, which anyone may write,
// are translated in a process of their own, which is kept for the next.
import { type ChildProcess, fork } from "node:child_process";
import path from "node:path";
import { PACKAGE_ROOT } from "../../compiler/package-root.ts";
import { languageOf, NODE_ENDING } from "../../core/skill-scripts.ts";
import { Refusal } from "../refusal.ts";
import type { StagedFile } from "./archive.ts";
import type { Sources, Translation } from "./translate.ts";

const PROGRAM = path.join(PACKAGE_ROOT, "dist/server/sandbox/translator-process.js");
const PATIENCE_MS = 20_000;
const IDLE_MS = 600_000;

let translator: ChildProcess | undefined;
let idle: NodeJS.Timeout | undefined;
/** One at a time, so that a crash is known to be the fault of the one in hand. */
let last: Promise<unknown> = Promise.resolve();

function start(): ChildProcess {
  const child = fork(PROGRAM, {
    execArgv: [],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  child.on("error", () => {}).unref();
  child.channel?.unref();
  return child;
}

function stop(): void {
  translator?.kill("SIGKILL");
  translator = undefined;
}

function ask(sources: Sources): Promise<Translation> {
  clearTimeout(idle);
  if (!translator?.connected) translator = start();
  const child = translator;
  return new Promise((resolve, reject) => {
    const patience = setTimeout(stop, PATIENCE_MS);
    function settle(translation?: Translation): void {
      clearTimeout(patience);
      child.off("message", settle).off("disconnect", settle);
      idle = setTimeout(stop, IDLE_MS).unref();
      const reason = "or a file that it imports, is too large or nests too deeply to be read";
      if (translation) resolve(translation);
      else reject(new Refusal(413, `${sources.entry}, ${reason}.`, "script"));
    }
    child.on("message", settle).on("disconnect", settle).send(sources);
  });
}

/** Most JavaScript imports no file of its skill, and keeps to one kind of module. */
function runsAsItIs(name: string, text: string): boolean {
  const mayMix = /\b(import|export|await)\b/.test(text) && /\b(require|module|__dirname|__filename)\b/.test(text);
  return NODE_ENDING.test(name) && !mayMix && !/["']\.\.?[/"']/.test(text);
}

/** Adds to `files` what Node needs to run `entry`, and gives the file to start with. */
export async function prepareForNode(files: Map<string, StagedFile>, entry: string): Promise<string> {
  if (runsAsItIs(entry, String(files.get(entry)?.content))) return entry;
  const texts = new Map<string, string>();
  for (const [name, { content }] of files) {
    if (name.endsWith(".json")) texts.set(name, "");
    else if (languageOf(name)?.endsWith("script")) texts.set(name, content.toString());
  }
  const asked = last.then(() => ask({ entry, texts }));
  last = asked.catch(() => {});
  const translation = await asked;
  for (const [name, text] of translation.texts) files.set(name, { content: Buffer.from(text), isExecutable: true });
  return translation.entry;
}
