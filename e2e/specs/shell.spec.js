import { shardOf } from "../../mod/_core/visual/icons/shard.js";
import { page as pageWith } from "../support/folders.js";
import { expect, seam, settle, sharedApp, visit } from "../support/test.js";

const { test, given } = sharedApp({ "index.html": pageWith(seam("body/start")), "seamwork.yaml": "use: [dashboard]" });
const goTo = (page, ...args) => page.evaluate((given) => space.router.goTo(...given), args);

given({
  "mod/_core/short/view.html": "<h1>Short</h1>",
  "mod/acme/long/view.html": `<h1>Long</h1><p x-text="$router.getParam('id', 'none') + $router.getParam('toString')"></p>`,
  "mod/acme/long/sub/a b.html": "<h1>File</h1>",
});
test("a hash names a view", async ({ page, site }) => {
  const titles = {
    "": "Dashboard",
    "#/short": "Short",
    "#/acme/long/": "Long",
    "#/acme/long/sub/a%20b.html": "File",
    "#/": "Dashboard",
  };
  for (const [hash, title] of Object.entries(titles)) {
    await visit(page, site.url + hash);
    await expect(page.locator("h1")).toHaveText(title);
  }
});

test("goTo, replaceTo and back move through the history, with live parameters and tag", async ({ page }) => {
  await goTo(page, "acme/long", { params: { id: "a&b é" } });
  await expect(page.locator("main p")).toHaveText("a&b é");
  expect(
    await page.evaluate(() => [
      { ...space.router.current, params: { ...space.router.current.params } },
      space.context.tags(),
    ]),
  ).toEqual([{ path: "acme/long", params: { id: "a&b é" } }, ["route:acme/long", "runtime-browser"]]);
  await goTo(page, "acme/long", { replace: true });
  await expect(page.locator("main p")).toHaveText("none");
  await page.evaluate(() => space.router.replaceTo("short"));
  await expect(page.locator("h1")).toHaveText("Short");
  await page.evaluate(() => space.router.back());
  await expect(page.locator("h1")).toHaveText("Dashboard");
  expect(await page.evaluate(() => space.router.createHref("a/b", { params: { x: 1, y: null } }))).toBe("#/a/b?x=1");
});

test("back never leaves the app", async ({ page, site }) => {
  await page.goto("about:blank");
  await visit(page, `${site.url}#/short`);
  await page.evaluate(() => space.router.back());
  await expect(page.locator("h1")).toHaveText("Dashboard");
});

const tall = (title, next) => `<h1>${title}</h1><a style="position: fixed; top: 90px" href="#/acme/${next}">Next</a>
  <div x-init="setTimeout(() => $el.style.height = '5000px', 100)"></div><a id="end" href="#end">End</a>`;
given({ "mod/acme/one/view.html": tall("One", "two"), "mod/acme/two/view.html": tall("Two", "one") });
test("a new route starts at the top, and back and forward restore the scroll position", async ({ page }) => {
  const isAt = (top) => expect.poll(() => page.evaluate(() => scrollY)).toBe(top);
  const scroll = (top) => page.waitForFunction((y) => (scrollTo(0, y) && scrollY === y) || scrollY === y, top);
  await goTo(page, "acme/one");
  await scroll(1200);
  await page.getByText("Next").click();
  await expect(page.locator("h1")).toHaveText("Two");
  await isAt(0);
  await scroll(300);
  await page.goBack();
  await isAt(1200);
  await page.goForward();
  await expect(page.locator("h1")).toHaveText("Two");
  await isAt(300);
});

test("the app outlasts a reload in a browser that refuses storage", async ({ page, mode }) => {
  test.skip(mode === "dev", "The inspector needs storage");
  await page.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
    Object.defineProperty(globalThis, "sessionStorage", { get: refuse });
  });
  await goTo(page, "short");
  await page.reload();
  await expect(page.locator("h1")).toHaveText("Short");
});

test("a link within the page keeps the route, also through a reload", async ({ page }) => {
  await goTo(page, "acme/one", { params: { q: 1 } });
  await page.getByText("End").click();
  await expect(page).toHaveURL(/#\/acme\/one\?q=1#end$/);
  await goTo(page, "short");
  await page.goBack();
  await page.reload();
  await expect(page.locator("h1")).toHaveText("One");
  expect(await page.evaluate(() => space.router.getParam("q"))).toBe("1");
});

given({
  "mod/acme/far/view.html":
    '<div style="height: 3000px"></div><h1 id="part">Far</h1><div style="height: 3000px"></div>',
  "mod/acme/fails/view.html": '<script type="module">throw new Error("boom")</script>',
});
test("a route may name a section, which shows below the bar", async ({ page }) => {
  await goTo(page, "acme/far#part");
  await expect(page.locator("h1")).toBeInViewport();
  expect((await page.locator("h1").boundingBox()).y).toBeGreaterThan(56);
  const top = await page.evaluate(() => scrollY);
  await page.getByRole("button", { name: "Menu" }).focus();
  expect(await page.evaluate(() => scrollY)).toBe(top);
});

test("a view that fails gets a page that says why", async ({ page, reported }) => {
  await goTo(page, "acme/fails");
  await expect(page.locator("main")).toContainText(/could not start.*boom/s);
  await reported(/boom/);
});

test("an unknown route gets a page that says which file it would show", async ({ page, reported }) => {
  await goTo(page, "acme/<b>x admin");
  await expect(page.locator("main")).toContainText("/mod/acme/%3Cb%3Ex%20admin/view.html");
  await reported(/there is no such component/);
  expect(await page.evaluate(() => space.context.tags())).toEqual(["route:acme/<b>x%20admin", "runtime-browser"]);
  for (const path of ["router", "acme/long/../../_core/short"]) {
    await goTo(page, path);
    await expect(page.locator("h1")).toHaveText("Page not found");
  }
  await page.getByRole("link", { name: "Go to the dashboard" }).click();
  await expect(page.locator("h1")).toHaveText("Dashboard");
});

const SEAMS = [
  "_core/router/shell_start",
  "_core/router/shell_end",
  ...["route/start", "route/end", "overlay/start", "overlay/end"].map((name) => `page/router/${name}`),
  ...["bar_start", "bar_end"].map((name) => `_core/onscreen_menu/${name}`),
  ...["topbar_primary", "topbar_secondary", "content_start", "content_middle", "content_end"].map(
    (name) => `_core/dashboard/${name}`,
  ),
];
given(
  Object.fromEntries(
    SEAMS.map((id) => [`mod/acme/a/ext/html/${id}/x.html`, `<i data-in="${id}" @click="log.push(1)">.</i>`]),
  ),
);
test("each seam of the shell shows its contribution once", async ({ page, logged }) => {
  for (const id of SEAMS) await expect(page.locator(`[data-in="${id}"]`)).toBeVisible();
  await page.locator('[data-in="page/router/overlay/end"]').click();
  await logged([1]);
});

given({
  "mod/acme/a/ext/html/_core/onscreen_menu/items/x.html": `<button @click="openRoute('short')">Open</button><button @click="isOpen = false">Close</button>`,
});
test("a menu item has openRoute and isOpen in its scope", async ({ page }) => {
  const toggle = page.getByRole("button", { name: "Menu" });
  await toggle.click();
  await page.getByRole("button", { name: "Close" }).click();
  await expect(toggle).toHaveAttribute("aria-expanded", "false");
  await toggle.click();
  await page.getByRole("button", { name: "Open" }).click();
  await expect(page.locator("h1")).toHaveText("Short");
  await expect(page.getByRole("navigation")).toBeHidden();
});

test("the menu works from the keyboard", async ({ page }) => {
  const toggle = page.getByRole("button", { name: "Menu" });
  await toggle.press("ArrowDown");
  await expect(page.getByRole("button", { name: "Dashboard" })).toBeFocused();
  await page.keyboard.press("ArrowUp");
  await expect(page.getByRole("button", { name: "Close" })).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(toggle).toBeFocused();
  await expect(page.getByRole("navigation")).toBeHidden();
});

given({
  "mod/acme/a/ext/panels/a.yaml": "name: <b>Short</b>\npath: short\ndescription: A card\nicon: home\ncolor: '#ff0000'",
  "mod/acme/b/ext/panels/b.yaml": "\uFEFFname: 2048\r\npath: '#/acme/long?id=7'\r\n",
});
test("the dashboard has a card for each panel, and a control in the bar while it shows", async ({ page }) => {
  await expect(page.locator(".space-card h3")).toHaveText(["<b>Short</b>", "2048"]);
  await expect(page.locator(".space-card x-icon").first()).toHaveCSS("color", "rgb(255, 0, 0)");
  await page.locator("[id='_core/onscreen_menu/bar_start']").getByLabel("Filter panels").fill("2048");
  await page.locator(".space-card").click();
  await expect(page.locator("main p")).toHaveText("7");
  await expect(page.getByLabel("Filter panels")).toHaveCount(0);
});

test("a bad panel is named, and the others get their cards", async ({ page, start, reported }) => {
  const app = await start({
    "index.html": pageWith(seam("body/start")),
    "seamwork.yaml": "use: [dashboard]",
    "mod/acme/a/ext/panels/a.yaml": "name: a\npath: [",
    "mod/acme/a/ext/panels/b.yaml": "name: b",
    "mod/acme/a/ext/panels/c.yaml": "name: c\npath: c\ncolor: #ff0000",
  });
  await visit(page, app.url);
  await expect(page.locator(".space-card h3")).toHaveText(["c"]);
  await reported(/a.yaml:2 is left out/);
  await reported(/b.yaml gets no card/);
  await reported(/c.yaml gets the default colour/);
});

given({
  "mod/acme/a/ext/recipes/soup.json": '{ "n": 1 }',
  "mod/acme/b/ext/recipes/pie.md": "Pie",
  "mod/acme/b/ext/recipes/old/x.md": "",
});
test("any module can list files of its own kind", async ({ page }) => {
  expect(await page.evaluate(() => Promise.all(["recipes/*", "none/*"].map(space.extensions.list)))).toEqual([
    [
      {
        path: "/mod/acme/a/ext/recipes/soup.json",
        address: "/mod/acme/a/ext/recipes/soup.json",
        modulePath: "/mod/acme/a",
        data: { n: 1 },
      },
      { path: "/mod/acme/b/ext/recipes/pie.md", address: "/mod/acme/b/ext/recipes/pie.md", modulePath: "/mod/acme/b" },
    ],
    [],
  ]);
});

test("x-icon draws the symbol named by its text or its name, and follows both", async ({
  page,
  mount,
  stage,
  reported,
}) => {
  const shapeOf = (index) => stage.locator("x-icon").nth(index).locator("path").getAttribute("d");
  await mount(`<div x-data="{ name: 'home' }"><x-icon x-text="name" @click="name = 'expand_more'"></x-icon>
    <x-icon :name="name">menu</x-icon><x-icon> expand_more </x-icon><x-icon>no_such_symbol</x-icon></div>`);
  expect(await shapeOf(0)).toBe(await shapeOf(1));
  expect(await shapeOf(0)).not.toBe(await shapeOf(2));
  await stage.locator("x-icon").first().click();
  for (const index of [0, 1]) await expect.poll(() => shapeOf(index)).toBe(await shapeOf(2));
  await reported(/"no_such_symbol"/);
  expect(await page.evaluate(() => document.fonts.size)).toBe(0);
});

given({ "mod/acme/a/misspelt.html": "<x-icon>hoem</x-icon>" });
test("a misspelt icon is named with the component that shows it", async ({ mount, reported }) => {
  await mount('<x-component path="/mod/acme/a/misspelt.html"></x-component>');
  await reported(/misspelt.html shows nothing for the icon "hoem"/);
});

test("an icon that could not be fetched spoils no later one, and is tried again only while it shows", async ({
  page,
  mount,
  stage,
  reported,
}) => {
  const held = [];
  // Only these, since the dashboard may still be fetching its own.
  for (const name of ["flight", "anchor", "pets"])
    await page.route(`**/shards/${shardOf(name)}`, (route) => held.push(route));
  const next = async () => {
    await expect.poll(() => held.length).toBeGreaterThan(0);
    return held.shift();
  };
  await mount('<x-icon name="flight"></x-icon>');
  const older = await next();
  await stage.locator("x-icon").evaluate((icon) => icon.setAttribute("name", "anchor"));
  const newer = await next();
  await older.abort();
  await reported(/could not fetch the icon "flight"/);
  await newer.continue();
  await expect(stage.locator("x-icon path")).toHaveCount(1);

  await mount('<x-icon name="pets"></x-icon>');
  await (await next()).abort();
  await reported(/could not fetch the icon "pets"/);
  await page.evaluate(() => dispatchEvent(new Event("online")));
  const again = await next();
  await again.abort();
  await settle(page);
  await mount("");
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await settle(page);
  expect(held).toEqual([]);
});

test("the look has its classes and variables", async ({ mount, stage }) => {
  const names = [
    "primary-button",
    "secondary-button",
    "space-panel",
    "space-card",
    "space-topbar-button",
    "space-topbar-menu-action",
  ];
  await mount(
    `${names.map((name) => `<div class="${name}"></div>`).join("")}<p class="space-topbar-menu-action-label"></p>`,
  );
  for (const name of names) await expect(stage.locator(`.${name}`)).toHaveCSS("border-top-width", "1px");
  await expect(stage.locator("p")).toHaveCSS("text-overflow", "ellipsis");
  for (const name of ["text-primary", "text-secondary", "text-tertiary", "accent-primary", "danger"]) {
    await expect(stage).toHaveCSS(`--color-${name}`, /^#/);
  }
});

test("a toast shows its message as text and goes; a dialog opens as a modal", async ({ page, mount }) => {
  await mount("<dialog><button>OK</button></dialog>");
  await page.evaluate(async () => {
    globalThis.dialogs = await import("/mod/_core/visual/forms/dialog.js");
    for (const _ of [1, 2]) dialogs.openDialog(document.querySelector("dialog"));
    (await import("/mod/_core/visual/chrome/toast.js")).showToast("<b>Saved</b>", {
      tone: "success",
      durationMs: 1000,
    });
  });
  await expect(page.getByText("<b>Saved</b>")).toBeVisible();
  await expect(page.locator("dialog:modal button")).toBeFocused();
  await page.evaluate(() => dialogs.closeDialog(document.querySelector("dialog")));
  await settle(page);
  await expect(page.locator("dialog")).toBeHidden();
  await expect(page.getByText("<b>Saved</b>")).toHaveCount(0);
});
