import { randomUUID } from "node:crypto";
import { expect, test } from "@playwright/test";
import { startApp } from "seamwork/testing/playwright";
import { page } from "../support/folders.js";
import { countProcesses, waitsAs } from "../support/sandbox.js";

const start = (sandbox) =>
  startApp({
    files: {
      "index.html": page(),
      "seamwork.yaml": JSON.stringify({ services: ["skills_api"], accounts: true, sandbox }),
      "mod/acme/code/ext/agents/coder.md":
        '---\nname = "coder"\n[tools]\nbuiltin = ["start_shell", "execute_shell", "stop_shell"]\n---\n',
    },
    users: { owner: { admin: true }, other: {} },
  });

let app, hasty;
test.beforeAll(async () => {
  [app, hasty] = await Promise.all([start({ shells: 2, output_kb: 8 }), start({ shell_idle: 1 })]);
});
test.afterAll(() => {
  for (const each of [app, hasty]) each?.stop();
});

/** Gives the tool's result, or rejects with its error. */
async function call(tool, input = {}, { on = app, user = "owner", signal } = {}) {
  const headers = { "content-type": "application/json", authorization: `Bearer ${on.users[user].token}` };
  const request = { method: "POST", headers, body: JSON.stringify({ input }), signal };
  const { text, isError, error } = await (
    await fetch(new URL(`api/agents/coder/tools/${tool}`, on.url), request)
  ).json();
  if (isError || error) throw new Error(text ?? error.message);
  return JSON.parse(text);
}

async function openShell(options) {
  const session = await call("start_shell", {}, options);
  const run = (command, more, signal) =>
    call("execute_shell", { ...session, command, ...more }, { ...options, signal });
  return { session, run, stop: () => call("stop_shell", session, options) };
}

test("a shell keeps files, directory, variables and functions, also through an exit or a mistake", async () => {
  const { run, stop } = await openShell();
  await run("mkdir work; cd work; words='a\nb'; export SHARED=1; twice() { echo $1$1; }; echo kept >file");
  expect(await run("late=2; exit 4")).toMatchObject({ exit_code: 4, stderr: "" });
  expect((await run("set -e; false; echo on")).stdout).toBe("");
  expect((await run("echo 'unclosed")).stderr).toContain("unexpected EOF");
  const { stdout } = await run(
    `pwd; cat - file; echo "$words"; twice $late; python3 -c 'import os; print(os.environ["SHARED"])'`,
  );
  expect(stdout).toBe("/workspace/work\nkept\na\nb\n22\n1\n");
  // With no id it is the latest, and commands given at once take turns.
  const both = ["echo 1; sleep 0.1; echo 1", "echo 2"].map((command) => call("execute_shell", { command }));
  expect((await Promise.all(both)).map((result) => result.stdout)).toEqual(["1\n1\n", "2\n"]);
  await stop();
});

test("a command that times out, floods or loses its caller is ended, and the shell goes on", async () => {
  const name = randomUUID();
  const { run, stop } = await openShell();
  await run(`word=kept; ${waitsAs(name)} &`);
  await expect.poll(() => countProcesses(name)).toBe(1);
  expect(await run("echo began; while :; do :; done", { timeout_secs: 1 })).toMatchObject({
    stdout: "began\n",
    timed_out: true,
  });
  expect(countProcesses(name)).toBe(0);
  expect((await run("yes & yes >&2")).stderr).toContain("sandbox.output_kb");

  const caller = new AbortController();
  const waiting = run(waitsAs(name), {}, caller.signal).catch(() => {});
  await expect.poll(() => countProcesses(name)).toBe(1);
  caller.abort();
  await waiting;
  expect(await run("echo $word")).toMatchObject({ stdout: "kept\n", stderr: "", exit_code: 0 });
  expect(countProcesses(name)).toBe(0);
  await stop();
});

test("shells are one person's own, limited in number, and end with all their processes", async () => {
  const name = randomUUID();
  const [first, second] = [await openShell(), await openShell()];
  await first.run(`touch mine; ${waitsAs(name)} &`);
  expect((await second.run("ls")).stdout).toBe("");
  await expect(openShell()).rejects.toThrow(`Use or stop one: ${first.session.session_id}`);
  await expect(call("execute_shell", { ...first.session, command: "ls" }, { user: "other" })).rejects.toThrow(
    "There is no shell",
  );
  await (await openShell({ user: "other" })).stop();

  await expect.poll(() => countProcesses(name)).toBe(1);
  await first.stop();
  await expect.poll(() => countProcesses(name)).toBe(0);
  await expect(first.run("ls")).rejects.toThrow("Start one with start_shell");
  expect((await second.run("kill -KILL $(cut -d' ' -f4 /proc/$PPID/stat); sleep 600")).stderr).toContain(
    "The shell has ended",
  );
});

test("a shell ends when it is idle, and not while a command runs", async () => {
  const name = randomUUID();
  const { run } = await openShell({ on: hasty });
  expect((await run(`${waitsAs(name)} & sleep 1.5; grep -la ^${name} /proc/*/cmdline | wc -l`)).stdout).toBe("1\n");
  await expect.poll(() => countProcesses(name)).toBe(0);
  await expect(run("ls")).rejects.toThrow("unused for 1 s");
});
