// In dev and serve the home lies on the server, and in a build in the browser.
import fs from "node:fs";
import path from "node:path";
import { runExamples } from "../support/examples.js";
import { page as pageWith } from "../support/folders.js";
import { openFixture } from "../support/home-fixture.js";
import { expectAccessible } from "../support/look.js";
import { expect, seam, sharedApp, visit } from "../support/test.js";

const { test } = sharedApp({
  "index.html": pageWith(seam("body/start")),
  "seamwork.yaml":
    "use: [dashboard, time_travel]\nservices: [files]\nconfig: { history_steps: 15, history_megabytes: 5 }",
});

/** Runs `work` in the page, with `space.api`, `space.timeTravel` and a few ways to look. */
function inPage(page, work) {
  const helpers = `{
    refusal: (call) => call.then(() => "accepted", (error) => error.message),
    read: async (path) => (await space.api.fileRead(path)).content,
    last: async () => (await space.timeTravel.list())[0],
    async home() {
      const { paths } = await space.api.fileList("~", true);
      const { files } = await space.api.fileRead({ files: paths.filter((path) => !path.endsWith("/")) });
      return Object.fromEntries(files.map(({ path, content }) => [path, content]));
    },
  }`;
  return page.evaluate(`(${work})(space.api, space.timeTravel, ${helpers})`);
}

const clearHistory = (page) => inPage(page, (api) => api.fileDelete({ path: "~/.history", ifPresent: true }));
const listed = (page) => inPage(page, async (_, travel) => (await travel.list()).map(({ files }) => files[0]?.path));
const button = (scope, name) => scope.getByRole("button", { name, exact: true });

test.beforeEach(async ({ page }) => {
  await inPage(page, async (api) => api.fileDelete({ files: (await api.fileList("~")).paths }));
  await clearHistory(page);
});

test("one call is one step, which has a diff, can be undone, and whose undo can be undone", async ({ page }) => {
  const seen = await inPage(page, async (api, travel, { home, last }) => {
    const start = { a: "one\ntwo\n", log: "1\n", "old/x": "x", "old/deep/y": "y", from: "moved", "source/z": "z" };
    await api.fileWrite({ files: Object.entries(start).map(([name, content]) => ({ path: `~/${name}`, content })) });
    await api.fileWrite("~/old/empty/");
    const before = await home();
    const entries = Object.freeze([
      { path: "~/a", content: btoa("one\n2\n"), encoding: "base64" },
      { path: "~/log", content: new Blob(["2\n"]), operation: "append" },
      { path: "~/new", content: new Uint8Array([0, 1]) },
      { path: "~/old", operation: "delete" },
      { fromPath: "~/from", toPath: "~/to", operation: "move" },
      { fromPath: "~/source", toPath: "~/copy", operation: "copy" },
      { path: "~/made/" },
      { fromPath: "~/absent", toPath: "~/idle", operation: "move", ifPresent: true },
    ]);
    const result = (await api.fileChange(entries)).files.map(({ path }) => path);
    const [after, step] = [await home(), await last()];
    const diff = await travel.diff(step.id);
    await travel.undo(step.id);
    const undone = { home: await home(), step: await last(), paths: (await api.fileList("~", true)).paths };
    await travel.undo(undone.step.id);
    await api.fileDelete({ path: "~/absent", ifPresent: true });
    return { before, result, after, step, diff, undone, redone: await home(), count: (await travel.list()).length };
  });

  expect(seen.result).toEqual(["~/a", "~/log", "~/new", "~/old/", "~/to", "~/copy/", "~/made/"]);
  expect(seen.step.files.map(({ kind, path }) => `${kind} ${path}`)).toEqual([
    ...["changed ~/a", "changed ~/log", "created ~/new"],
    ...["~/old/", "~/old/deep/", "~/old/deep/y", "~/old/empty/", "~/old/x"].map((path) => `deleted ${path}`),
    ...["moved ~/to", "created ~/copy/", "created ~/copy/z", "folder ~/made/"],
  ]);
  expect(seen.diff.slice(0, 3)).toMatchObject([
    { patch: "--- ~/a\n+++ ~/a\n@@ -1,2 +1,2 @@\n one\n-two\n+2\n" },
    { patch: expect.stringContaining(" 1\n+2\n") },
    { summary: "Not text: 0 bytes before, and 2 after." },
  ]);
  expect(seen.undone.home).toEqual(seen.before);
  expect(seen.undone.paths.filter((path) => /empty|copy|made/.test(path))).toEqual(["~/old/empty/"]);
  expect(seen.undone.step.undoes).toBe(seen.step.id);
  expect(seen.redone).toEqual(seen.after);
  expect(seen.count).toBe(5);
});

test("an undo takes away the step's empty folders, but not one that it puts a file back into", async ({ page }) => {
  const paths = await inPage(page, async (api, travel, { last }) => {
    await api.fileWrite("~/kept/deep/x", "x");
    await api.fileChange([
      { path: "~/kept/deep/x", operation: "delete" },
      { path: "~/kept/deep/" },
      { path: "~/kept/dee/" },
    ]);
    await travel.undo((await last()).id);
    return (await api.fileList("~/kept", true)).paths;
  });
  expect(paths).toEqual(["~/kept/deep/", "~/kept/deep/x"]);
});

test("the skill's examples undo a change, and a path that is no option undoes nothing", async ({ page }) => {
  expect(await runExamples(page, "time-travel")).toMatchObject([
    [{ patch: expect.stringContaining("-3 coats\n+4 coats") }],
    { paths: ["~/examples/order.md"] },
  ]);
  const seen = await inPage(page, async (_, travel, { refusal, read, last }) => [
    await refusal(travel.undo((await last()).id, "~/other.md")),
    await refusal(travel.undo((await last()).id, { file: "~/other.md" })),
    await read("~/examples/order.md"),
  ]);
  expect(seen).toEqual([expect.stringMatching(/must be an object/), expect.stringMatching(/"file"/), "3 coats\n"]);
});

test("a limit that is no count is refused, and does not pass for an empty history", async ({ page }) => {
  const refusals = await inPage(page, (_, travel, { refusal }) =>
    Promise.all(["all", -1, null, Infinity].map((limit) => refusal(travel.list({ limit })))),
  );
  expect(refusals).toEqual([...Array(3).fill(expect.stringContaining('"limit"')), "accepted"]);
});

test("an undo overwrites a later change only when told to, and a refused call is no step", async ({ page }) => {
  const seen = await inPage(page, async (api, travel, { read, last, refusal }) => {
    const stepOf = async (call) => (await call.then(last)).id;
    await api.fileWrite("~/d/a", "1");
    const second = await stepOf(api.fileWrite("~/d/a", "2"));
    const copy = await stepOf(api.fileCopy("~/d", "~/e"));
    const move = await stepOf(api.fileMove("~/d/a", "~/b"));
    await api.fileWrite({ files: ["~/d/a", "~/e/more"], content: "3" });
    const refusals = [
      ...[second, copy, move, "../x"].map((id) => travel.undo(id)),
      travel.undo(second, { path: "~/other" }),
      api.fileWrite({ path: "~/d/a", content: "4", version: "old" }),
      api.fileWrite("~/d", "4"),
    ];
    const said = [...(await Promise.all(refusals.map(refusal))), (await travel.list()).length, await read("~/d/a")];
    await travel.undo(second, { overwrite: true });
    const large = await stepOf(api.fileWrite("~/d/a", "x".repeat(2 ** 20 + 1)));
    const [{ summary }] = await travel.diff(large);
    await travel.undo(large);
    return [...said, summary, await read("~/d/a"), (await travel.list({ path: "~/e" })).length];
  });
  expect(seen).toEqual([
    "Changed again since that step: ~/d/a. To undo it anyway, pass {overwrite: true}.",
    expect.stringContaining("since that step: ~/e/more."),
    "~/b cannot be moved back, since ~/d/a exists again. Undo the later step first.",
    expect.stringContaining('History has no step "../x"'),
    expect.stringContaining("did not change ~/other"),
    expect.stringContaining("stale"),
    "~/d/ is a folder, and not a file.",
    5,
    "3",
    "Too large to compare: 1 bytes before, and 1,048,577 after.",
    "1",
    2,
  ]);
});

test("steps of two tabs are in the order of their writes, whatever the clocks say", async ({ page, context }) => {
  const other = await context.newPage();
  await other.addInitScript("{ const { now } = Date; Date.now = () => now() - 3_600_000; }");
  await visit(other, page.url());
  const burst = (tab, name) =>
    tab.evaluate((prefix) => {
      const append = (n) => space.api.fileWrite({ path: "~/log", content: `${prefix}${n}\n`, operation: "append" });
      return Promise.all([1, 2, 3, 4, 5].map(append));
    }, name);
  await Promise.all([burst(page, "a"), burst(other, "b")]);
  await other.evaluate(() => space.api.fileWrite({ path: "~/log", content: "last\n", operation: "append" }));

  const { lines, added } = await inPage(page, async (_, travel, { read }) => {
    const diffs = await Promise.all((await travel.list()).map(({ id }) => travel.diff(id)));
    const added = diffs.map(([{ patch }]) => /^\+(\w+)$/m.exec(patch)[1]);
    return { lines: (await read("~/log")).trim().split("\n"), added };
  });
  expect(added.reverse()).toEqual(lines);
  expect(lines.filter((line) => line[0] === "a")).toEqual(["a1", "a2", "a3", "a4", "a5"]);
});

test("history keeps to its bound, and a step that is too large takes no other with it", async ({ page, reported }) => {
  await inPage(page, async (api) => {
    await api.fileWrite("~/huge", new Uint8Array(6 * 2 ** 20));
    for (let n = 1; n <= 16; n++) await api.fileWrite(`~/${n}`, "");
    await api.fileDelete("~/huge");
  });
  await reported(/~\/huge can no longer be undone. It is larger than the history may be, 5 MB/);
  const newest = Array.from({ length: 14 }, (_, n) => `~/${16 - n}`);
  await expect.poll(() => listed(page)).toEqual(["~/huge", ...newest]);

  await inPage(page, async (api) => {
    await api.fileWrite({ files: ["~/x", "~/y", "~/z"], content: new Uint8Array(2 * 2 ** 20) });
    for (const path of ["~/x", "~/y", "~/z"]) await api.fileDelete(path);
  });
  await expect.poll(() => listed(page)).toEqual(["~/z", "~/y"]);
  const order = () => inPage(page, async (_, __, { read }) => (await read("~/.history/order.txt")).match(/\n/g).length);
  await expect.poll(order).toBe(2);
});

test("a change that cannot be recorded is still made, and says so", async ({ page, site, mode, reported }) => {
  const longest = `~/${"n".repeat(223).concat("/").repeat(4)}xy`;
  await page.evaluate(async (path) => {
    await space.api.fileWrite(path, "deep");
    await space.api.fileDelete(path.slice(0, 225));
    await space.timeTravel.undo((await space.timeTravel.list())[0].id);
  }, longest);
  expect(await inPage(page, (_, __, { home }) => home())).toEqual({ [longest]: "deep" });
  // The rest needs a disk. The next test has the browser's storage refuse a step.
  if (mode === "build") return;

  await inPage(page, (api) => {
    const absent = Array.from({ length: 10_000 }, (_, n) => `~/absent-${n}`);
    return api.fileWrite("~/first", "").then(() => api.fileDelete({ files: ["~/first", ...absent], ifPresent: true }));
  });
  await reported(/~\/first .*has been made, but not recorded.*too many files/);
  await expect(page.getByText("has been made, but not recorded")).toBeVisible();
  const step = await inPage(page, (_, __, { last }) => last());
  expect(step).toMatchObject({ files: [{ path: "~/first" }], problem: expect.stringContaining("not recorded") });

  const home = path.join(site.data, "users/local");
  fs.symlinkSync("nowhere", path.join(home, "link"));
  fs.writeFileSync(path.join(home, "film"), "");
  fs.truncateSync(path.join(home, "film"), 33 * 2 ** 20);
  await inPage(page, (api) =>
    Promise.all([api.fileDelete("~/link"), api.fileWrite("~/film", "first"), api.fileWrite("~/film", "short")]),
  );
  await reported(/~\/link has been made, but not recorded.*is a link/);
  await reported(/~\/film has been made, but not recorded.*32 MB/);
  expect(fs.readdirSync(home)).not.toContain("link");
  expect(fs.readFileSync(path.join(home, "film"), "utf8")).toBe("short");
});

test("on a full disk files can be deleted, and old steps give way to a write", async ({ page, mode, reported }) => {
  test.skip(mode !== "build", "Only the browser's storage can be given a quota.");
  await inPage(page, async (api) => {
    await api.fileWrite({ files: ["~/a", "~/b"], content: new Uint8Array(1_500_000) });
    await api.fileDelete("~/a");
  });
  const session = await page.context().newCDPSession(page);
  const { origin } = new URL(page.url());
  const { usage } = await session.send("Storage.getUsageAndQuota", { origin });
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: usage + 100 });

  const write = (size) => `(api, _, { refusal }) => refusal(api.fileWrite("~/c", new Uint8Array(${size})))`;
  expect(await inPage(page, write(9_000_000))).toContain("storage is full");
  expect(await listed(page)).toEqual(["~/a", "~/a"]);
  await inPage(page, (api) => api.fileDelete("~/b"));
  await reported(/~\/b has been made, but not recorded.*storage is full/);

  expect(await inPage(page, write(1_400_000))).toBe("accepted");
  expect(await inPage(page, write(1_200_000))).toBe("accepted");
  await reported(/oldest steps of the history have been dropped/);
  await reported(/~\/c has been made, but not recorded|could not finish the step/);
  expect(await inPage(page, async (api) => (await api.fileList("~")).paths)).toEqual(["~/c"]);
});

test("a history of format 1 opens, and a damaged record harms only itself", async ({ page, reported }) => {
  await openFixture(page, "notes");
  await clearHistory(page);
  await openFixture(page, ".history");
  expect(await listed(page)).toEqual(["~/drafts/", "~/notes/list.md", "~/notes/list.md"]);

  const seen = await inPage(page, async (api, travel, { home }) => {
    const [third, second, first] = await travel.list();
    await api.fileWrite(`~/.history/${first.id}/step.json`, "{ torn");
    await api.fileWrite("~/.history/1000000000000-00000000/step.json", '{"format": 2}');
    await api.fileWrite("~/.history/1000000000001-00000000/step.json/");
    await api.fileWrite("~/.history/order.txt", new Uint8Array([255, 0]));
    await travel.undo(third.id);
    await travel.undo(second.id);
    return { home: await home(), problems: (await travel.list()).map(({ problem }) => problem ?? "") };
  });
  expect(seen.home).toEqual({
    "~/drafts/first.md": "A first draft\n",
    "~/hem.md": "Fold twice\n",
    "~/notes/list.md": "thread\n",
  });
  const faults = [/JSON/, /is a folder/, /has format 2/].map((fault) => expect.stringMatching(fault));
  expect(seen.problems).toEqual(["", "", "", "", ...faults]);
  expect(await reported(/step\.json.*cannot be read/)).toHaveLength(3);
});

test("the page shows diffs, restores a file, and asks before it overwrites", async ({ page }) => {
  const bodies = [];
  // Any route switches the cache off, and a cached response has no body to look at.
  await page.route("**/nothing", (route) => route.abort());
  page.on("response", (response) => bodies.push(response.text().catch(() => "")));
  const hasHistoryCode = async () => (await Promise.all(bodies)).some((body) => body.includes("order.txt"));
  await page.reload();
  const card = page.getByRole("link", { name: "Time travel" });
  await card.waitFor();
  expect(await hasHistoryCode()).toBe(false);
  await card.click();
  await expect(page.getByText("No changes yet.")).toBeVisible();
  expect(await hasHistoryCode()).toBe(true);
  const home = () => inPage(page, (_, __, { home }) => home());
  await inPage(page, async (api) => {
    await api.fileWrite({ files: ["~/<b>.md", "~/other.md"], content: "plain\n" });
    await api.fileWrite({ files: ["~/<b>.md", "~/other.md"], content: "<img src=x>\n" });
    await api.fileWrite("~/other.md", "later\n");
  });
  const steps = page.getByRole("list", { name: "Steps" }).getByRole("listitem");
  const both = steps.filter({ hasText: "Changed ~/<b>.md and 1 more" });
  await both.getByRole("button", { expanded: false }).click();
  await expect(page.getByLabel("Diff of ~/<b>.md")).toContainText("-plain+<img src=x>");

  await page.setViewportSize({ width: 320, height: 700 });
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);

  await button(both, "Restore ~/<b>.md").click();
  await expect(steps.first()).toContainText("Changed ~/<b>.md, by an undo");
  const dialog = page.getByRole("dialog", { name: "Changed again since" });
  await button(both, "Undo").click();
  await expect(dialog.getByRole("listitem")).toHaveText(["~/other.md"]);
  await inPage(page, (api) => api.fileWrite("~/other.md", "while it asks\n"));
  await button(dialog, "Overwrite").click();
  await expect(page.getByRole("alert")).toContainText("stale");
  expect(await home()).toEqual({ "~/<b>.md": "plain\n", "~/other.md": "while it asks\n" });
  await button(page, "Dismiss").click();
  await button(both, "Undo").click();
  await button(dialog, "Overwrite").click();
  await expect.poll(home).toEqual({ "~/<b>.md": "plain\n", "~/other.md": "plain\n" });

  const filter = page.locator("[id='_core/onscreen_menu/bar_start']").getByLabel("Filter by file");
  await filter.fill("<b>");
  await expect(steps).toHaveCount(3);
  await button(page, "Clear history").press("Enter");
  await button(page, "Clear").click();
  await expect(page.getByText("No changes yet.")).toBeVisible();
  await page.evaluate(() => space.router.goTo("dashboard"));
  await expect(filter).toHaveCount(0);
});
