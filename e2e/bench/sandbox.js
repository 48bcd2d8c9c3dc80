// A script's run through the skills API, beside the same script under the bare interpreter.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import path from "node:path";
import { promisify } from "node:util";
import { createFolder, startApp } from "seamwork/testing/playwright";
import { findInterpreters } from "../../dist/server/sandbox/interpreters.js";
import { page } from "../support/folders.js";
import { post, scriptSkill } from "../support/sandbox.js";
import { median, round, verdict } from "./numbers.js";

const MAX_EXTRA_MS = 30;
const IMPORTS = 'import { readFileSync } from "node:fs";';

/** Each prints the input in the current folder. TypeScript's floor is Node on the script with no types. */
const LANGUAGES = {
  python: { interpreter: "python3", ending: "py", code: 'print(open("input.json").read(), end="")' },
  javascript: {
    interpreter: "node",
    ending: "js",
    code: 'process.stdout.write(require("fs").readFileSync("input.json"));',
  },
  typescript: {
    interpreter: "node",
    ending: "ts",
    code: `${IMPORTS} const input: Buffer = readFileSync("input.json"); process.stdout.write(input);`,
    bare: ["mjs", `${IMPORTS} const input = readFileSync("input.json"); process.stdout.write(input);`],
  },
  bash: { interpreter: "bash", ending: "sh", code: "cat input.json" },
  ruby: { interpreter: "ruby", ending: "rb", code: 'print File.read("input.json")' },
};

async function time(run) {
  const began = performance.now();
  assert.equal((await run()).stdout, "[1]");
  return performance.now() - began;
}

export async function benchSandbox(runs) {
  const scripts = Object.entries(LANGUAGES).map(([name, { ending, code }]) => [`${name}.${ending}`, code]);
  const app = await startApp({
    files: {
      "index.html": page(),
      "seamwork.yaml": "services: [skills_api]",
      ...scriptSkill("mod/bench/scripts/ext/skills/bench", Object.fromEntries(scripts)),
    },
  });
  // The real programs, since a version manager's shim would slow the floor, as the server's variables can.
  const installed = await findInterpreters(() => true);
  const table = {};
  for (const [name, { interpreter, ending, code, bare = [ending, code] }] of Object.entries(LANGUAGES)) {
    const file = `script.${bare[0]}`;
    const cwd = createFolder({ [file]: bare[1], "input.json": "[1]" });
    const program = installed.get(interpreter)?.executable ?? interpreter;
    const onHost = () => promisify(execFile)(program, [path.join(cwd, file)], { cwd, env: { PATH: "/usr/bin:/bin" } });
    const inSandbox = async () => (await post(app, `v1/skills/bench/scripts/${name}/run`, { input: [1] })).json();

    const first = await time(inSandbox);
    const times = { bare: [], sandboxed: [] };
    for (let index = 0; index < runs * 3; index++) {
      times.bare.push(await time(onHost));
      times.sandboxed.push(await time(inSandbox));
    }
    const [floor, sandboxed] = [median(times.bare), median(times.sandboxed)];
    table[name] = {
      "bare, ms": round(floor),
      "sandboxed, ms": round(sandboxed),
      "more, ms": round(sandboxed - floor),
      "first run, ms": round(first),
      target: verdict(`${MAX_EXTRA_MS} ms more at most`, sandboxed - floor <= MAX_EXTRA_MS),
    };
  }
  app.stop();
  return table;
}
