import { PAGES, startOtherOrigin } from "../support/browsing-pages.js";
import { runExamples } from "../support/examples.js";
import { page as pageWith } from "../support/folders.js";
import { expectAccessible } from "../support/look.js";
import { runs, startModel } from "../support/model.js";
import { expect, seam, sharedApp } from "../support/test.js";

const { test } = sharedApp({
  ...PAGES,
  "index.html": pageWith(seam("body/start")),
  "seamwork.yaml": "use: [web_browsing, onscreen_menu, onscreen_agent]",
  "mod/_core/dashboard/view.html": `<h1>Home</h1><button x-data="{ n: 0 }" @click="n++" x-text="'Count ' + n"></button>`,
});

let other;
test.beforeAll(async () => {
  other = await startOtherOrigin();
});
test.afterAll(() => other.stop());

/** `space.browser`, from the test's side. */
function browserOf(page) {
  const call = (name, args) => page.evaluate(([method, list]) => space.browser[method](...list), [name, args]);
  return new Proxy(
    {},
    {
      get:
        (_, name) =>
        async (...args) =>
          call(name, args),
    },
  );
}

const tags = (page) => page.evaluate(() => space.context.tags());
const windowOf = (page, id) => page.getByRole("dialog", { name: `Browser window ${id}` });
const inside = (page, id) => windowOf(page, id).locator("iframe").contentFrame();
const button = (scope, name) => scope.getByRole("button", { name, exact: true });
const refIn = (text, name) => Number(new RegExp(`\\[\\w+ (\\d+)\\] ${name}`).exec(text)[1]);
const bodyOf = (text) => text.slice(text.indexOf("\n\n") + 2);

async function drag(page, handle, dx, dy) {
  const { x, y } = await handle.boundingBox();
  await page.mouse.move(x + 10, y + 10);
  await page.mouse.down();
  await page.mouse.move(x + 10 + dx, y + 10 + dy, { steps: 2 });
  await page.mouse.up();
}

test("windows open, navigate and close by ids that never come twice, each with its own history", async ({
  page,
  site,
}) => {
  const browser = browserOf(page);
  expect(await page.evaluate(() => space.fw.getStore("webBrowsing"))).toBeFalsy();
  expect(await tags(page)).not.toContain("browser:open");
  for (const url of ["javascript:alert(1)", " JavaScript:1", "data:text/html,x", "about:srcdoc", "blob:x"]) {
    await expect(browser.open(url)).rejects.toThrow("opens only http, https and about:blank");
  }
  await expect(browser.open("")).rejects.toThrow("must be text");

  const [opened, tagsThen] = await page.evaluate(async () => [
    await space.browser.open("one.html"),
    space.context.tags(),
  ]);
  expect(opened).toEqual({
    id: 1,
    url: new URL("one.html", site.url).href,
    title: "One",
    isLoading: false,
    isReadable: true,
  });
  expect(tagsThen).toContain("browser:open");
  await browser.open("about:blank");
  expect(bodyOf(await browser.read(2))).toBe("(The page has nothing to show.)");

  await browser.read(1);
  expect(await browser.click(1, 1)).toMatchObject({ title: "Two", isLoading: false });
  await browser.navigate(2, "one.html");
  expect((await browser.navigate(1, "two.html#end")).url).toMatch(/two\.html#end$/);
  expect((await browser.back(1)).url).toMatch(/two\.html$/);
  expect((await browser.back(1)).title).toBe("One");
  await expect(browser.back(1)).rejects.toThrow("Window 1 has no earlier page.");
  expect((await browser.forward(1)).title).toBe("Two");
  await expect(browser.navigate(1, "javascript:1")).rejects.toThrow("opens only");
  expect((await browser.list()).map(({ title }) => title)).toEqual(["Two", "One"]);

  await browser.close(2);
  expect(await tags(page)).toContain("browser:open");
  await expect(browser.read(2)).rejects.toThrow("No window with the id 2 is open. Open windows: 1.");
  expect(await page.evaluate(() => space.browser.close(1).then(space.context.tags))).not.toContain("browser:open");

  expect(await browser.open(`${other.url}never`, { timeoutMs: 50 })).toMatchObject({ id: 3, isLoading: true });
  await expect(browser.read(3)).rejects.toThrow("Window 3 has had no answer");
  const closedMeanwhile = page.evaluate(() => Promise.all([space.browser.reload(3), space.browser.close(3)]));
  await expect(closedMeanwhile).rejects.toThrow("No window with the id 3");
  const tooMany = page.evaluate(() => Promise.all(Array.from({ length: 21 }, () => space.browser.open())));
  await expect(tooMany).rejects.toThrow("At most 20 windows can be open.");
});

test("a page reads as compact text with typed refs, without what is hidden or secret", async ({ page }) => {
  const browser = browserOf(page);
  const { id } = await browser.open("reading.html");
  const text = await browser.read(id);
  expect(text).toMatch(/^Title: Reading\nAddress: http.*reading\.html\n\n/);
  expect(bodyOf(text).split("\n")).toEqual([
    "# Shop",
    "Read the [link 1] Docs first.",
    "Then \\[button 1] pay.",
    "- Fruit",
    "  3. Pear",
    "  4. Plum",
    "- [link 2] Home",
    "| Item | Note | Do",
    "| Tea | | [button 3] Buy",
    "a",
    "  b",
    "(image: A teapot)",
    "Peeking",
    "[button 4] More (collapsed)",
    '[input 5] Email = "a@b"',
    "[input 6] Password (password, filled)",
    "[checkbox 7] Gift (checked)",
    "[checkbox 8] Styled (unchecked)",
    '[select 9] Size = "M" options: "S", "M", "L" (disabled)',
    '[textarea 10] Remarks = "x\\ny" (required)',
    "[button 11] Close (disabled)",
    "[switch 12] Dark (unchecked)",
    "[clickable 13] Card",
    "## Slotted",
    "Fallback",
    "[button 14] Deep",
    "(frame: Inner)",
    "[link 15] Next",
    "(end of frame)",
    "(frame: Foreign. A web page cannot read another origin.)",
  ]);
  expect(await browser.read(id)).toBe(text);

  expect(bodyOf(await browser.read(id, { selector: ".deep, #email" }))).toBe(
    '[input 5] Email = "a@b"\n[button 14] Deep',
  );
  expect(await browser.read(id, { selector: "dialog" })).toContain("is hidden, or has nothing to show");
  await expect(browser.read(id, { selector: "nav" })).rejects.toThrow('Nothing in the page matches "nav".');
  await expect(browser.dom(id, "<")).rejects.toThrow('"<" is not a CSS selector.');
  expect(await browser.dom(id, 3)).toBe("<button>Buy</button>");
  expect(await browser.dom(id, ".deep")).toBe('<button class="deep">Deep</button>');
  expect(await browser.dom(id, 6)).toBe('<input type="password">');
  expect(await browser.dom(id, "label")).toContain('Password <input type="password">');

  await browser.navigate(id, "long.html");
  const lines = [];
  for (let offset = 0; offset !== undefined;) {
    const part = bodyOf(await browser.read(id, { offset }));
    const [shown, next] = part.split(/\n\n\(\d+ more characters\. Read on with \{ offset: (\d+) /);
    expect(shown.length).toBeLessThanOrEqual(20_000);
    lines.push(...shown.split("\n"));
    offset = next && Number(next);
  }
  expect(lines).toEqual(Array.from({ length: 3000 }, (_, n) => `Line number ${n}`));
  await expect(browser.read(id, { offset: 1e6 })).rejects.toThrow("The offset must be");
});

test("actions reach a page as a person's do, and are refused where a person could not act", async ({ page }) => {
  const browser = browserOf(page);
  const { id } = await browser.open("acting.html");
  const text = await browser.read(id);
  const ref = (name) => refIn(text, name);
  const heard = () =>
    inside(page, id)
      .locator("body")
      .evaluate(() => log.splice(0));

  await browser.click(id, ref("Probe"));
  expect(await heard()).toEqual(["pointerover", "pointerdown", "mousedown", "focus", "pointerup", "mouseup", "click"]);
  await expect(browser.click(id, ref("Save"))).rejects.toThrow(
    /The form was not sent\.\n\[input 1\] Email: Please fill/,
  );
  await browser.type(id, ref("Email"), "ann");
  await expect(browser.submit(id, ref("Email"))).rejects.toThrow("Email: Please include an '@'");
  await browser.type(id, ref("Email"), "@b.c", { append: true });
  await browser.select(id, ref("Size"), "Large");
  await browser.select(id, ref("Extras"), ["Ice", "Lime"]);
  await browser.click(id, ref("Gift"));
  await browser.type(id, ref("Chat"), "hi");
  await browser.submit(id, ref("Chat"));
  await browser.type(id, ref("Story"), "<b>Twice</b>");
  expect(await heard()).toEqual([
    ...["typed ann", "changed email", "typed ann@b.c", "changed email"],
    ...["changed size", "changed extra", "changed gift", "sent hi", "edited"],
  ]);
  expect(await browser.read(id)).toContain('Story = "<b>Twice</b>"');

  await expect(browser.click(id, ref("Off"))).rejects.toThrow("is disabled");
  await expect(browser.type(id, ref("Fixed"), "x")).rejects.toThrow("is read-only");
  await expect(browser.type(id, ref("Probe"), "x")).rejects.toThrow("takes no text");
  await expect(browser.type(id, ref("Email"), "x".repeat(21))).rejects.toThrow("at most 20 characters");
  await expect(browser.type(id, ref("Day"), "soon")).rejects.toThrow('is of the type "date"');
  await expect(browser.select(id, ref("Size"), "Huge")).rejects.toThrow("has disabled its option");
  await expect(browser.select(id, ref("Size"), "Tiny")).rejects.toThrow('Its options: "Small", "Large"');
  await browser.click(id, ref("Ask"));
  const asking = await browser.waitFor(id, "Dialog: ");
  await expect(browser.click(id, ref("Probe"))).rejects.toThrow("lies behind an open dialog");
  await browser.click(id, refIn(asking, "Fine"));
  await expect(browser.click(id, refIn(asking, "Fine"))).rejects.toThrow("is hidden");
  await expect(browser.waitFor(id, "Dialog: ", { timeoutMs: 0 })).rejects.toThrow('has not shown "Dialog: "');
  expect(await heard()).toEqual([]);

  const area = Number(/\[scrollable (\d+)\]/.exec(text)[1]);
  expect(await browser.scroll(id, area, { to: "bottom" })).toMatchObject({ scrollTop: 450, maxScrollTop: 450 });
  await browser.scroll(id, ref("Far"));
  await expect(inside(page, id).getByText("Far")).toBeInViewport();
  expect((await browser.scroll(id, null, { by: -1e5 })).scrollTop).toBe(0);

  const sent = await browser.submit(id, ref("Email"));
  expect(sent.title).toBe("Two");
  expect(new URL(sent.url).search).toBe("?email=ann%40b.c&size=l&extra=Ice&extra=Lime&gift=on&via=save");
});

test("a ref goes stale with its element or document, and an action waits for the page that it leads to", async ({
  page,
}) => {
  const browser = browserOf(page);
  const { id } = await browser.open("acting.html");
  const text = await browser.read(id);
  const highest = refIn(text, "Far");
  await page.route(/(one|two)\.html/, (route) => setTimeout(() => route.continue(), 300));

  await browser.click(id, refIn(text, "Swap"));
  await expect(browser.click(id, refIn(text, "Swap"))).rejects.toThrow(/Ref \d+ is stale/);
  await expect(browser.click(id, 999)).rejects.toThrow("There is no ref 999.");
  expect(await browser.read(id)).toBe(text.replace(/\d+\] Swap/, `${highest + 1}] Twin`));

  await browser.click(id, refIn(text, "Next"));
  expect(await browser.read(id)).toContain("(frame: Inner)\nSecond page");
  await expect(browser.dom(id, refIn(text, "Next"))).rejects.toThrow("is stale");

  // This link aims at a new tab.
  expect((await browser.click(id, highest)).title).toBe("One");
  expect(bodyOf(await browser.read(id))).toBe(`[link ${highest + 2}] Next`);
  await expect(browser.type(id, 1, "x")).rejects.toThrow("Ref 1 is stale");
});

test("another origin is shown but not read, and cannot navigate the app", async ({ page, site }) => {
  const browser = browserOf(page);
  const refusal = "A web page cannot read another origin.";
  const address = page.url();
  const { id, ...opened } = await browser.open(other.url);
  expect(opened).toEqual({ url: other.url, title: "", isLoading: false, isReadable: false });
  for (const method of ["read", "dom", "click", "type", "select", "submit", "scroll", "waitFor"]) {
    await expect(browser[method](id, "1", "x")).rejects.toThrow(refusal);
  }
  await button(inside(page, id), "Escape").click();
  await expect(button(inside(page, id), "SecurityError")).toBeVisible();
  expect(page.url()).toBe(address);

  const home = new URL("one.html", site.url).href;
  expect(await browser.navigate(id, `${other.url}redirect?to=${home}`)).toMatchObject({ url: home, isReadable: true });
  await inside(page, id)
    .getByRole("link")
    .evaluate((link, href) => Object.assign(link, { href }), `${other.url}linked`);
  await browser.read(id);
  expect(await browser.click(id, 1)).toMatchObject({ url: `${other.url}linked`, isReadable: false });
  await expect(browser.read(id)).rejects.toThrow(refusal);
  expect((await browser.back(id)).title).toBe("One");

  await page.route("**/away", (route) => route.fulfill({ status: 302, headers: { location: other.url } }));
  for (const url of ["away", `${other.url}refuses`]) {
    await browser.navigate(id, url);
    await expect(browser.read(id)).rejects.toThrow(refusal);
  }
  await expect(windowOf(page, id).getByRole("link", { name: "Open it in a tab" })).toBeVisible();
  await browser.close(id);
  expect(await browser.list()).toEqual([]);
});

test("a person opens, moves, resizes, raises and closes windows, by pointer and keyboard", async ({ page }) => {
  await button(page, "Menu").click();
  await button(page, "New browser window").click();
  const first = windowOf(page, 1);
  const enter = async (address) => {
    await first.getByLabel("Address").fill(address);
    await page.keyboard.press("Enter");
  };
  await expect(first.getByLabel("Address")).toBeFocused();
  await enter("javascript:1");
  await expect(first.getByRole("alert")).toContainText("opens only http");
  await enter(other.url.replace("http://", ""));
  await expect(button(inside(page, 1), "Escape")).toBeVisible();
  await enter("one.html");
  await inside(page, 1).getByText("Next").click();
  await expect(first.getByLabel("Address")).toHaveValue(/two\.html$/);
  await button(first, "Back").click();
  await expect(button(first, "1 One")).toBeVisible();
  await button(first, "Forward").click();
  await inside(page, 1)
    .getByText("Second page")
    .evaluate((p) => p.append(", marked"));

  const before = await first.boundingBox();
  await drag(page, button(first, "Resize"), -300, -200);
  await drag(page, button(first, "1 Two"), 40, 30);
  await page.keyboard.press("ArrowRight");
  await button(first, "Resize").press("ArrowDown");
  const [x, y, width, height] = [before.x + 64, before.y + 30, before.width - 300, before.height - 176];
  await expect.poll(() => first.boundingBox()).toEqual({ x, y, width, height });

  const inFront = () => page.evaluate(() => document.elementFromPoint(200, 300).closest("section").dataset.browserId);
  await browserOf(page).open("one.html");
  expect(await inFront()).toBe("2");
  await button(first, "Reload").focus();
  await expect.poll(inFront).toBe("1");
  await page.mouse.click(700, 550);
  await expect.poll(inFront).toBe("2");
  await button(windowOf(page, 2), "Close").press("Enter");
  await expect(button(first, "1 Two")).toBeFocused();
  await expect(inside(page, 1).locator("p")).toHaveText("Second page, marked");
  await button(first, "Reload").click();
  await expect(inside(page, 1).locator("p")).toHaveText("Second page");

  await page.setViewportSize({ width: 320, height: 480 });
  await expect(first).toBeInViewport({ ratio: 1 });
  await button(page, "Menu").click();
  await button(page, "New browser window").click();
  await expect(windowOf(page, 3)).toBeInViewport({ ratio: 1 });
  await expectAccessible(page, { except: "iframe" });
});

test("the agent is told of open windows, and none can cover its request for approval", async ({ page }) => {
  const model = await startModel();
  try {
    await button(page, "Agent").click();
    await button(page, "Connect a model").click();
    await page.getByLabel("Endpoint").fill(model.url);
    await page.getByLabel("Model", { exact: true }).fill("any");
    await button(page, "Save").click();
    model.willSay([runs("return space.browser.open('one.html')"), runs("return space.browser.read(1)")]);
    const run = page.evaluate(() => space.onscreenAgent.submitPrompt("Look"));
    await button(page, "Run").click();
    await expect(page.getByRole("group", { name: "Code to approve" })).toContainText("read(1)");

    const { x, width } = await windowOf(page, 1).boundingBox();
    expect(x + width).toBeLessThanOrEqual((await page.locator(".agent-panel").boundingBox()).x);
    await drag(page, button(windowOf(page, 1), "1 One"), 900, 20);
    await button(page, "Run").click();
    expect(await run).toEqual({ state: "done" });

    const [before, , after] = model.requests.map(({ messages }) => messages.map(({ content }) => content).join("\n"));
    expect(before).toContain("space.browser.open(");
    expect(before).not.toMatch(/Open browser windows|space\.browser\.click/);
    expect(after).toContain("space.browser.click");
    expect(after).toContain("[link 1] Next");
    expect(after).toMatch(/Open browser windows\s+1: "http.*one\.html" "One"/);

    await page.getByLabel("Message").fill("Half a thought");
    await browserOf(page).click(1, 1);
    await expect(page.getByLabel("Message")).toBeFocused();
  } finally {
    await model.stop();
  }
});

test("the skills' examples run, and the app can be worked in a window of its own", async ({ page }) => {
  const [windows] = await runExamples(page, "browser-manager");
  expect(windows).toMatchObject([{ id: 1, url: "about:blank" }]);
  const [text, { filled, url }, markup] = await runExamples(page, "browser-control");
  expect(text).toContain("[button 4] Save");
  expect(filled).toContain('[input 1] Email = "a@example.org"');
  expect(url).toMatch(/practice\.html\?email=a%40example\.org&size=Large&gift=on$/);
  expect(markup).toMatch(/^<select name="size">/);

  const browser = browserOf(page);
  const { id } = await browser.open("./");
  await browser.click(id, refIn(await browser.waitFor(id, "Count 0"), "Count 0"));
  expect(await browser.read(id)).toContain("Count 1");
  await expect(button(page, "Count 0")).toBeAttached();
});

test("the code that reads and acts needs only a document, and can go on from an earlier ref", async ({ page }) => {
  await expect(button(page, "Count 0")).toBeVisible();
  const text = await page.evaluate(async () => {
    const { createRefs, pageOf } = await import("/mod/_core/web_browsing/page/page.js");
    const own = pageOf(document, createRefs(40));
    const before = own.read({ selector: "main" });
    own.click(40);
    return before;
  });
  expect(bodyOf(text)).toBe("# Home\n[button 40] Count 0");
  await expect(button(page, "Count 1")).toBeVisible();
});
