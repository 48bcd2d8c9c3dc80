import { expect, test } from "@playwright/test";
import { startApp } from "seamwork/testing/playwright";
import { createFolder, page } from "../support/folders.js";
import { PROJECT_ROOT, runCommand } from "../support/product.js";

const INDEX = { "index.html": page('<x-extension id="acme/toolbar"></x-extension>') };
const WARNING = { "mod/a/b/ext/html/else/where/x.html": "" };
const ERROR = { "mod/a/b/ext/html/acme/toolbr/x.html": "" };

test("check exits 1 on errors, and with --strict on warnings too", async () => {
  const statusOf = async (files, ...flags) =>
    (await runCommand("check", createFolder({ ...INDEX, ...files }), ...flags)).status;
  expect([
    await statusOf({}, "--strict"),
    await statusOf(WARNING),
    await statusOf(WARNING, "--strict"),
    await statusOf(ERROR),
  ]).toEqual([0, 0, 1, 1]);
});

test("the repository's own app is clean", async () => {
  expect(await runCommand("check", PROJECT_ROOT, "--strict")).toEqual({
    status: 0,
    output: "[seamwork] Found no mistakes.\n",
  });
});

test("--json gives each finding's fields, and dev and build print the same findings", async () => {
  const root = createFolder({ ...INDEX, ...WARNING, ...ERROR });
  const { diagnostics } = JSON.parse((await runCommand("check", root, "--json")).output);
  expect(diagnostics).toEqual([
    {
      severity: "error",
      file: "/mod/a/b/ext/html/acme/toolbr/x.html",
      line: 1,
      message: expect.stringContaining("Did you mean"),
    },
    {
      severity: "warning",
      file: "/mod/a/b/ext/html/else/where/x.html",
      line: 1,
      message: expect.stringContaining("never shows"),
    },
  ]);
  for (const mode of ["dev", "build"]) {
    const app = await startApp({ mode, root });
    for (const { file, line, message } of diagnostics)
      await expect.poll(app.output).toContain(`${file}:${line} ${message}`);
    app.stop();
  }
});

test("a bad config is a finding in the JSON too", async () => {
  const { status, output } = await runCommand(
    "check",
    createFolder({ ...INDEX, "seamwork.yaml": "\nues: []" }),
    "--json",
  );
  expect([status, JSON.parse(output).diagnostics]).toMatchObject([1, [{ file: "seamwork.yaml", line: 2 }]]);
});

test("graph says who extends whom", async () => {
  const { edges } = JSON.parse((await runCommand("graph", PROJECT_ROOT, "--json")).output);
  const fromTasks = edges.filter(({ from }) => from === "example/tasks");
  expect(new Set(fromTasks.map(({ to, kind }) => `${kind} ${to}`))).toEqual(
    new Set(["seam", "hook", "injection"].map((kind) => `${kind} example/notes`)),
  );

  const files = {
    ...INDEX,
    "seamwork.yaml": "layers: [top]",
    'mod/a/"b/ext/html/acme/toolbar/x.html': "",
    'top/mod/a/"b/ext/html/acme/toolbar/x.html': "",
  };
  expect((await runCommand("graph", createFolder(files))).output.split("\n")).toEqual([
    "flowchart LR",
    '  n0["_core/framework"]',
    '  n1["a/#34;b"]',
    '  n2["index.html"]',
    '  n3["layer top"]',
    '  n1 -->|"seam acme/toolbar"| n2',
    '  n3 -->|"override /mod/a/#34;b/ext/html/acme/toolbar/x.html"| n1',
    "",
  ]);
});
