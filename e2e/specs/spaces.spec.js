// In dev and serve the home lies on the server, and in a build in the browser.
import fs from "node:fs";
import path from "node:path";
import { parse } from "yaml";
import { runExamples } from "../support/examples.js";
import { listFiles, page as pageWith } from "../support/folders.js";
import { expectSoundLook } from "../support/look.js";
import { expect, seam, sharedApp, visit } from "../support/test.js";

const HOME = path.resolve(import.meta.dirname, "../fixtures/home-1/spaces");
const FIXTURE = Object.fromEntries(
  listFiles(HOME).map((name) => [name.replaceAll("\\", "/"), fs.readFileSync(path.join(HOME, name), "utf8")]),
);
const SPACE = "workshop/space.yaml";
const ORDERS = "workshop/widgets/orders.yaml";

const { test } = sharedApp({
  "index.html": pageWith(seam("body/start")),
  "seamwork.yaml": "use: [spaces, onscreen_agent]\nservices: [files]",
  // Notes each change of the home, and lets a test get in between a read and its write.
  "mod/acme/spy/ext/js/_core/framework/js/files.js/changeFiles/start/spy.js": `export default async ({ args }) => {
    globalThis.writes?.push(args[0].map(({ path, version }) => path + (version === undefined ? " unchecked" : "")));
    const { beforeWrite } = globalThis;
    globalThis.beforeWrite = undefined;
    await beforeWrite?.();
  };`,
  "mod/acme/spy/ext/js/_core/spaces/spaces.js/removeSpace/start/keep.js":
    "export default (call) => { if (call.args[0] === 'kept') call.error = new Error('That one stays.'); };",
});

/** Runs `work` in the page, with a way to see a refusal. */
function inPage(page, work, argument) {
  const refusal = "(call) => call.then(() => 'accepted', (error) => error.code + ': ' + error.message)";
  return page.evaluate(`(${work})(${refusal}, ${JSON.stringify(argument)})`);
}

function put(page, files) {
  const entries = Object.entries(files).map(([name, content]) => ({ path: `~/spaces/${name}`, content }));
  return page.evaluate((list) => space.api.fileWrite({ files: list }), entries);
}

const read = (page, name) => page.evaluate(async (n) => (await space.api.fileRead(`~/spaces/${n}`)).content, name);
const stored = async (page, name = SPACE) => parse(await read(page, name));
const widget = (renderer) => `schema: space-widget/v1\nrenderer: ${JSON.stringify(renderer)}\n`;
const tile = (page, id) => page.locator(`[data-widget-id="${id}"]`);
const button = (page, name) => page.getByRole("button", { name, exact: true });
const takeWrites = (page) => page.evaluate(() => writes.splice(0));

async function open(page, files = FIXTURE, id = "workshop") {
  await put(page, files);
  await page.evaluate((name) => {
    globalThis.writes = [];
    return space.spaces.openSpace(name);
  }, id);
}

/** Where the tiles are on the grid, as [x, y, w, h] by id. */
function boxes(page) {
  return page.locator("[data-widget-id]").evaluateAll((tiles) => {
    const boxOf = (element) => [..."xywh"].map((key) => Number(element.getAttribute(`gs-${key}`) ?? 1));
    return Object.fromEntries(tiles.map((element) => [element.dataset.widgetId, boxOf(element)]));
  });
}

async function dragBy(page, handle, columns, rows) {
  const { x, y, width, height } = await handle.boundingBox();
  const columnWidth = (await page.locator(".grid-stack").boundingBox()).width / 18;
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + columns * columnWidth, y + height / 2 + rows * 56, { steps: 6 });
}

test.beforeEach(({ page }) =>
  page.evaluate(() => space.api.fileChange([{ operation: "delete", path: "~/spaces", ifPresent: true }])),
);

test("the code in both skills runs, and the open space reaches the tags and the agent's prompt", async ({ page }) => {
  const situation = () =>
    page.evaluate(async () => {
      const llm = await import("/mod/_core/onscreen_agent/llm.js");
      const context = { agent: { instructions: "" }, skills: [] };
      return {
        tags: space.context.tags().filter((tag) => tag.startsWith("space:")),
        skills: (await space.skills.catalog()).autoLoadedSkills.map(({ id }) => id).filter((id) => /^space/.test(id)),
        system: (await llm.buildOnscreenAgentSystemPromptSections(context)).sections.join(""),
        transient: (await llm.buildOnscreenAgentTransientSections(context)).sections.map(({ content }) => content),
      };
    });
  const closed = { tags: [], skills: ["spaces"], system: "", transient: [] };
  expect(await situation()).toEqual(closed);
  expect(await inPage(page, (refusal) => refusal(space.current.readWidget("a")))).toMatch(
    /^not-open: No space is open/,
  );

  expect(await runExamples(page, "spaces")).toMatchObject([
    [{ id: "trip-to-lisbon", title: "Trip to Lisbon", icon: "flight" }],
    { id: "trip-to-lisbon" },
    [{ id: "hello", size: "6x4" }],
  ]);
  expect(await runExamples(page, "space-widgets")).toEqual([
    { id: "clock", status: "rendered" },
    expect.stringMatching(/^0: \(parent, space, context\) => \{\n1: {3}const show/),
    { id: "clock", status: "rendered" },
    [{ id: "clock", name: "Clock", position: "6,0", size: "8x3" }],
  ]);
  await expect(tile(page, "clock").locator(".spaces-tile-body")).toHaveText(/^\d\d:\d\d:\d\d$/);
  await expect(tile(page, "clock").locator(".spaces-tile-body")).toHaveCSS("font-size", "32px");
  expect(await situation()).toEqual({
    tags: ["space:id:trip-to-lisbon", "space:open"],
    skills: ["space-widgets", "spaces"],
    system: expect.stringContaining("Give prices in euros."),
    transient: ['id: trip-to-lisbon\ntitle: "Trip to Lisbon"\nwidgets: 1\n- clock: "Clock", 8x3 at 6,0'],
  });

  // From one space straight to another, where the very next line can use it.
  const next = await page.evaluate(async () => {
    const { id } = await space.spaces.createSpace({ title: "Trip to Lisbon" });
    const tags = space.context.tags().filter((tag) => tag.startsWith("space:"));
    const { status } = await space.current.renderWidget({
      id: "2048",
      async renderer(parent) {
        parent.textContent = await "Second";
      },
    });
    return [id, space.current.id, tags, status, document.querySelector(".spaces-tile-body").textContent];
  });
  const id = "trip-to-lisbon-2";
  expect(next).toEqual([id, id, [`space:id:${id}`, "space:open"], "rendered", "Second"]);
  await expect(page.locator("[data-widget-id]")).toHaveCount(1);
  expect((await stored(page, `${id}/space.yaml`)).layout_order).toEqual(["2048"]);

  await page.getByRole("banner").getByRole("button", { name: "Remove this space" }).click();
  await button(page, "Remove").click();
  await expect(page.locator("[data-space-id] a")).toHaveText(["Trip to Lisbon"]);
  await expect(button(page, "Space settings")).toHaveCount(0);
  expect(await situation()).toEqual(closed);
});

test("the dashboard lists, creates, renames and removes spaces, and loads only what it needs", async ({
  page,
  site,
}) => {
  const bodies = [];
  page.on("response", (response) => bodies.push(response.text().catch(() => "")));
  const loaded = async () => {
    const code = (await Promise.all(bodies)).join();
    return ["YAMLParseError", "gridstackNode", "is ambiguous: it", "Save again"].map((mark) => code.includes(mark));
  };
  await visit(page, site.url);
  await expect(page.getByText("No spaces yet")).toBeVisible();
  expect(await loaded()).toEqual([false, false, false, false]);
  await put(page, FIXTURE);
  await expect(page.getByRole("link", { name: "Workshop" })).toBeVisible();
  expect(await loaded()).toEqual([true, false, false, false]);

  const title = "../<b>Café</b>: #1";
  await button(page, "New space").click();
  await expect(page.getByLabel("Title")).toBeFocused();
  await page.getByLabel("Title").fill(title);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText([title]);
  await expect(page).toHaveURL(/#\/spaces\?id=b-cafe-b-1$/);
  expect(await loaded()).toEqual([true, true, true, true]);
  await page.goBack();

  await button(page, "Rename Workshop").click();
  await page.getByLabel("Title").fill("1.50");
  await page.evaluate(() => space.spaces.updateSpace("workshop", { title: "Theirs" }));
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText('The title was changed elsewhere, to "Theirs"');
  await button(page, "Save").click();
  await expect(page.getByRole("link", { name: "1.50" })).toBeVisible();
  expect(await read(page, SPACE)).toBe(FIXTURE[SPACE].replace("Workshop", '"1.50"'));

  await button(page, `Remove ${title}`).click();
  await button(page, "Remove").click();
  await expect(page.locator("[data-space-id] a")).toHaveText(["1.50"]);

  const refusals = await inPage(page, async (refusal) => {
    await space.spaces.createSpace({ id: "kept", open: false });
    return Promise.all(
      [
        space.spaces.removeSpace("kept"),
        space.spaces.removeSpace(""),
        space.spaces.removeSpace("workshop/widgets"),
        space.spaces.openSpace("nowhere"),
        space.spaces.createSpace({ id: "../up" }),
        space.spaces.createSpace({ id: "Workshop" }),
        space.spaces.updateSpace("workshop", { titel: "x" }),
        space.spaces.upsertWidget({ spaceId: "workshop", id: "a:b", renderer: "() => {}" }),
        space.spaces.upsertWidget({ spaceId: "workshop", id: "orders", size: "8x3" }),
        space.spaces.upsertWidget({ spaceId: "workshop", id: "a", cols: 49, renderer: "() => {}" }),
        space.spaces.upsertWidget({ spaceId: "workshop", id: "a", renderer: `() => "${"x".repeat(1e6)}"` }),
      ].map(refusal),
    );
  });
  const reasons = [/That one stays/, /not the id/, /not the id/, /no space "nowhere"/, /cannot be an id/, /^exists/];
  reasons.push(/"titel" is not/, /cannot be an id/, /no field "size"/, /from 1 to 48/, /a million characters/);
  expect(refusals).toEqual(reasons.map((reason) => expect.stringMatching(reason)));

  // What an undo leaves of a new space.
  await page.evaluate(() => space.api.fileWrite("~/spaces/trip/widgets/"));
  expect(await page.evaluate(() => space.spaces.createSpace({ title: "Trip" }))).toMatchObject({ id: "trip" });
});

test("the stored formats open, and each drag, resize or key is one write that keeps the rest", async ({ page }) => {
  await open(page);
  await expect(tile(page, "orders")).toContainText("3 coats");
  await expect(tile(page, "stock")).toContainText("Linen for local in workshop");
  expect(await boxes(page)).toEqual({ orders: [0, 2, 5, 7], stock: [6, 0, 6, 3] });
  expect(await takeWrites(page)).toEqual([]);

  await dragBy(page, button(page, "Stock"), 2, 1);
  await page.mouse.up();
  await expect.poll(() => read(page, SPACE)).toBe(FIXTURE[SPACE].replace('"1,-2"', '"3,-1"'));
  await dragBy(page, tile(page, "stock").locator(".ui-resizable-se"), 1, 2);
  await page.mouse.up();
  await expect.poll(async () => (await stored(page)).sizes.stock).toBe("7x5");
  expect(await takeWrites(page)).toEqual([[`~/spaces/${SPACE}`], [`~/spaces/${SPACE}`]]);

  await button(page, "Orders").focus();
  for (const key of ["ArrowUp", "ArrowUp", "ArrowUp", "ArrowRight", "Shift+ArrowUp"]) await page.keyboard.press(key);
  await expect(page.getByText("Column 2, row 1, 5 wide, 6 high")).toBeAttached();
  await expect.poll(() => read(page, SPACE)).toContain("orders: 5x6");
  expect(await read(page, SPACE)).toContain('orders: "-4,-2" # by the window');
  await expect(button(page, "Orders")).toBeFocused();
  await page.reload();
  await expect.poll(() => boxes(page)).toEqual({ orders: [0, 0, 5, 6], stock: [7, 1, 7, 5] });

  await button(page, "Remove Stock").click();
  await page.evaluate("globalThis.writes = []");
  await button(page, "Remove").click();
  await expect(tile(page, "stock")).toHaveCount(0);
  expect(await read(page, SPACE)).not.toContain("stock");
  expect(await takeWrites(page)).toEqual([["~/spaces/workshop/widgets/stock.yaml", `~/spaces/${SPACE}`]]);
});

test("far-off, overlapping and missing places are shown in order, and a hundred widgets all run", async ({
  page,
  reported,
}) => {
  const names = ["far", "007", "over", "loose", "unlisted"];
  const files = Object.fromEntries(names.map((id) => [`odd one/widgets/${id}.yaml`, widget("() => {}")]));
  files["odd one/space.yaml"] = `layout_order: [007, gone, over, far, loose, over]\nsizes: {loose: huge}
positions: {far: "-900000,70000", 007: "2,0", over: "3,1", loose: nowhere}`;
  await open(page, files, "odd one");
  const shown = { far: [0, 6, 6, 4], "007": [7, 0, 6, 4], over: [8, 4, 6, 4], loose: [0, 0, 6, 4] };
  expect(await boxes(page)).toEqual({ ...shown, unlisted: [6, 8, 6, 4] });
  expect(await reported(/odd one\/space\.yaml.* "loose" under "(sizes|positions)" that is ignored/)).toHaveLength(2);
  expect(await page.evaluate(() => space.context.tags())).toContain("space:id:odd%20one");
  expect(await takeWrites(page)).toEqual([]);

  // What is on screen after a move is what the next visit shows.
  await button(page, "unlisted").press("ArrowDown");
  await expect.poll(() => read(page, "odd one/space.yaml")).toContain("unlisted");
  await page.reload();
  await expect.poll(() => boxes(page)).toEqual({ ...shown, unlisted: [6, 9, 6, 4] });

  // An open space grows to the left and past its eighteen columns.
  await page.evaluate(() => space.current.arrangeWidgets([{ id: "unlisted", position: "-900010,0", size: "4x4" }]));
  const widened = { far: [10, 6, 6, 4], "007": [17, 0, 6, 4], over: [18, 4, 6, 4], loose: [10, 0, 6, 4] };
  expect(await boxes(page)).toEqual({ ...widened, unlisted: [0, 0, 4, 4] });

  const many = Array.from({ length: 100 }, (_, n) => [`many/widgets/w${n}.yaml`, widget(`() => { log.push(${n}) }`)]);
  await open(page, { "many/space.yaml": "schema: spaces/v2", ...Object.fromEntries(many) }, "many");
  expect(await page.evaluate(() => [log.length, new Set(log).size])).toEqual([100, 100]);
  expect(new Set(Object.values(await boxes(page)).map(String)).size).toBe(100);
});

test("a patch writes only the widget, and one that is ambiguous, stale or does not parse says why", async ({
  page,
}) => {
  await open(page);
  const patch = (...edits) =>
    inPage(page, (refusal, list) => refusal(space.current.patchWidget("orders", { edits: list })), edits);
  expect(await patch({ find: "parent.", replace: "" })).toMatch(/^ambiguous: .* line 1, and again in line 2/);
  expect(await patch({ from: 1, to: 2, content: "" }, { find: "coats", replace: "" })).toMatch(/^ambiguous: .*overlap/);
  expect(await patch({ find: "hats", replace: "" })).toMatch(/^not-found/);
  expect(await patch({ from: 3, to: 3, content: "" })).toMatch(/^invalid: Nothing was changed.*does not parse/);
  expect(await patch({ from: 4, to: 4, content: "" })).toMatch(/out of range/);
  expect(await patch({ from: 0, to: 3, content: "42" })).toMatch(/is not a function/);
  expect(await patch({ from: 1, replace: "" })).toMatch(/must be either/);
  expect(await takeWrites(page)).toEqual([]);

  expect(await patch({ find: "3 coats", replace: "$& 4" }, { from: 2, to: 2, content: "" })).toBe("accepted");
  await expect(tile(page, "orders")).toContainText("$& 4");
  expect(await read(page, ORDERS)).toBe(FIXTURE[ORDERS].replace("3 coats", "$$& 4").replace(/.*return.*\n/, ""));
  expect(await takeWrites(page)).toEqual([[`~/spaces/${ORDERS}`]]);

  await put(page, { [ORDERS]: FIXTURE[ORDERS] });
  await expect(tile(page, "orders")).toContainText("3 coats");
  const insert = { from: 2, content: "parent.append('!');" };
  expect(await patch({ find: "coats", replace: "hats" })).toBe("accepted");
  expect(await patch(insert)).toMatch(/^stale: .*readWidget/);
  expect(await inPage(page, (refusal) => refusal(space.current.renderWidget({ id: "orders", renderer() {} })))).toMatch(
    /^stale/,
  );
  await page.evaluate(() => space.current.readWidget("orders"));
  expect(await patch(insert)).toBe("accepted");
  await expect(tile(page, "orders")).toContainText("3 hats!");
});

test("a bad file or widget harms only itself, and is named where it would show", async ({ page, reported }) => {
  const future = "schema: spaces/v3\ntitle: Later\n";
  await open(page, {
    ...FIXTURE,
    "future/space.yaml": future,
    "torn/space.yaml": "title: [",
    "workshop/widgets/torn.yaml": "renderer: [",
    "workshop/widgets/future.yaml": "schema: space-widget/v2\nrenderer: () => log.push('ran')",
    "workshop/widgets/syntax.yaml": widget("(parent) => {"),
    "workshop/widgets/rejects.yaml": widget("async () => { throw null; }"),
  });
  await page.evaluate(() => space.api.fileWrite("~/spaces/workshop/widgets/bytes.yaml", new Uint8Array([255])));
  const errors = {
    torn: "torn.yaml is not valid YAML",
    future: 'has the schema "space-widget/v2"',
    syntax: "syntax.yaml does not parse",
    rejects: "rejects.yaml threw null",
    bytes: "bytes.yaml is not UTF-8",
  };
  for (const [id, text] of Object.entries(errors)) await expect(tile(page, id).getByRole("alert")).toContainText(text);
  await expect(tile(page, "orders")).toContainText("3 coats");

  const outcomes = await inPage(page, async (refusal) => {
    const { renderWidget } = space.current;
    const untidy = "() => () => { throw new Error('<i>untidy</i>'); }";
    return [
      await renderWidget({ id: "a", renderer: (parent) => parent.nothing() }),
      await renderWidget({ id: "a", renderer: untidy }),
      await renderWidget({ id: "a", renderer: untidy }),
      await refusal(renderWidget({ id: "b", renderer: "function (" })),
      await refusal(renderWidget({ id: "future", renderer: "() => {}" })),
      await refusal(space.spaces.updateSpace("future", { title: "Now" })),
    ];
  });
  expect(outcomes).toEqual([
    { id: "a", status: "failed", error: expect.stringContaining("threw TypeError: parent.nothing is not a function") },
    { id: "a", status: "rendered" },
    { id: "a", status: "rendered", cleanupError: expect.stringContaining("untidy") },
    expect.stringMatching(/Nothing was saved.*does not parse/),
    expect.stringMatching(/space-widget\/v2/),
    expect.stringMatching(/spaces\/v3/),
  ]);
  await expect(tile(page, "a").getByRole("alert")).toContainText("cleanup that threw Error: <i>untidy</i>");
  expect(await page.evaluate(() => log)).toEqual([]);
  expect(await read(page, "future/space.yaml")).toBe(future);

  await page.goBack();
  await reported(/widgets\/a\.yaml.*cleanup that threw/);
  await expect(page.locator("[data-space-id]")).toHaveText([/spaces\/v3/, /torn\/space.yaml is not valid/, /Workshop/]);
  await page.getByRole("link", { name: "torn" }).click();
  await expect(page.getByRole("alert")).toContainText("~/spaces/torn/space.yaml is not valid YAML");
});

test("a file that the storage refuses harms only its widget, and a home that is away stops none", async ({
  page,
  mode,
}) => {
  test.skip(mode !== "build", "Only the browser's own storage can be made to refuse from within the page");
  await page.evaluate(() => {
    const { getFile } = FileSystemFileHandle.prototype;
    FileSystemFileHandle.prototype.getFile = function () {
      return this.name === "stock.yaml" ? Promise.reject(new Error("Locked.")) : getFile.call(this);
    };
  });
  await open(page);
  await expect(tile(page, "stock").getByRole("alert")).toContainText("Locked.");
  await expect(tile(page, "orders")).toContainText("3 coats");

  await page.evaluate(() => {
    navigator.storage.getDirectory = () => Promise.reject(new Error("Away."));
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await expect(page.getByRole("alert")).toHaveText([/Away\./, /Locked\./]);
  await expect(tile(page, "orders")).toContainText("3 coats");
});

test("two tabs follow each other, merge their edits, and run again only what has changed", async ({
  page,
  context,
  logged,
}) => {
  const logging = (name) => widget(`() => { log.push("${name}"); return () => log.push("end ${name}"); }`);
  await open(page, { ...FIXTURE, [ORDERS]: logging("one"), "workshop/widgets/stock.yaml": logging("stock") });
  const other = await context.newPage();
  await visit(other, page.url());
  await other.evaluate(() => space.spaces.upsertWidget({ id: "stock", name: "Cloth" }));
  await other.evaluate(() => space.current.patchWidget("orders", { edits: [{ find: '("one', replace: '("two' }] }));
  await logged(["one", "stock", "end one", "two"]);
  await expect(button(page, "Cloth")).toBeVisible();

  // The other tab writes between this tab's read and its write.
  await page.exposeFunction("interfere", () =>
    other.evaluate(async () => {
      await space.current.arrangeWidgets([{ id: "stock", position: "4,0" }]);
      await space.spaces.updateSpace("workshop", { title: "Theirs" });
    }),
  );
  await page.evaluate(() => {
    globalThis.beforeWrite = interfere;
  });
  await button(page, "orders").press("ArrowDown");
  await expect.poll(async () => (await stored(page)).positions).toEqual({ orders: "-5,1", stock: "4,0" });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(["Theirs"]);
  expect(await takeWrites(page)).toHaveLength(2);

  // Both move the same widget, and the one who loses is told.
  await page.bringToFront();
  await dragBy(page, button(page, "Cloth"), 1, 2);
  await other.evaluate(() => space.current.arrangeWidgets([{ id: "stock", position: "2,0" }]));
  await page.mouse.up();
  await expect(page.getByRole("alert")).toContainText('not saved. The position of "stock" was changed elsewhere');
  await expect.poll(async () => (await boxes(page)).stock).toEqual([7, 2, 6, 3]);

  const addFive = (tab, prefix) =>
    tab.evaluate(
      (ids) => Promise.all(ids.map((id) => space.current.renderWidget({ id, renderer: "() => {}" }))),
      [..."12345"].map((n) => prefix + n),
    );
  await Promise.all([addFive(page, "a"), addFive(other, "b")]);
  expect((await stored(page)).layout_order).toHaveLength(12);
  for (const tab of [page, other]) await expect(tab.locator("[data-widget-id]")).toHaveCount(12);

  await other.evaluate(() => space.api.fileMove("~/spaces", "~/away"));
  await expect(page.getByRole("alert").first()).toContainText('There is no space "workshop"');
  await logged(["one", "stock", "end one", "two", "end one", "end stock"]);
  expect(await page.evaluate(() => space.context.tags())).not.toContain("space:open");
  await other.evaluate(() => space.api.fileMove("~/away", "~/spaces"));
  await expect(page.locator("[data-widget-id]")).toHaveCount(12);
});

for (const [colorScheme, width] of [
  ["light", 1100],
  ["dark", 320],
]) {
  test(`has no axe violations and no sideways scroll, ${colorScheme} at ${width} px`, async ({ page, mode }) => {
    test.skip(mode !== "serve", "The look is the same in each mode");
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 700 });
    await put(page, { ...FIXTURE, "torn/space.yaml": "[", "workshop/widgets/torn.yaml": "[" });
    await page.getByRole("link", { name: "Workshop" }).waitFor();
    await expectSoundLook(page);
    await page.getByRole("link", { name: "Workshop" }).click();
    await page.getByRole("alert").waitFor();
    await expectSoundLook(page);
    await button(page, "Space settings").click();
    await page.getByLabel("Instructions for the agent").fill("Be brief.");
    await expectSoundLook(page);
    await button(page, "Save").click();
    await expect.poll(async () => (await stored(page)).agent_instructions).toBe("Be brief.");
  });
}

test("the route without an id lists the spaces, however it is spelt", async ({ page, site }) => {
  for (const route of ["spaces", "_core/spaces"]) {
    await page.goto("about:blank");
    await visit(page, `${site.url}#/${route}`);
    await expect(page.locator("h1")).toHaveText("Your spaces");
  }
});
