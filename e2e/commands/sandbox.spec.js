import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "@playwright/test";
import { startApp } from "seamwork/testing/playwright";
import { createFolder, page } from "../support/folders.js";
import { countProcesses, post, scriptSkill, WAIT, waitsAs } from "../support/sandbox.js";
import { startSite } from "../support/web.js";

// The first three are Distri's own examples.
const READERS = {
  "python.py": `import json

with open('/tmp/skill_input.json') as f:
    input_data = json.load(f)

# Use input_data...
print(json.dumps({"result": "done"}))`,
  "javascript.js": `const fs = require('fs');
const input = JSON.parse(fs.readFileSync('/tmp/skill_input.json', 'utf-8'));

// Use input...
console.log(JSON.stringify({ result: "done" }));`,
  "typescript.ts": `import * as fs from 'fs';

interface Input {
  query: string;
}

const input: Input = JSON.parse(fs.readFileSync('/tmp/skill_input.json', 'utf-8'));
console.log(JSON.stringify({ result: input.query.toUpperCase() }));`,
  "bash.sh": "cat /workspace/skills/probe/input.json",
  "ruby.rb": `require "json"\nputs({ result: JSON.parse(File.read("/tmp/skill_input.json"))["query"].reverse }.to_json)`,
};

const SCRIPTS = {
  ...READERS,
  "do.sh": `eval "$(python3 -c 'import json; print(json.load(open("input.json")))')"`,
  "wait.sh": WAIT,
  "connect.js": `require("net").connect(require("/tmp/skill_input.json"), "127.0.0.1", () => process.exit(0));`,
  "hog.py": "print(len(bytearray(100 << 20)))\nbytearray(400 << 20)",
  "hog_node.js": "console.log(Buffer.alloc(100 << 20).length);\nBuffer.alloc(400 << 20);",
  "fork.py": `import os, time
count = 0
try:
    while count < 200:
        if os.fork() == 0: time.sleep(600)
        count += 1
except BlockingIOError:
    time.sleep(0.3)
print(count)`,
};

const start = (sandbox) =>
  startApp({
    files: {
      "index.html": page(),
      "seamwork.yaml": JSON.stringify({ services: ["skills_api"], sandbox }),
      ...scriptSkill("mod/acme/tools/ext/skills/probe", SCRIPTS),
    },
    env: { SERVER_SECRET: "hunter2", PASSED: "from the server" },
  });

/** `app` has the usual time and no network. `strict` has little time, and the network. */
let app, strict;
const ask = (script, input, { on = app, signal } = {}) =>
  post(on, `v1/skills/probe/scripts/${script}/run`, { input }, signal);
const run = async (...given) => (await ask(...given)).json();
const bash = (command, options) => run("do", command, options);

test.beforeAll(async () => {
  const env = ["PASSED", "UNSET", { GIVEN: "a $value" }];
  [app, strict] = await Promise.all([
    start({ env, memory_mb: 300, processes: 32, disk_mb: 4, output_kb: 64, concurrency: 2, queue: 6 }),
    start({ timeout: 2, network: true }),
  ]);
});

test.afterAll(() => {
  for (const each of [app, strict]) each?.stop();
});

test("a script in each language reads its input, and concurrent runs each get their own", async () => {
  const results = await Promise.all(Object.keys(READERS).map((file) => run(path.parse(file).name, { query: "tëa" })));
  const shape = {
    stdout: expect.any(String),
    stderr: "",
    exit_code: 0,
    duration_ms: expect.any(Number),
    timed_out: false,
  };
  expect(results).toEqual(Array(5).fill(shape));
  expect(results.map(({ stdout }) => JSON.parse(stdout))).toEqual([
    { result: "done" },
    { result: "done" },
    { result: "TËA" },
    { query: "tëa" },
    { result: "aët" },
  ]);

  const numbers = [1, 2, 3, 4, 5, 6, 7, 8];
  expect(await Promise.all(numbers.map(async (n) => Number((await run("bash", n)).stdout)))).toEqual(numbers);
  expect(await bash("echo oops >/dev/stderr; exit 3")).toMatchObject({ stderr: "oops\n", exit_code: 3 });
});

test("a script sees no file of the host's, and leaves none for the next run", async () => {
  const folder = createFolder({ "planted.txt": "planted" });
  fs.chmodSync(folder, 0o755);
  const outside = [path.join(folder, "planted.txt"), path.join(app.folder, "seamwork.yaml"), app.data, "/etc/hostname"];
  const { stdout, stderr } = await bash(`ls -d ${outside.join(" ")}; cut -d: -f1 /etc/passwd; uname -n`);
  expect(stderr.match(/No such file/g)).toHaveLength(outside.length);
  expect(stdout).toBe("sandbox\nsandbox\n");

  expect((await bash("touch /a /dev/a /etc/a /usr/bin/a")).stderr.match(/Read-only/g)).toHaveLength(4);
  expect((await bash("touch /tmp/left left && rm scripts/bash.sh")).exit_code).toBe(0);
  expect((await bash("ls /tmp/left left scripts/bash.sh")).stdout).toBe("scripts/bash.sh\n");
});

test("a script gets only the variables that the config passes", async () => {
  const { stdout } = await bash("env; cat /proc/*/environ /proc/*/cmdline");
  expect(stdout).toContain("PASSED=from the server\n");
  expect(stdout).toContain("GIVEN=a $value\n");
  expect(stdout).not.toMatch(/hunter2|UNSET/);
});

test("a script reaches the test's listener only where the config gives it the network", async () => {
  const site = await startSite();
  expect((await run("connect", site.port)).stderr).toContain("ECONNREFUSED");
  expect(site.connections).toBe(0);
  expect((await run("connect", site.port, { on: strict })).exit_code).toBe(0);
  await expect.poll(() => site.connections).toBe(1);
  site.stop();
});

test("an endless loop ends at its timeout, and the server answers meanwhile", async () => {
  const name = randomUUID();
  const looping = bash(`echo began; ${waitsAs(name)} & trap '' TERM; while :; do :; done`, { on: strict });
  await expect.poll(() => countProcesses(name), { intervals: [20] }).toBe(1);
  expect((await fetch(new URL("v1/skills", strict.url))).status).toBe(200);
  expect(countProcesses(name)).toBe(1);
  expect(await looping).toMatchObject({
    stdout: "began\n",
    stderr: expect.stringContaining("sandbox.timeout"),
    exit_code: 137,
    timed_out: true,
  });
  await expect.poll(() => countProcesses(name)).toBe(0);
});

test("output, memory, processes and disk each end at their cap, and the server answers throughout", async () => {
  let isDone = false;
  const statuses = new Set();
  const asking = (async () => {
    while (!isDone) statuses.add((await fetch(new URL("v1/skills", app.url), { method: "HEAD" })).status);
  })();

  const flood = await bash("yes");
  expect(flood).toMatchObject({
    exit_code: 137,
    timed_out: false,
    stderr: expect.stringContaining("sandbox.output_kb"),
  });
  expect(flood.stdout).toHaveLength(64 * 1024);
  expect((await bash("yes >&2")).stderr).toContain("sandbox.output_kb");

  expect(await run("hog")).toMatchObject({ stdout: "104857600\n", stderr: expect.stringContaining("MemoryError") });
  expect(await run("hog_node")).toMatchObject({ stdout: "104857600\n", stderr: expect.stringMatching(/allocat/i) });
  expect((await bash("node -e 0")).stderr).toContain("counts 512 MB against sandbox.memory_mb");

  // Each has the whole cap, although both run as one user.
  for (const { stdout } of await Promise.all([run("fork"), run("fork")])) expect(stdout).toMatch(/^(2[5-9]|3[01])\n$/);

  const { stderr } = await bash("for to in /tmp /workspace /dev/shm; do head -c 20M /dev/zero >$to/big; done");
  expect(stderr.match(/No space left/g)).toHaveLength(3);
  expect((await bash("unshare -Urm mount -t tmpfs room /tmp")).stderr).toContain("unshare failed");

  isDone = true;
  await asking;
  expect([...statuses]).toEqual([200]);
});

test("a child that is left behind ends with its run", async () => {
  const name = randomUUID();
  const { stdout } = await bash(
    `setsid bash -c '${waitsAs(name)}' & until grep -qa ^${name} /proc/*/cmdline; do :; done; echo left`,
  );
  expect(stdout).toBe("left\n");
  expect(countProcesses(name)).toBe(0);
});

test("runs beyond the stated number wait, then get 429, and end when their caller goes", async () => {
  const name = randomUUID();
  const caller = new AbortController();
  const asked = Array.from({ length: 9 }, () => ask("wait", name, caller));
  const refused = await Promise.race(asked);
  expect(refused.status).toBe(429);
  expect((await refused.json()).error.message).toContain("2 run at once, and 6 of one person's may wait");
  await expect.poll(() => countProcesses(name)).toBe(4);

  caller.abort();
  expect((await Promise.allSettled(asked)).filter(({ status }) => status === "rejected")).toHaveLength(8);
  await expect.poll(() => countProcesses(name)).toBe(0);
  expect((await run("bash", 1)).stdout).toBe("1");
});

test("an unknown script and an input that is too large are refused", async () => {
  const unknown = await ask("pyton");
  expect([unknown.status, (await unknown.json()).error.message]).toEqual([
    404,
    expect.stringContaining('mean "python"'),
  ]);
  for (const megabytes of [5, 11]) expect((await ask("bash", "x".repeat(megabytes << 20))).status).toBe(413);
});

test("a server that is killed takes its runs with it", async () => {
  const name = randomUUID();
  const asked = ask("wait", name).catch(() => "cut off");
  await expect.poll(() => countProcesses(name)).toBe(2);
  process.kill(app.pid, "SIGKILL");
  expect(await asked).toBe("cut off");
  await expect.poll(() => countProcesses(name)).toBe(0);
});
