import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, test } from "@playwright/test";
import { runProgram } from "seamwork/testing/playwright";
import { startProgram } from "../../dist/testing/programs.js";
import { createFolder, page } from "../support/folders.js";
import { COMMAND } from "../support/product.js";
import { countProcesses, scriptSkill, WAIT } from "../support/sandbox.js";

const ECHO = { "echo.sh": "cat input.json" };
const LONG_NAME = "é".repeat(90);

const FILES = {
  "index.html": page(),
  "seamwork.yaml": "services: [mcp]\nskills: {sources: [.claude/skills]}",
  "mod/acme/team/ext/agents/narrow.md": '---\nname = "narrow"\n[[available_skills]]\nid = "gated"\n---\n',
  ...scriptSkill(".claude/skills/gated", ECHO, "description: Gated\nmetadata: {when: {tags: [admin]}}"),
  ...scriptSkill(".claude/skills/manual", ECHO, "description: Manual\ndisable-model-invocation: true"),
  ...scriptSkill(
    ".claude/skills/odd",
    { "where.sh": "pwd; ls; cat linked.txt" },
    `name: ../${LONG_NAME}\ndescription: Odd`,
  ),
  ".claude/skills/odd/data.txt": "inside",
  ".claude/skills/odd/linked.txt": { link: "data.txt" },
  ...scriptSkill(".claude/skills/slips", {
    "fractions.py": "print('mine')",
    "direct.py": "import sys, fractions",
    "indirect.py": "import statistics",
    "unharmed.py": "print('fine')",
    "latin.js": Buffer.from('console.log("café")', "latin1"),
  }),
  ...scriptSkill(".claude/skills/kit", {
    ...ECHO,
    "wait.sh": WAIT,
    "fail.py": "import sys, helper\nprint(helper.WORD)\nsys.exit(7)",
    "helper.py": "WORD = 'sibling'",
    "windows.sh": "\uFEFF#!/bin/bash\r\nif true; then\r\n  scripts/echo.sh\r\nfi\r\n",
    "returns.sh": "#!/bin/bash\recho one\recho two\r",
    "LOUD.JS": 'import os from "node:os"; console.log(os.hostname());',
    "mixed.ts": `import { one } from "./typed"; import { one as again } from "./typed.js"; import input from "../input.json";
      import os = require("os"); const { two } = require("./plain");
      if (require.main === module) console.log(one, again, two, input, os.hostname(), __dirname);`,
    "mixed_plain.js": `import { one } from "./typed.ts"; console.log(one, require("./plain").two);`,
    "typed.ts": "enum Number { One = 1 }\nexport const one: number = Number.One;",
    "plain.js": "exports.two = 2;",
    "throws.ts": "interface Gone {\n  a: 1;\n}\n\nthrow new Error('Late');",
    "broken.ts": "\nconst = 1;",
    "deep.ts": "[".repeat(200_000),
  }),
};

let folder;
test.beforeAll(() => {
  const outside = createFolder({ "secret.txt": "outside" });
  folder = createFolder({ ...FILES, ".claude/skills/odd/outside.txt": { link: path.join(outside, "secret.txt") } });
});

const run = (...args) => runIn({}, ...args);
const runIn = (env, ...args) =>
  runProgram(COMMAND, ["skills", "run", "--app", folder, ...args], { env: { ...process.env, ...env } });
const outputOf = async (...args) => (await run(...args)).output;
const refusal = (text) => ({ status: 1, output: expect.stringContaining(text) });

test("skills run prints a script's output or its whole result, and exits as the script does", async () => {
  const [plain, failed, json, bad, bare] = await Promise.all([
    run("kit", "echo", "--input", '{"a": [1]}'),
    run("kit", "scripts/fail.py"),
    run("kit", "fail.py", "--json"),
    run("kit", "echo", "--input", "{a}"),
    run("gated", "--tags", "admin"),
  ]);
  expect(plain).toEqual({ status: 0, output: '{"a": [1]}' });
  expect(failed).toEqual({ status: 7, output: "sibling\n" });
  expect(JSON.parse(json.output)).toMatchObject({ stdout: "sibling\n", exit_code: 7, timed_out: false });
  expect(bad).toEqual(refusal("--input must be JSON"));
  expect(bare).toEqual(refusal('Skill "gated" has echo.'));
});

test("gates and allow-lists hold for a run as for a load", async () => {
  expect(
    await Promise.all([
      run("gated", "echo"),
      run("gated", "echo", "--tags", "admin"),
      run("kit", "echo", "--agent", "narrow"),
    ]),
  ).toEqual([refusal("is not available"), { status: 0, output: "{}" }, refusal("is not allowed")]);
});

test("scripts run as people write them: with siblings, mixed imports, Windows' line ends and any skill name", async () => {
  const [returns, loud] = await Promise.all([outputOf("kit", "returns"), outputOf("kit", "LOUD")]);
  expect([returns, loud]).toEqual(["one\ntwo\n", "sandbox\n"]);
  const [mixed, plain, windows, where] = await Promise.all([
    outputOf("kit", "mixed"),
    outputOf("kit", "mixed_plain"),
    outputOf("kit", "windows"),
    outputOf("odd", "where", "--json"),
  ]);
  expect(mixed).toBe("1 1 2 {} sandbox /workspace/skills/kit/scripts\n");
  expect(plain).toBe("1 2\n");
  expect(windows).toBe("{}");
  expect(JSON.parse(where).stderr).toContain("left out: outside.txt");
  expect(JSON.parse(where).stdout).toBe(
    `/workspace/skills/.._${LONG_NAME}\nSKILL.md\ndata.txt\ninput.json\nlinked.txt\nscripts\ninside`,
  );
});

test("a fault in TypeScript is named by its own line, and one that crashes the parser is refused", async () => {
  expect(await Promise.all(["throws", "broken", "deep"].map((script) => run("kit", script)))).toEqual([
    refusal("scripts/throws.ts:5"),
    refusal("scripts/broken.ts:2: SyntaxError"),
    refusal("nests too deeply"),
  ]);
});

test("a file that hides a module of Python's, or is not UTF-8, is named by the runs that it may harm", async () => {
  const hides = expect.stringContaining(`[seamwork] scripts/fractions.py hides Python's own module`);
  const runs = ["direct", "indirect", "unharmed", "latin"].map((script) => outputOf("slips", script));
  expect(await Promise.all(runs)).toEqual([
    hides,
    hides,
    "fine\n",
    expect.stringContaining("scripts/latin.js is not UTF-8"),
  ]);
});

test("Ctrl-C ends the run", async () => {
  const name = randomUUID();
  const child = spawn(process.execPath, [COMMAND, "skills", "run", "kit", "wait", "--input", `"${name}"`], {
    cwd: folder,
  });
  await expect.poll(() => countProcesses(name)).toBe(2);
  child.kill("SIGINT");
  expect(await once(child, "close")).toEqual([130, null]);
  await expect.poll(() => countProcesses(name)).toBe(0);
});

/** A folder of programs, which anyone may run. */
function programs(scripts) {
  const made = createFolder(scripts);
  for (const name of ["", ...Object.keys(scripts)]) fs.chmodSync(path.join(made, name), 0o755);
  return made;
}

test("with no sandbox, or one that does not start, the run is refused with the command that installs one", async () => {
  const broken = programs({ bwrap: "#!/bin/sh\necho 'No permission for namespaces' >&2; exit 1" });
  const [none, failing] = await Promise.all([programs({}), broken].map((PATH) => runIn({ PATH }, "kit", "echo")));
  expect(none).toEqual(
    refusal('There is no sandbox, so nothing is run. Install bubblewrap with "sudo apt-get install'),
  );
  expect(failing).toEqual(refusal("did not start, so nothing is run: No permission for namespaces"));
});

test("a bubblewrap that is too old, or that AppArmor holds back, is refused with the remedy for that", async () => {
  const failures = ["Unknown option --disable-userns", "setting up uid map: Permission denied"];
  const paths = failures.map((failure) => programs({ bwrap: `#!/bin/sh\necho 'bwrap: ${failure}' >&2; exit 1` }));
  expect(await Promise.all(paths.map((PATH) => runIn({ PATH }, "kit", "echo")))).toEqual([
    refusal("older than 0.8"),
    refusal("need an AppArmor profile"),
  ]);
});

test("Python comes from the PATH, with its virtual environment's packages and nothing that lies beside them", async () => {
  const project = createFolder({
    "secret.txt": "",
    ...scriptSkill(".claude/skills/kit", {
      "a.py": "import extra, os, sys\nprint(extra.WORD, 'secret.txt' in os.listdir(sys.prefix))",
    }),
  });
  execFileSync("python3", ["-m", "venv", "--without-pip", project]);
  const [version] = fs.readdirSync(path.join(project, "lib"));
  fs.writeFileSync(path.join(project, "lib", version, "site-packages/extra.py"), "WORD = 'installed'");
  fs.chmodSync(project, 0o755);
  const env = { ...process.env, PATH: `${project}/bin:${process.env.PATH}` };
  expect((await runProgram(COMMAND, ["skills", "run", "kit", "a"], { cwd: project, env })).output).toBe(
    "installed False\n",
  );
});

test("the engine docker hands the job, with its caps, to that program", async () => {
  // No engine runs here. This stand-in notes its arguments, and runs what follows the image under bubblewrap.
  const docker = `#!/bin/sh
echo "$@" "($KEY)" >"$0.log"; while [ "$1" != my/image ]; do shift; done; shift
exec bwrap --ro-bind /usr /usr --ro-bind /bin /bin --ro-bind /lib /lib --ro-bind-try /lib64 /lib64 --dev /dev "$@"`;
  const bin = programs({ docker });
  const app = createFolder({
    "seamwork.yaml": "sandbox: {engine: docker, image: my/image, env: {KEY: secret}}",
    ...scriptSkill(".claude/skills/kit", ECHO),
  });
  const env = { PATH: `${bin}:${process.env.PATH}` };
  expect(await runIn(env, "kit", "echo", "--app", app, "--input", "[1]")).toEqual({ status: 0, output: "[1]" });
  const log = fs.readFileSync(path.join(bin, "docker.log"), "utf8");
  expect(log).toMatch(
    /--read-only .*--network none --ulimit data=1073741824 --pids-limit 128 .*--env KEY --.* \(secret\)\n$/,
  );
  expect(await runIn({ PATH: programs({}) }, "kit", "echo", "--app", app)).toEqual(refusal("Install Docker with"));
});

const overHttp =
  (...args) =>
  async (flags) => {
    const server = await startProgram(COMMAND, [...args, ...flags, folder, "--port", "0"]);
    return { transport: new StreamableHTTPClientTransport(new URL("mcp", server.url)), stop: server.stop };
  };
const WAYS = {
  mcp: async (flags) => ({
    transport: new StdioClientTransport({
      command: process.execPath,
      args: [COMMAND, "mcp", ...flags, folder],
      stderr: "ignore",
    }),
  }),
  serve: overHttp("serve", "--single-user"),
  dev: overHttp("dev"),
};

for (const [command, open] of Object.entries(WAYS)) {
  test(`${command} offers run_skill_script only with --allow-scripts, and a cancelled call ends its run`, async () => {
    async function connect(flags) {
      const { transport, stop } = await open(flags);
      const client = new Client(
        { name: "test", version: "1" },
        { versionNegotiation: { mode: command === "serve" ? "auto" : "legacy" } },
      );
      await client.connect(transport);
      const call = (input, signal) => client.callTool({ name: "run_skill_script", arguments: input }, { signal });
      return { call, close: () => client.close().finally(stop) };
    }
    const [closed, { call, close }] = await Promise.all([connect([]), connect(["--allow-scripts"])]);
    await expect(closed.call({ id: "kit", script: "echo" })).rejects.toThrow('no tool "run_skill_script"');

    const textOf = async (input) => (await call(input)).content[0].text;
    expect(JSON.parse(await textOf({ id: "kit", script: "echo", input: { a: 1 } })).stdout).toBe('{"a":1}');
    expect(JSON.parse(await textOf({ skill_id: "kit", script_name: "echo", input: "[2]" })).stdout).toBe("[2]");
    expect(await textOf({ id: "kit", script: "echo", input: { id: [2 ** 60] } })).toContain("too large to arrive");
    expect(await textOf({ id: "gated", script: "echo" })).toContain("is not available");
    expect(await textOf({ id: "manual", script: "echo" })).toContain("only a person may invoke it");

    const [name, caller] = [randomUUID(), new AbortController()];
    const waiting = call({ id: "kit", script: "wait", input: name }, caller.signal).catch(() => {});
    await expect.poll(() => countProcesses(name)).toBe(2);
    caller.abort();
    await waiting;
    await expect.poll(() => countProcesses(name)).toBe(0);
    await Promise.all([closed.close(), close()]);
  });
}
