// A folder's skills, kept from one command to the next. A run that finds them unchanged loads no parser.
import fs from "node:fs";
import path from "node:path";
import { type Observations, observe, stillHold } from "../disk.ts";
import { PACKAGE_ROOT } from "../package-root.ts";
import type { StandaloneOptions, Summary } from "./standalone.ts";

/** A file that a crash has cut short lacks this. */
const END = "\n\0end";

export interface Printout {
  warnings: string[];
  output: string | Uint8Array;
}

/** The first line of a cache file. The summary is the second, and the rest is the output for `question`. */
interface Header {
  key: string;
  observations: Observations;
  question?: string;
  warnings: string[];
}

/**
 * Has `answer` print something from a folder's skills. Where `question` says all else that the printout
 * depends on, and is the one that was stored, not even the summary is read.
 */
export async function answerFromSkills(
  options: StandaloneOptions,
  question: string | undefined,
  answer: (summary: Summary) => Promise<Printout>,
): Promise<Printout> {
  const file = path.join(options.root, ".seamwork", options.isListing ? "skill-list.cache" : "skills.cache");
  // Every install and build writes this file anew. A cache that came with a clone cannot know its stamp either.
  const { ino, ctimeMs } = fs.statSync(path.join(PACKAGE_ROOT, "dist/inspectable.js"));
  const key = JSON.stringify([ino, ctimeMs, options]);
  const stored = readIfCurrent(file, key);
  if (stored && question !== undefined && stored.question === question) return stored;
  if (stored) return answer(JSON.parse(stored.summary.toString()));

  const { loadStandalone, summarize } = await import("./standalone.ts");
  const { result: summary, observations } = observe(() => summarize(loadStandalone(options), options.isListing));
  const { warnings, output } = await answer(summary);
  // A command that was run in the wrong folder leaves nothing there.
  if (observations && summary.index.skills.some(({ modulePath }) => !modulePath.startsWith("/mod/_core/"))) {
    const header: Header = { key, observations, question, warnings };
    store(file, [JSON.stringify(header), JSON.stringify(summary), question === undefined ? "" : output].join("\n"));
  }
  return { warnings, output };
}

function readIfCurrent(file: string, key: string): (Header & { summary: Buffer; output: Buffer }) | undefined {
  try {
    const bytes = fs.readFileSync(file);
    const first = bytes.indexOf("\n");
    const second = bytes.indexOf("\n", first + 1);
    const header: Header = JSON.parse(bytes.toString("utf8", 0, first));
    const isWhole = second > 0 && bytes.subarray(-END.length).toString() === END;
    if (header.key !== key || !isWhole || !stillHold(header.observations)) return undefined;
    return { ...header, summary: bytes.subarray(first + 1, second), output: bytes.subarray(second + 1, -END.length) };
  } catch {
    // Without it, the files are read again.
    return undefined;
  }
}

function store(file: string, text: string): void {
  const folder = path.dirname(file);
  const draft = `${file}.${process.pid}`;
  try {
    if (fs.mkdirSync(folder, { recursive: true })) fs.writeFileSync(path.join(folder, ".gitignore"), "*\n");
    fs.writeFileSync(draft, text + END, { flag: "wx" });
    fs.renameSync(draft, file);
  } catch {
    // In a folder that cannot be written, each command is merely as slow as the first.
  }
}
