// The docs' examples that need a login, all in one app, which lies under a sub-path.
import path from "node:path";
import { runProgram } from "seamwork/testing/playwright";
import { logIn } from "../support/accounts.js";
import { example, exampleFiles, runInConsole, runLines, startLines } from "../support/docs.js";
import { createFolder, page as pageWith, writeFiles } from "../support/folders.js";
import { startModel } from "../support/model.js";
import { PROJECT_ROOT } from "../support/product.js";
import { expect, seam, test, visit } from "../support/test.js";

const PASSWORD = "thread and needle";

let model;
let folder;
let app;
let me;
let TOKEN;

test.beforeAll(async () => {
  model = await startModel();
  folder = createFolder({
    "index.html": pageWith(seam("body/start")),
    ...exampleFiles("accounts.md#accounts", { "mcp]": "mcp, a2a]\nuse: [dashboard]" }),
    ...exampleFiles("commands.md#under-a-sub-path"),
    "mod/acme/a/ext/agents/researcher.md": '---\nname = "Researcher"\ndescription = "Reads"\n---\n',
    "node_modules/@a2a-js": { link: path.join(PROJECT_ROOT, "node_modules/@a2a-js") },
  });
  const lines = example("accounts.md#accounts/2", { "--admin": `--admin --password-stdin <<< "${PASSWORD}"` });
  const server = await startLines(lines, folder, { SEAMWORK_MODEL_URL: model.url, SEAMWORK_MODEL: "any" });
  app = { ...server, users: { root: { password: PASSWORD } } };

  const askWho = example("accounts.md#logging-in", { "http://localhost:4173/": app.url });
  [me, TOKEN] = (await runLines(`${askWho} printf '\\n%s' "$TOKEN"`, folder)).split("\n");
});
test.afterAll(async () => {
  app?.stop();
  await model.stop();
});

test("a token says who is calling, and gives an agent a task, with the SDK and without", async () => {
  expect(JSON.parse(me)).toMatchObject({ username: "root", isAdmin: true });

  const script = example("a2a.md#a2a", {
    'import { ClientFactory } from "@a2a-js/sdk/client";': example("a2a.md#with-accounts"),
    "new ClientFactory()": "factory",
    "http://127.0.0.1:5173/": app.url,
  });
  writeFiles(folder, { "ask.mjs": script });
  model.willSay(["To the SDK.", "To curl."]);
  const { output } = await runProgram(path.join(folder, "ask.mjs"), [], { env: { ...process.env, TOKEN } });
  expect(output).toBe("To the SDK.\n");
  const answer = await runLines(example("a2a.md#with-accounts/2", { "localhost:4173/": app.url }), folder, { TOKEN });
  expect(JSON.parse(answer).result.task.artifacts[0].parts).toMatchObject([{ text: "To curl." }]);
});

test("a group's module and a home's show under the base, and the script switches one off", async ({ page }) => {
  await runLines(example("accounts.md#a-groups-files", { "http://localhost:4173/": app.url }), folder, { TOKEN });
  await logIn(page, app, "root");
  await visit(page, app.url);
  await runInConsole(page, example("server/api/files.md#modules-in-the-home"));
  await visit(page, app.url);
  await expect(page.getByText(/^Hello, /)).toHaveText(["Hello, designers", "Hello, me"]);

  const switched = runInConsole(page, example("admin.md#the-script", { "acme/notes": "me/hello", owner: "root" }));
  await page.getByRole("dialog").getByLabel("password").fill(PASSWORD);
  await page.keyboard.press("Enter");
  await switched;
  await visit(page, app.url);
  await expect(page.getByText(/^Hello, /)).toHaveText(["Hello, designers"]);

  expect((await page.request.get(new URL("/app/admin", app.url).href)).status()).toBe(200);
});
