// The tool with which the agent acts.
import { forModel, skillSection, stringsSchema } from "seamwork/agent";
import { describeValue } from "./describe-value.js";

const TIME_LIMIT_MS = 120_000;
const MAX_RESULT_CHARACTERS = 50_000;
const AsyncFunction = (async () => {}).constructor;

const DESCRIPTION = [
  "Run JavaScript in the page, as the body of an async function.",
  'It may use await, the DOM, the global `space`, and `await import("/mod/...")`.',
  "You get what it returns and what it logs.",
].join(" ");

/** `approve(code, signal)` resolves to whether the person allows the run. */
export function javascriptTool(library, approve) {
  return {
    name: "run_javascript",
    description: DESCRIPTION,
    inputSchema: stringsSchema({ code: "The function's body" }),
    async run({ code }, signal) {
      // Made first, so that nobody is asked about code that does not parse.
      const task = new AsyncFunction("console", code);
      if (!(await approve(code, signal))) throw new Error("The person did not allow this code, and it was not run.");
      return runCode(task, forModel(library), signal);
    },
  };
}

async function runCode(task, library, signal) {
  const lines = [];
  const loaded = new Map();
  const restore = standInForSkills(library, loaded);
  let isError = false;
  try {
    const value = await Promise.race([task(recordingConsole(lines)), interruption(signal)]);
    // A skill's body follows anyway, and need not be sent twice.
    const isSkill = [...loaded.values()].includes(value);
    if (value !== undefined) lines.push(isSkill ? loadNote(value) : describeValue(value));
  } catch (error) {
    isError = true;
    lines.push(describeValue(error));
  } finally {
    restore();
  }

  const all = [...loaded.values()];
  const notes = all.map((skill) => (skill.placement === "history" ? skillSection(skill) : loadNote(skill)));
  const text = [...new Set([clipped(lines.join("\n")), ...notes])].filter(Boolean).join("\n\n");
  if (isError) throw new Error(text);
  return text || "It ran, and returned nothing.";
}

function loadNote({ id, placement, loadResponseText }) {
  return `${id}: ${placement === "history" ? "skill loaded" : loadResponseText}`;
}

/** On `space.skills` itself, so that the allow-list holds for a helper that the code imports too. */
function standInForSkills(library, loaded) {
  const original = { ...space.skills };
  Object.assign(space.skills, library, {
    async load(id) {
      const skill = await library.load(id);
      loaded.set(skill.id, skill);
      return skill;
    },
  });
  return () => Object.assign(space.skills, original);
}

function recordingConsole(lines) {
  const recorders = ["log", "info", "warn", "error", "debug", "table", "dir"].map((level) => [
    level,
    (...values) => lines.push(values.map(describeValue).join(" ")),
  ]);
  return { ...console, ...Object.fromEntries(recorders) };
}

/** Code cannot be stopped. It can only be no longer waited for. */
function interruption(signal) {
  const either = AbortSignal.any([signal, AbortSignal.timeout(TIME_LIMIT_MS)]);
  return new Promise((_, reject) => {
    either.addEventListener("abort", () => {
      const cause = signal.aborted ? "The person stopped the run" : `${TIME_LIMIT_MS / 1000} s have passed`;
      reject(`${cause}. The code has not ended, and may still be running.`);
    });
  });
}

function clipped(text) {
  const excess = text.length - MAX_RESULT_CHARACTERS;
  return excess > 0
    ? `${text.slice(0, MAX_RESULT_CHARACTERS).toWellFormed()}\n[${excess} more characters are left out.]`
    : text;
}
