import { expect, test } from "@playwright/test";
import { startStaticHost } from "seamwork/testing/playwright";
import { createFolder, page } from "../support/folders.js";
import { runCommand } from "../support/product.js";

const app = (files) => createFolder({ "index.html": page(), ...files });

async function expectOneMessage(args, message) {
  const { status, output } = await runCommand(...args);
  expect(output.trim().split("\n")).toEqual([expect.stringMatching(message)]);
  expect(status).toBe(1);
}

for (const [command, ...flags] of [["dev", "--port", "0"], ["serve", "--port", "0"], ["build"]]) {
  test(`${command} says in one line that the app or a layer is missing`, async () => {
    await expectOneMessage([command, "/no/such/app", ...flags], /The app folder \/no\/such\/app does not exist/);
    await expectOneMessage([command, createFolder(), ...flags], /has no index.html/);
    await expectOneMessage([command, app(), "--layer", "/no/layer", ...flags], /The layer \/no\/layer does not exist/);
  });

  test(`${command} says in one line what is wrong with seamwork.yaml`, async () => {
    await expectOneMessage(
      [command, app({ "seamwork.yaml": "use: []\nlayres: [a]" }), ...flags],
      /seamwork.yaml:2 .*"layres".*Did you mean "layers"/,
    );
    await expectOneMessage(
      [command, app({ "seamwork.yaml": "use: [ruoter]" }), ...flags],
      /seamwork.yaml:1 .*Did you mean "router"/,
    );
  });

  test(`${command} names a Vite config that does not load`, async () => {
    await expectOneMessage(
      [command, app({ "vite.config.mjs": "throw new Error('boom');" }), ...flags],
      /vite.config.*boom/,
    );
  });
}

for (const command of ["dev", "serve"]) {
  test(`${command} says in one line that its port is taken`, async () => {
    const other = await startStaticHost(createFolder());
    const { port } = new URL(other.url);
    await expectOneMessage([command, app(), "--port", port], new RegExp(`Port ${port} is already in use`));
    other.stop();
  });
}

test("a syntax error is one line, with file and line", async () => {
  await expectOneMessage(["build", app({ "mod/a/b/x.js": "\n\nlet x = ;\n" })], /\/mod\/a\/b\/x.js:3 does not parse/);
});

test("a wrong command or flag is one line", async () => {
  await expectOneMessage(["biuld"], /"biuld" is not a command/);
  await expectOneMessage(["serve", "--prot", "1"], /no option --prot. Did you mean "--port"/);
  await expectOneMessage(["serve", "--base", "/app/"], /no option --base. It is for build\./);
  await expectOneMessage(["serve", "--host", ""], /--host is empty/);
  await expectOneMessage(["serve", "--port"], /--port.* missing/);
  await expectOneMessage(["check", "one", "two"], /"two" is a word too many/);
  await expectOneMessage(["serve", app(), "--port", "eighty"], /--port must be/);
  await expectOneMessage(["build", app(), "--base", "./"], /--base must be a path/);
});

test("new refuses to overwrite, to leave its folder, or to guess", async () => {
  const folder = app({ "mod/a/b/ext/skills/s/SKILL.md": "Mine", "mod/a/c/x.js": "" });
  const inApp = (...args) => ["new", ...args, "--app", folder];
  await expectOneMessage(inApp("skill", "charts", "--name", "pie"), /--name is not for "seamwork new skill"/);
  await expectOneMessage(["new", "app", folder], /is not an empty folder/);
  await expectOneMessage(inApp("skill", "s", "--module", "a/b"), /SKILL.md is there already/);
  await expectOneMessage(inApp("skill", "../s", "--module", "a/b"), /is not a skill's id/);
  await expectOneMessage(inApp("module", "notes"), /such as acme\/notes/);
  await expectOneMessage(inApp("skill", "t"), /--module acme\/notes. The choices are: a\/b, a\/c/);
  await expectOneMessage(inApp("contribution"), /Name a seam.*The choices are: _core\/framework\/head\/end/);
});
