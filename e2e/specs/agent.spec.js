import { startApp } from "seamwork/testing/playwright";
import { page as pageWith } from "../support/folders.js";
import { expectAccessible } from "../support/look.js";
import { calls, fails, runs, startModel } from "../support/model.js";
import { skill, TEAM } from "../support/skills.js";
import { test as base, expect, seam, visit } from "../support/test.js";

const SKILLS = "mod/acme/a/ext/skills";
const HOOKS = "mod/acme/a/ext/js/_core/onscreen_agent";
const KEY = "sk-test-secret";
const onRoute = (more) => `description: About the shop\nmetadata:\n  when: [route:acme/shop]\n  ${more}`;

const FILES = {
  ...Object.fromEntries(Object.entries(TEAM).filter(([name]) => !name.startsWith("."))),
  "index.html": pageWith(seam("body/start")),
  "seamwork.yaml": "use: [onscreen_agent]\nservices: [model]",
  "mod/_core/dashboard/view.html": "<h1>Home</h1>",
  "mod/acme/shop/view.html": "<h1>Shop</h1>",
  "mod/acme/a/helper.js": "export const loadDeep = () => space.skills.load('guide');",
  "mod/acme/a/ext/agents/narrow.md":
    '---\nname = "Narrow"\navailable_skills = ["forms"]\n[tools]\nbuiltin = ["run_javascript"]\n---\nBe narrow.',
  [`${SKILLS}/shop-history/SKILL.md`]: skill(onRoute("placement: history"), "HISTORY BODY"),
  [`${SKILLS}/shop-system/SKILL.md`]: skill(onRoute("placement: system"), "SYSTEM BODY"),
  [`${SKILLS}/shop-transient/SKILL.md`]: skill(onRoute("placement: transient"), "TRANSIENT BODY"),
  [`${SKILLS}/auto-system/SKILL.md`]: skill(onRoute("loaded: true"), "AUTO SYSTEM"),
  [`${SKILLS}/auto-transient/SKILL.md`]: skill(onRoute("loaded: true\n  placement: transient"), "AUTO PASSING"),
  [`${SKILLS}/guide/SKILL.md`]: skill("description: A guide", "GUIDE BODY"),
  [`${SKILLS}/ship/SKILL.md`]: skill("disable-model-invocation: true\nargument-hint: [where]", "Ship to $ARGUMENTS."),
  [`${HOOKS}/llm.js/buildOnscreenAgentSystemPromptSections/end/a.js`]:
    "export default (call) => { if (globalThis.hooked) call.result.sections.push('HOOKED SYSTEM', 7); };",
  [`${HOOKS}/llm.js/buildOnscreenAgentTransientSections/end/a.js`]: `export default ({ result }) => {
    if (!globalThis.hooked) return;
    result.sections.push({ key: "b", heading: "Second", content: "B", order: 2 }, { key: "a", heading: "First", content: "A", order: 1 });
  };`,
  [`${HOOKS}/api.js/prepareOnscreenAgentApiRequest/end/a.js`]: `export default ({ result }) => {
    if (!globalThis.hooked) return;
    Object.assign(result, { requestUrl: globalThis.hooked, headers: { ...result.headers, "x-hooked": "yes" } });
    result.requestBody.temperature = 0.25;
  };`,
};

let model;
let app;
base.beforeAll(async ({ mode }) => {
  model = await startModel();
  const env = { SEAMWORK_MODEL_URL: model.url, SEAMWORK_MODEL: "server-model", SEAMWORK_MODEL_KEY: KEY };
  app = await startApp({ mode, files: FILES, env });
});
base.afterAll(async () => {
  app.stop();
  await model.stop();
});

const button = (page, name) => page.getByRole("button", { name, exact: true });
const conversation = (page) => page.getByRole("log");

async function connect(page) {
  await button(page, "Connect a model").click();
  await page.getByLabel("Endpoint").fill(model.url);
  await page.getByLabel("Model", { exact: true }).fill("own-model");
  await page.getByLabel("Key").fill(KEY);
  await button(page, "Save").click();
  await expect(page.getByLabel("Message")).toBeVisible();
}

/** The panel is open, and has a model: the server's or, in a build, one that the person has entered. */
const test = base.extend({
  page: async ({ page, mode, reported: _ }, use) => {
    model.willSay([]);
    await visit(page, app.url);
    await button(page, "Agent").click();
    if (mode === "build") await connect(page);
    await use(page);
  },
});

async function type(page, text) {
  await page.getByLabel("Message").fill(text);
  await page.keyboard.press("Enter");
}

/** Gives the last request of the run, by part. */
async function ask(page, text, ...replies) {
  model.willSay(replies);
  expect(await page.evaluate((message) => space.onscreenAgent.submitPrompt(message), text)).toEqual({ state: "done" });
  return lastRequest();
}

function lastRequest() {
  const { messages, tools = [] } = model.requests.at(-1);
  const [system, ...others] = messages.map(({ content }) => content ?? "");
  const [history, transient = ""] = others.join("\n").split("<transient>");
  return { system, history, transient, last: others.at(-1), tools: JSON.stringify(tools) };
}

async function goTo(page, path, heading) {
  await page.evaluate((route) => space.router.goTo(route), path);
  await expect(page.locator("h1")).toHaveText(heading);
}

test("skills enter and leave the model's request with the route, each at its placement", async ({ page }) => {
  const home = await ask(page, "At home");
  expect(JSON.stringify(home)).not.toMatch(/shop|BODY|AUTO/);

  await goTo(page, "acme/shop", "Shop");
  const loads = ["shop-history", "shop-system", "shop-transient"].map((name) => calls("load_skill", { name }));
  const shop = await ask(page, "In the shop", ...loads);
  expect(shop.tools).toContain("shop-history: About the shop");
  expect(shop.system).not.toContain("About the shop");
  expect(shop.system.match(/[A-Z]+ (BODY|SYSTEM|PASSING)/g)).toEqual(["AUTO SYSTEM", "SYSTEM BODY"]);
  expect(shop.history).toMatch(/HISTORY BODY.*skill loaded to system message.*skill loaded to transient area/s);
  expect(shop.last).toMatch(/AUTO PASSING.*TRANSIENT BODY/s);

  await page.reload();
  await expect(page.locator("h1")).toHaveText("Shop");
  const again = await ask(page, "Still here");
  expect([again.system, again.tools, again.transient]).toEqual([shop.system, shop.tools, shop.transient]);
  expect(again.history).not.toMatch(/PASSING|TRANSIENT BODY/);

  await goTo(page, "dashboard", "Home");
  const back = await ask(page, "Back", calls("load_skill", { name: "shop-history" }));
  expect([back.system, back.tools, back.transient]).toEqual([home.system, home.tools, ""]);
  expect(back.last).toContain("needs the missing tag route:acme/shop");
});

test("code runs only once approved, and the prompt follows what it has done", async ({ page }) => {
  const go = "space.router.goTo('acme/shop'); await new Promise((done) => space.context.subscribe(done));";
  const code = `${go} await (await import("/mod/acme/a/helper.js")).loadDeep(); console.log("hi", new Set([1n])); return { ok: true };`;
  model.willSay([runs("log.push('denied')"), runs(code)]);
  await type(page, "Go shopping");
  await expect(page.getByRole("group", { name: "Code to approve" })).toContainText("log.push('denied')");
  await button(page, "Deny").click();
  await expect(page.getByRole("group", { name: "Code to approve" })).toContainText("goTo");
  expect(lastRequest().last).toContain("did not allow");
  await button(page, "Run").click();

  await expect(conversation(page)).toContainText("Done.");
  expect(await page.evaluate(() => log)).toEqual([]);
  expect(lastRequest().history).toMatch(/hi \["1"\]\n{"ok":true}\n\n<skill name="guide">\nGUIDE BODY/);
  expect(lastRequest().system).toContain("AUTO SYSTEM");
});

test("a reply streams as Markdown that can neither run nor fetch, and can be stopped and retried", async ({
  page,
  requests,
}) => {
  const hostile =
    '**Bold** <img src="/leak.png" onerror="log.push(1)"> ![x](/leak2.png) <b x-init="log.push(2)" class="router-overlay">b</b> [a](javascript:log.push(3))';
  model.willSay([`${hostile}\n\nStart ${"more ".repeat(400)} END`], { chunkSize: 20, latency: 30 });
  await type(page, "Talk");
  await expect(conversation(page)).toContainText("Start");
  await button(page, "Stop").click();
  await expect(conversation(page)).toContainText("This reply is not complete.");
  await expect(conversation(page)).not.toContainText("END");
  await expect(conversation(page).locator(".markdown strong")).toHaveText("Bold");
  expect(await conversation(page).locator(".markdown").innerHTML()).not.toMatch(/<img|x-init|class=|javascript:/);
  expect(requests.join()).not.toContain("leak");

  model.willSay(["Second try"]);
  await button(page, "Retry").click();
  await expect(conversation(page)).toContainText("Second try");
  expect(lastRequest().history).toBe("Talk");
});

const badCall = calls("load_skill", '{"name": "gui');
for (const [name, replies, options, message] of [
  ["a rate limit", [fails(429, "Slow down")], {}, /rate limit/],
  ["a refused key", [fails(401, "Wrong key")], {}, /key was refused/],
  ["a cut stream", ["One two three four five six"], { chunkSize: 4, truncateAfterChunks: 3, latency: 30 }, /cut off/],
  ["malformed arguments", [badCall, badCall, badCall], {}, /malformed/],
  ["an overlong request", Array(2).fill(fails(400, "The request exceeds the available context size")), {}, /too long/],
]) {
  test(`${name} is named, and the conversation goes on after a reload`, async ({ page, mode }) => {
    test.skip(mode === "dev", "It goes through the same service as in serve");
    await ask(page, "First", "First answer");
    model.willSay(replies, options);
    await type(page, "Second");
    await expect(page.getByRole("alert")).toContainText(message);
    await page.reload();
    model.willSay(["Second answer"]);
    await button(page, "Retry").click();
    await expect(conversation(page)).toContainText(/First.*First answer.*Second.*Second answer/s);
    expect(lastRequest().history).toMatch(/^First\nFirst answer\nSecond/);
  });
}

test("a stream that is cut within a call can be retried at once", async ({ page }) => {
  model.willSay([runs(`return "${"x".repeat(99)}"`)], { chunkSize: 5, truncateAfterChunks: 6, latency: 30 });
  await type(page, "Run it");
  await expect(page.getByRole("alert")).toContainText("cut off");
  model.willSay(["Second try"]);
  await button(page, "Retry").click();
  await expect(conversation(page)).toContainText("Second try");
});

test("a server that refuses the person is not taken for one without a model", async ({ page, mode }) => {
  test.skip(mode === "build", "A build has no server");
  const json = { error: { message: "You are not logged in." } };
  await page.route("**/api/model", (route) => route.fulfill({ status: 401, json }));
  await type(page, "Hello");
  await expect(page.getByRole("alert")).toHaveText("You are not logged in.");
});

test("the Enter that ends a composition sends nothing, also as Safari reports it", async ({ page }) => {
  const field = page.getByLabel("Message");
  await field.fill("にほん");
  await field.dispatchEvent("keydown", { key: "Enter", keyCode: 229, isComposing: false });
  await expect(field).toHaveValue("にほん");
});

test("a table that is wider than the panel scrolls, and splits no word", async ({ page }) => {
  const row = (text) => `|${` ${text} |`.repeat(12)}`;
  await ask(page, "Tabulate", [row("Position"), row("---"), row("1")].join("\n"));
  const table = conversation(page).getByRole("table");
  await expect(table).toHaveAttribute("tabindex", "0");
  expect(await table.evaluate(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth)).toBe(true);
});

test("/name invokes a skill or a plugin's command, and a slip keeps the draft", async ({ page }) => {
  await page.getByLabel("Message").fill("/sh");
  await page.getByRole("button", { name: "/ship [where]" }).click();
  await page.keyboard.type("the moon");
  await page.keyboard.press("Enter");
  await expect(conversation(page)).toContainText(/\/ship the moon.*Done\./s);
  expect(lastRequest().last).toContain("Ship to the moon.");
  expect(lastRequest().tools).not.toContain("ship");
  expect((await ask(page, "/audit the form")).last).toBe("Audit the form now.\n");

  await type(page, "/giude me");
  await expect(page.getByRole("alert")).toContainText('Did you mean "guide"?');
  await expect(page.getByLabel("Message")).toHaveValue("/giude me");
});

test("domains and modes are switched in the panel, one major at a time, and outlast a reload", async ({ page }) => {
  const chosen = () => page.evaluate(() => space.context.tags().filter((tag) => /^(domain|mode):/.test(tag)));
  expect(await chosen()).toEqual(["domain:frontend"]);
  await button(page, "Settings").click();
  for (const name of ["frontend", "backend", "build", "plan", "help"]) await button(page, name).click();
  await visit(page, app.url);
  expect(await chosen()).toEqual(["domain:backend", "mode:help", "mode:plan"]);
  const { tools } = await ask(page, "Hello");
  expect(tools).toMatch(/help-how-to-author-skill.*help-how-to-skill.*sql: Write queries/);
  expect(tools).not.toContain("forms");
});

test("an agent's allow-list holds for its tools and for its code", async ({ page }) => {
  await goTo(page, "acme/shop", "Shop");
  await button(page, "Settings").click();
  await page.getByRole("combobox").selectOption("Narrow");
  await page.getByLabel("Run code without asking").check();
  const attempts = [
    calls("load_skill", { name: "guide" }),
    runs('await (await import("/mod/acme/a/helper.js")).loadDeep()'),
  ];
  const { system, history, tools } = await ask(
    page,
    "Try",
    ...attempts,
    calls("read_skill_resource", { name: "forms", path: "notes/a #1.md" }),
  );
  expect(system).toBe("Be narrow.");
  expect(tools).not.toContain("guide");
  expect(history).toMatch(/(not allowed.*){2}About labels/s);
  expect((await page.evaluate(() => space.skills.load("guide"))).body).toBe("GUIDE BODY");
});

test("hooks add to the prompt and change the request, and the panel shows each part", async ({ page, reported }) => {
  await page.evaluate((url) => Object.assign(globalThis, { hooked: `${url}/chat/completions` }) && 0, model.url);
  const { system, transient } = await ask(page, "Hello");
  expect(system).toMatch(/\n\nHOOKED SYSTEM$/);
  expect(transient).toContain("## First\nA\n\n## Second\nB");
  expect(model.journal().at(-1)).toMatchObject({ headers: { "x-hooked": "yes" }, body: { temperature: 0.25 } });
  await reported(/SystemPromptSections has a hook that added a section which is left out/);

  await button(page, "Prompt").click();
  const shown = page.getByRole("region", { name: "System" });
  await expect(shown).toContainText("13 characters");
  expect((await shown.locator("pre").allTextContents()).join("\n\n")).toBe(system);
  await expect(page.getByRole("region", { name: "Last request" })).toContainText('"temperature": 0.25');
});

test("two tabs lose none of each other's messages, and a new chat is new in both", async ({ page, context }) => {
  const other = await context.newPage();
  await visit(other, app.url);
  await ask(other, "From there", "A");
  expect((await ask(page, "From here", "B")).history).toBe("From there\nA\nFrom here");
  page.on("dialog", (dialog) => dialog.accept());
  await button(page, "New chat").click();
  await expect(conversation(page)).not.toContainText("From");
  expect((await ask(other, "Anew")).history).toBe("Anew");
});

test("a conversation that was stored in format 1 opens", async ({ page }) => {
  const call = { id: "c1", name: "run_javascript", input: { code: "return 1" }, result: "1", isError: false };
  const entries = [
    { id: "1700000000000-a", role: "user", text: "Expanded", typed: "/stored" },
    { id: "1700000000001-b", role: "assistant", text: "Stored answer", calls: [call] },
  ];
  await ask(page, "Now");
  await page.evaluate(async (list) => {
    const opening = indexedDB.open("seamwork:agent:/");
    await new Promise((done) => opening.addEventListener("success", done));
    const transaction = opening.result.transaction("entries", "readwrite");
    for (const entry of list) transaction.objectStore("entries").put({ format: 1, entry }, entry.id);
    await new Promise((done) => transaction.addEventListener("complete", done));
  }, entries);
  await page.reload();
  await expect(conversation(page)).toContainText(/\/stored.*Stored answer.*Now/s);
  expect((await ask(page, "Next")).history).toMatch(/^Expanded\nStored answer\n1\nNow/);
});

test("the server's model, address and key never reach the page", async ({ page, mode }) => {
  test.skip(mode === "build", "A build has no server");
  await ask(page, "Hello");
  expect(model.requests.at(-1).model).toBe("server-model");
  expect(model.journal().at(-1).headers.authorization).toBeDefined();
  const seen = [await page.content(), await (await page.request.get(`${app.url}api/model`)).text()];
  for (const status of [401, 500]) {
    model.willSay([fails(status, `Bad key ${KEY} at ${model.url}`)]);
    seen.push(
      await (await page.request.post(`${app.url}api/model/chat/completions`, { data: { messages: [] } })).text(),
    );
  }
  for (const secret of [KEY, new URL(model.url).host, "server-model"]) expect(seen.join()).not.toContain(secret);
});

base(
  "with no model the panel says how to connect one, and shows the prompt and the catalog",
  async ({ page, start, mode, requests }) => {
    const { url } = await start({
      "index.html": FILES["index.html"],
      "seamwork.yaml": FILES["seamwork.yaml"],
      "mod/_core/dashboard/view.html": "<h1>Home</h1>",
      [`${SKILLS}/a/SKILL.md`]: "",
    });
    await page.setViewportSize({ width: 320, height: 640 });
    await visit(page, url);
    await button(page, "Agent").waitFor();
    expect(requests.join()).not.toMatch(/chat|agent\/(index|loop)/);
    await button(page, "Agent").click();
    await expect(conversation(page)).toContainText(mode === "build" ? "No model is connected" : "SEAMWORK_MODEL_URL");
    await type(page, "Hello");
    await expect(page.getByRole("alert")).toContainText("No model is connected");
    for (const [tab, text] of [
      ["Prompt", "Active skills: 1"],
      ["Settings", "Endpoint"],
      ["Chat", "Hello"],
    ]) {
      await button(page, tab).click();
      await expect(page.getByText(text, { exact: true })).toBeVisible();
      if (mode === "serve") await expectAccessible(page);
    }
  },
);
