import { component, expect, seam, settle, sharedApp } from "../support/test.js";

const { test, given } = sharedApp({ "seamwork.yaml": "layers: [top]" });
const at = (id, name = "x", module = "acme/a") => `mod/${module}/ext/html/${id}/${name}.html`;
const isLookup = (url) => /extensions_load$|\/assets\/.*\.js$/.test(url.pathname ?? url);

// The head seam's own scripts must have arrived before a test counts or spoils requests.
test.beforeEach(({ page }) => page.waitForFunction(() => globalThis.classic && globalThis.modern));

given({ [at("all", "z")]: "<i>1</i>", [at("all", "a", "acme/b")]: "<i>2</i>", [at("all/deeper")]: "<i>no</i>" });
test("a seam mounts each contribution in a component, and neither element makes a box", async ({ mount, stage }) => {
  await mount(seam("all"));
  await expect(stage).toHaveText("12");
  await expect(stage.locator("x-extension > x-component").first()).toHaveAttribute("path", `/${at("all", "z")}`);
  await expect(stage.locator("x-extension")).toHaveCSS("display", "contents");
  await expect(stage.locator("x-component").first()).toHaveCSS("display", "contents");
});

given({ [at("glob/a")]: "a", [at("glob/[a]*")]: "literal", [at("__proto__")]: "proto" });
test("an id is literal text", async ({ mount, stage }) => {
  await mount(seam("glob/*", "-") + seam("glob/[a]*") + seam("constructor", "-") + seam("__proto__"));
  await expect(stage).toHaveText("-literal-proto");
});

given({
  [`top/${at("order", "a")}`]: "7",
  [at("order", "a", "acme/z")]: "6",
  [at("order", "B")]: "4",
  [at("order", "b2")]: "5",
  [at("order", "c")]: '<i data-order="soon"><b data-order="10">3</b></i>',
  [at("order", "d")]: component("/mod/acme/a/ordered.html"),
  "mod/acme/a/ordered.html": '<i data-order="9">2</i>',
  [at("order", "e")]: component("/mod/acme/a/late.html", 'data-order="-1.5"'),
  "mod/acme/a/late.html": '<i data-order="99">1</i>',
});
test("order is by data-order in the file or else its component, then layer, then path", async ({ mount, stage }) => {
  await mount(seam("order"));
  await expect(stage).toHaveText("1234567");
});

given(Object.fromEntries([1, 2, 3].map((n) => [at(`batch/${n}`), String(n)])));
test("the lookups of one frame wait for it, and are sent together", async ({ page, stage, requests, mode }) => {
  await page.evaluate(async () => {
    const frames = [];
    Object.assign(globalThis, { requestAnimationFrame: (task) => frames.push(task), setTimeout: () => 0 });
    const fetches = performance.getEntriesByType("resource").length;
    for (const n of [1, 2, 3]) {
      document.getElementById("stage").insertAdjacentHTML("beforeend", `<x-extension id="batch/${n}"></x-extension>`);
      await scheduler.yield();
    }
    log.push(frames.length, performance.getEntriesByType("resource").length - fetches);
    frames[0]();
  });
  await expect(stage).toHaveText("123");
  expect(await page.evaluate(() => log)).toEqual([1, 0]);
  if (mode === "build") expect(requests).toHaveLength(3);
  else expect(requests).toEqual(["/api/extensions_load"]);
});

test("a tab that gets no frames still looks up", async ({ page, mount, stage }) => {
  await page.evaluate(() => Object.assign(globalThis, { requestAnimationFrame: () => 0 }));
  await mount(seam("batch/1"));
  await expect(stage).toHaveText("1");
});

test("a cached or known-empty seam needs no frame and no request", async ({ page, mount, stage, requests }) => {
  await mount(seam("batch/1"));
  await expect(stage).toHaveText("1");
  requests.length = 0;
  const text = await stage.evaluate(async (element, html) => {
    element.innerHTML = html;
    await null;
    return element.textContent;
  }, seam("batch/1") + seam("nobody/fills", "-"));
  await settle(page);
  expect([text, requests]).toEqual(["1-", []]);
});

test("a failed lookup is retried, and never taken for empty", async ({ page, mount, stage, reported }) => {
  const failures = [
    (route) => route.abort(),
    (route) => route.fulfill({ status: 503 }),
    (route) => route.fulfill({ status: 404 }),
    (route) => route.fulfill({ body: "<h1>Log in to this network</h1>" }),
  ];
  await page.route(isLookup, (route) => (failures.shift() ?? ((same) => same.continue()))(route));
  await mount(seam("batch/2", '<i x-init="log.push(1)"></i>'));
  await reported(/is not shown yet/);
  await expect(stage).toHaveText("2");
  expect(await page.evaluate(() => log)).toEqual([]);
});

test("a long outage is named, and the seam fills when the network returns", async ({
  context,
  mount,
  stage,
  reported,
}) => {
  await context.setOffline(true);
  await mount(seam("batch/3"));
  await reported(/The seam "batch\/3" is not shown yet/);
  await context.setOffline(false);
  await expect(stage).toHaveText("3", { timeout: 1500 });
});

test("its children show, and start, only when nothing contributes", async ({ mount, stage, logged }) => {
  const fallback = (name) => `<i x-init="log.push('${name}')" x-text="'${name}'"></i>`;
  await mount(seam("batch/1", fallback("unused")) + seam("empty", fallback("used")));
  await expect(stage).toHaveText("1used");
  await logged(["used"]);
});

given({
  [at("ready")]: component("/mod/acme/a/slow.html"),
  "mod/acme/a/slow.html":
    '<script type="module">await new Promise((resolve) => setTimeout(resolve, 200));</script>slow',
});
test("it is ready once what it includes has mounted", async ({ mount, stage }) => {
  await mount(seam("ready") + seam("empty"));
  await expect(stage.locator("#empty")).toHaveAttribute("data-space-extension-ready", "true");
  await stage.locator("#ready[data-space-extension-ready=true]").waitFor({ state: "attached" });
  expect(await stage.textContent()).toBe("slow");
});

const tracked = (name) => `<i x-data x-init="log.push('+${name}')" x-destroy="log.push('-${name}')">${name}</i>`;
given({ [at("id/a")]: tracked("a"), [at("id/b")]: tracked("b"), [at("id/c")]: tracked("c") });
test("it follows a changed id, and the last one wins", async ({ mount, stage, logged }) => {
  await mount(seam("id/a", "none"));
  await expect(stage).toHaveText("a");
  await stage.evaluate(async ({ firstChild }) => {
    firstChild.id = "id/b";
    await null;
    firstChild.id = "id/c";
  });
  await expect(stage).toHaveText("c");
  await stage.evaluate(({ firstChild }) => firstChild.removeAttribute("id"));
  await expect(stage).toHaveText("none");
  await logged(["+a", "-a", "+c", "-c"]);
});

test("it follows an id that Alpine binds", async ({ mount, stage }) => {
  await mount(`<div x-data="{ tab: 'a' }"><x-extension :id="'id/' + tab"></x-extension><input x-model="tab"></div>`);
  await expect(stage).toHaveText("a");
  await stage.locator("input").fill("b");
  await expect(stage).toHaveText("b");
});

test("it keeps its state when it is moved or wrapped", async ({ page, mount, stage, logged }) => {
  await mount(`<div>${seam("id/a")}</div><p></p>`);
  await expect(stage).toHaveText("a");
  await stage.evaluate((element) => element.querySelector("p").append(element.querySelector("x-extension")));
  await stage.evaluate((element) => {
    const wrapper = document.createElement("section");
    wrapper.append(element.querySelector("x-extension"));
    element.append(wrapper);
  });
  await settle(page);
  await expect(stage.locator("section")).toHaveText("a");
  await logged(["+a"]);
});

given({ [at("gone")]: `<style>p {}</style><script type="module">log.push("script")</script>${tracked("gone")}` });
test("it starts nothing if it is removed while loading", async ({ page, mount, stage }) => {
  let removed;
  await page.route(isLookup, async (route) => {
    removed ??= mount("");
    await removed;
    await route.continue();
  });
  const answered = page.waitForResponse((response) => isLookup(response.url()));
  await mount(seam("gone"));
  await answered;
  await settle(page);
  await expect(stage).toBeEmpty();
  expect(await page.evaluate(() => log)).toEqual([]);
});

given({ [at("scope")]: `<b x-text="row + $refs.unit.value" @click="total += row"></b>` });
test("contributions see the surrounding scope and refs", async ({ mount, stage }) => {
  await mount(`<div x-data="{ total: 0 }"><input x-ref="unit" value="m"><u x-text="total"></u>
    <template x-for="row in 2">${seam("scope")}</template></div>`);
  await stage.getByText("2m").click();
  await expect(stage).toHaveText("2 1m2m");
});

given({
  [at("ping")]: `a${seam("pong")}`,
  [at("pong")]: `b${seam("ping")}`,
  "mod/acme/a/self.html": `s${component("./self.html")}`,
});
test("an unconditional loop stops at the first repeat, and is named", async ({ mount, stage, reported }) => {
  await mount(seam("ping") + component("/mod/acme/a/self.html"));
  await expect(stage).toHaveText("abs");
  await reported(/includes itself.*ping > \S+ping\/x.html > pong > \S+pong\/x.html > ping/);
  await reported(/self.html includes itself/);
});

const level = (inside) =>
  `<div x-data="{ depth: depth - 1 }"><i>.</i><template x-if="depth > 0">${inside}</template></div>`;
given({ [at("deep")]: level(seam("deep")), [at("runaway")]: level(`<div>${seam("runaway")}${seam("runaway")}</div>`) });
test("recursion under x-if works to 100 levels", async ({ mount, stage }) => {
  await mount(`<div x-data="{ depth: 100 }">${seam("deep")}</div>`);
  await expect(stage.locator("i")).toHaveCount(100);
  await mount("");
});

test("recursion with no end is stopped and named, even where it branches", async ({ mount, stage, reported }) => {
  await mount(`<div x-data="{ depth: Infinity }">${seam("runaway")}</div>`);
  await reported(/recurses past the limit of 100 levels.*runaway/);
  expect(await stage.locator("i").count()).toBeLessThan(20_000);
});

given({
  [at("_core/framework/head/end")]:
    `<meta name="theme-color" content="#123456"><link rel="stylesheet" href="/mod/acme/a/head.css">
    <style>#stage { margin-top: 3px }</style><script>globalThis.classic = true</script><script type="module">globalThis.modern = true</script>`,
  "mod/acme/a/head.css": "#stage { padding-top: 5px }",
});
test("the head seam's meta, link, style and script tags take effect", async ({ page, stage }) => {
  await expect(page.locator("head meta[name=theme-color]")).toHaveAttribute("content", "#123456");
  await expect(stage).toHaveCSS("margin-top", "3px");
  await expect(stage).toHaveCSS("padding-top", "5px");
  await expect.poll(() => page.evaluate(() => [globalThis.classic, globalThis.modern])).toEqual([true, true]);
});

given({
  [at("harm", "a")]: '<template x-teleport="#nowhere"><i></i></template>',
  [at("harm", "b")]: '<i x-text="missing.value"></i>',
  [at("harm", "c")]: '<script type="module">await new Promise(() => {})</script>never',
  [at("harm", "d")]: "<i x-text=\"'fine'\"></i>",
});
test("a contribution that throws or hangs is named, and harms only itself", async ({
  page,
  mount,
  stage,
  reported,
}) => {
  await page.clock.install();
  await mount(seam("harm"));
  await expect(stage).toHaveText("fine");
  await reported(/harm\/a.html has markup that could not start/);
  await reported(/harm\/b.html failed in the expression "missing.value"/);
  await page.clock.runFor(5000);
  await reported(/harm\/c.html\S* is still pending after 5 s/);
  await expect(stage.locator("#harm")).toHaveAttribute("data-space-extension-ready", "true");
});

test("a failure is one console line, however often it happens, and is kept", async ({ page, mount, reported }) => {
  await mount('<template x-for="n in 3"><i x-text="missing"></i></template>');
  expect(await reported(/^\[seamwork\] \/index.html failed in the expression "missing"[^\n]*$/)).toHaveLength(1);
  expect(await page.evaluate(() => space.diagnostics)).toMatchObject([
    { severity: "error", file: "/index.html", count: 3 },
  ]);
});

given({ [at("_core/framework/head/end", "manifest")]: '<link rel="manifest" href="/app.webmanifest">' });
test("a manifest in the head seam is one that the browser sees", async ({ page, site, browserName }) => {
  test.skip(browserName !== "chromium", "Only Chromium tells which manifest it sees");
  const devtools = await page.context().newCDPSession(page);
  expect((await devtools.send("Page.getAppManifest")).url).toBe(`${site.url}app.webmanifest`);
});
