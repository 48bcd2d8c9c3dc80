import { page as pageWith } from "../support/folders.js";
import { component, expect, seam, settle, sharedApp, visit } from "../support/test.js";

const { test, given } = sharedApp({ "seamwork.yaml": "config:\n  greeting: '</script>hi'\n  zero: 0" });
const DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="3" height="3"/>';

given({
  "mod/acme/a/whole.html": `<!doctype html><html><head><title>Other</title></head><body x-data="{ word: 'whole' }"><p x-text="word"></p></body></html>`,
  "mod/acme/a/row.html": "<tr><td>fragment</td></tr>",
});
test("a component is a fragment or a whole document, and follows its path", async ({ page, mount, stage }) => {
  await mount(component("/mod/acme/a/whole.html"));
  await expect(stage).toHaveText("whole");
  await expect(page.locator("title")).toHaveCount(1);
  await stage.evaluate(({ firstChild }) => firstChild.setAttribute("path", "/mod/acme/a/row.html"));
  await expect(stage.locator("td")).toHaveText("fragment");
});

given({
  "mod/acme/ready/view.html": `<p class="ready" x-init="log.push(getComputedStyle($el).paddingTop, $store.ready.word)"></p>
    <link rel="stylesheet" href="look.css"><script type="module" src="store.js"></script>`,
  "mod/acme/ready/look.css": '@import "./inner.css";',
  "mod/acme/ready/inner.css": ".ready { padding-top: 7px }",
  "mod/acme/ready/store.js":
    'await new Promise((go) => setTimeout(go, 50)); space.fw.createStore("ready", { word: "up" });',
});
test("its styles and module scripts are ready before its markup starts", async ({ mount, logged }) => {
  await mount(component("/mod/acme/ready/view.html"));
  await logged(["7px", "up"]);
});

given({
  "mod/acme/ready/media.html": `<style>@import url(./inner.css) screen;</style><link rel="stylesheet" href="/public.css">
    <p class="ready" x-init="log.push(getComputedStyle($el).padding)"></p>`,
  "public/public.css": ".ready { padding-left: 2px }",
});
test("it also waits for styles that the browser has to fetch", async ({ mount, logged }) => {
  await mount(component("/mod/acme/ready/media.html"));
  await logged(["7px 0px 0px 2px"]);
});

given({
  "mod/acme/runs/view.html": `<script type="module">log.push("module")</script>
    <p x-init="log.push(fromClassic())"><script>log.push(document.currentScript.parentElement.localName)</script></p>
    <script src="./classic.js"></script><script type="application/json">{}</script>`,
  "mod/acme/runs/classic.js": 'with ({}) {} function fromClassic() { return "markup"; }',
});
test("a module script runs once a page, and a classic script once a mount", async ({ mount, logged }) => {
  await mount(component("/mod/acme/runs/view.html"));
  await logged(["module", "p", "markup"]);
  await mount(component("/mod/acme/runs/view.html"));
  await logged(["module", "p", "markup", "p", "markup"]);
});

given({
  "mod/acme/look/one.html": '<link rel="stylesheet" href="shared.css">1',
  "mod/acme/look/two.html": '<link rel="stylesheet" href="/mod/acme/look/shared.css">2',
  "mod/acme/look/shared.css": "#stage { padding-top: 9px }",
});
test("a style is present once, for as long as any instance is", async ({ page, mount, stage }) => {
  const copies = () =>
    page.evaluate(
      () => [...document.querySelectorAll("style")].filter((style) => style.textContent.includes("9px")).length,
    );
  await mount(["one", "one", "two"].map((name) => component(`/mod/acme/look/${name}.html`)).join(""));
  await expect(stage).toHaveText("112");
  expect(await copies()).toBe(1);
  await stage.evaluate((element) => element.firstChild.remove());
  await expect(stage).toHaveCSS("padding-top", "9px");
  await mount("");
  await expect(stage).toHaveCSS("padding-top", "0px");
  expect(await copies()).toBe(0);
});

given({ "mod/acme/look/unserved.html": '<link rel="stylesheet" href="/nowhere.css">shown' });
test("a stylesheet that does not load is reported, and the markup still mounts", async ({ mount, stage, reported }) => {
  await mount(component("/mod/acme/look/unserved.html"));
  await expect(stage).toHaveText("shown");
  await reported(/unserved.html is shown without the stylesheet \/nowhere.css/);
});

given({
  "mod/acme/near/views/view.html": `<link rel="stylesheet" href="../css/look.css"><style>u{background:url(../dot.svg)}</style>
    <script type="module">import word from "../word.js"; log.push(word);</script>
    <img src="../dot.svg" srcset="../dot.svg 1x, ../dot.svg?big 2x"><b></b><u></u><s style="background: url('../dot.svg#a')"></s>
    <a href="next.html"></a>${component("part.html")}<x-component :path="'./' + 'part.html'"></x-component>`,
  "mod/acme/near/views/part.html": "part",
  "mod/acme/near/css/look.css": 'b{background:url("../dot.svg")} /* url(left.png) */',
  "mod/acme/near/word.js": 'export default "near";',
  "mod/acme/near/dot.svg": DOT,
});
test("relative addresses resolve against its own file", async ({ mount, stage, logged, site }) => {
  await mount(component("/mod/acme/near/views/view.html"));
  await expect(stage).toHaveText("partpart");
  await logged(["near"]);
  await expect(stage.locator("img")).toHaveJSProperty("naturalWidth", 3);
  await expect(stage.locator("img")).toHaveAttribute(
    "srcset",
    "/mod/acme/near/dot.svg 1x, /mod/acme/near/dot.svg?big 2x",
  );
  for (const tag of ["b", "u"])
    await expect(stage.locator(tag)).toHaveCSS("background-image", `url("${site.url}mod/acme/near/dot.svg")`);
  await expect(stage.locator("s")).toHaveCSS("background-image", `url("${site.url}mod/acme/near/dot.svg#a")`);
  await expect(stage.locator("a")).toHaveAttribute("href", "next.html");
});

given({
  "mod/acme/a/ext/html/attrs/x.html":
    '<p x-text="JSON.stringify([xAttrs($el).size, xAttrs($el).list, xAttrs($el).label])"></p>',
  "mod/acme/a/attrs.html": '<x-extension id="attrs" label="inner"></x-extension>',
});
test("xAttrs gives the enclosing attributes, as JSON where they are, and follows a binding", async ({
  mount,
  stage,
}) => {
  await mount(
    `<div x-data="{ n: 4 }" @click="n++">${component("/mod/acme/a/attrs.html", `:size="n" list='["a"]' label="outer"`)}</div>`,
  );
  await stage.getByText('[4,["a"],"inner"]').click();
  await expect(stage).toHaveText('[5,["a"],"inner"]');
});

const store = (name) => `globalThis.${name} = space.fw.createStore("${name}", { n: 0, init() { this.n += 1; } });`;
given({
  "mod/acme/a/ext/js/_core/framework/initializer.js/initialize/end/store.js": `export default () => { ${store("early")} };`,
});
test("createStore gives the live store before and after Alpine starts, and init runs once", async ({
  page,
  mount,
  stage,
}) => {
  await page.evaluate(store("late"));
  await mount('<p x-text="[$store.early.n, $store.late.n]"></p>');
  await expect(stage).toHaveText("1,1");
  await page.evaluate(async () => {
    const { getStore, createStore } = await import("/mod/_core/framework/js/AlpineStore.js");
    early.n = 2;
    getStore("late").n = createStore("third", { n: 3 }).n;
  });
  await expect(stage).toHaveText("2,3");
});

test("x-create and x-destroy run in their scope, and x-cloak hides what has not started", async ({
  mount,
  stage,
  logged,
}) => {
  await mount(
    `<p x-data="{ n: 1 }" x-create="log.push(n++)" x-destroy="log.push(n)" x-cloak>up</p><div x-ignore><b x-cloak>no</b></div>`,
  );
  await expect(stage.locator("p")).toBeVisible();
  await expect(stage.locator("b")).toBeHidden();
  await mount("");
  await logged([1, 2]);
});

test("space.config.get reads the config map", async ({ page }) => {
  const values = await page.evaluate(() =>
    ["greeting", "zero", "absent", "toString"].map((name) => space.config.get(name, "fallback")),
  );
  expect(values).toEqual(["</script>hi", 0, "fallback", "fallback"]);
});

given({
  "mod/acme/utils/yaml.js": "const { yaml } = space.utils; export const copy = yaml.stringify(yaml.parse('a: [1]'));",
  "mod/acme/utils/text.html": `<div x-init="log.push(space.utils.markdown.render(text, $el).localName)"></div>`,
});
test("yaml and markdown are synchronous, and come only with the files that name them", async ({
  page,
  mount,
  stage,
  logged,
}) => {
  expect(await page.evaluate(() => Object.keys(space.utils))).toEqual([]);
  expect(await page.evaluate(async () => (await import("/mod/acme/utils/yaml.js")).copy)).toBe("a:\n  - 1\n");
  await page.evaluate(() => {
    globalThis.text = `**bold** <img src="data:," onerror="log.push(1)"><i x-init="log.push(2)" id="a">i</i> [l](javascript:go())
      <x-context data-tags="admin"></x-context><script>log.push(3)</script>`;
  });
  await mount(component("/mod/acme/utils/text.html"));
  await expect(stage.locator("strong")).toHaveText("bold");
  await expect(stage.locator("[onerror], [href], i[id], x-context, script")).toHaveCount(0);
  await logged(["div"]);
});

given({
  "mod/acme/bad/module.html": '<script type="module">throw new Error("boom")</script>never',
  "mod/acme/bad/classic.html": '<script>throw new Error("bang")</script>shown',
});
test("one that is missing or whose script throws is named, and its children show in its place", async ({
  mount,
  stage,
  reported,
}) => {
  await mount(
    `<x-component path="/mod/acme/bad/module.html">1</x-component><x-component path="/mod/acme/bad/none.html">2</x-component>`,
  );
  await expect(stage).toHaveText("12");
  await reported(/bad\/module.html is not shown.*boom/);
  await reported(/bad\/none.html is not shown: there is no such component/);
});

test("a classic script that throws is named", async ({ mount, stage, reported }) => {
  await mount(component("/mod/acme/bad/classic.html"));
  await expect(stage).toHaveText("shown");
  await reported(/bad\/classic.html has a script that threw.*bang/);
});

given({
  "mod/acme/pack/view.html": `<script type="module" src="a.js"></script>${seam("pack")}<template x-if="false">${component("rare.html")}</template>`,
  "mod/acme/pack/ext/html/pack/x.html": component("/mod/acme/pack/part.html"),
  "mod/acme/pack/part.html":
    '<link rel="stylesheet" href="a.css"><script type="module">import "./b.js";</script>packed',
  "mod/acme/pack/rare.html": "seldom-shown",
  "mod/acme/pack/a.css": "p { color: red }",
  "mod/acme/pack/a.js": "log.push('a');",
  "mod/acme/pack/b.js": "log.push('b');",
});
test("a view comes in one file, scripts included, but without what is behind x-if", async ({
  page,
  mount,
  stage,
  requests,
  mode,
}) => {
  test.skip(mode === "dev", "Vite sends scripts one by one");
  const response = page.waitForResponse(/\.js$/);
  await mount(component("/mod/acme/pack/view.html"));
  await expect(stage).toHaveText("packed");
  await settle(page);
  expect(new Set(requests).size).toBe(1);
  expect(await (await response).text()).not.toContain("seldom-shown");
});

given({
  "mod/acme/order/view.html": `<script type="module">log.push("first")</script>
    <div x-data="{ n: 5 }"><p></p><script>log.push("classic"); document.currentScript.previousSibling.innerHTML = '<b x-text="n"></b>';</script></div>
    <script type="module">log.push("last")</script><noscript><style>b { display: none }</style></noscript>`,
});
test("scripts run in the order written, and what a classic one inserts starts in its scope", async ({
  mount,
  stage,
  logged,
}) => {
  await mount(component("/mod/acme/order/view.html"));
  await expect(stage.getByText("5", { exact: true })).toBeVisible();
  await logged(["first", "classic", "last"]);
});

given({
  "mod/acme/cascade/view.html":
    '<link rel="stylesheet" href="layers.css"><link rel="stylesheet" href="base.css"><p></p>',
  "mod/acme/cascade/layers.css": '@layer base, theme; @import "theme.css"; @layer base { p { padding-top: 1px } }',
  "mod/acme/cascade/theme.css": "@layer theme { p { padding-top: 2px } }",
  "mod/acme/cascade/base.css": "p { margin-top: 1px }",
  "linked.html": pageWith(
    component("/mod/acme/cascade/view.html"),
    '<link rel="stylesheet" href="/mod/acme/cascade/base.css"><style>p { margin-top: 2px }</style>',
  ),
});
test("the cascade is as written: layers keep their order, and the page's own stylesheet is not added again", async ({
  page,
  site,
}) => {
  await visit(page, `${site.url}linked.html`);
  await expect(page.locator("p")).toHaveCSS("padding-top", "2px");
  await expect(page.locator("p")).toHaveCSS("margin-top", "2px");
});

const MANY = Array.from({ length: 100 }, (_, n) => n);
const ENDINGS = { 10: " stray", 40: " .open {", 41: " /* open" };
given(
  Object.fromEntries(
    MANY.map((n) => [
      `mod/many/styles/${n}.html`,
      `<style>.own${n} { order: ${n + 1}; } .last { z-index: ${n}; }${ENDINGS[n] ?? ""}</style>`,
    ]),
  ),
);
given({ "mod/many/styles/all.html": MANY.map((n) => component(`/mod/many/styles/${n}.html`)).join("") });
test("a hundred styles share a few sheets, and each still applies in order, leaves by itself and harms no other", async ({
  page,
  mount,
}) => {
  const before = await page.evaluate(() => document.styleSheets.length);
  const probes = MANY.map((n) => `<i class="last own${n}"></i>`).join("");
  await mount(component("/mod/many/styles/all.html") + probes);
  const orders = () => page.locator("i.last").evaluateAll((all) => all.map((i) => Number(getComputedStyle(i).order)));
  await expect.poll(orders).toEqual(MANY.map((n) => n + 1));
  await expect(page.locator(".own0")).toHaveCSS("z-index", "99");
  // The 32 around the two that are left open stay apart, as do the last four.
  expect(await page.evaluate(() => document.styleSheets.length)).toBe(before + 2 + 32 + 4);

  await page.evaluate(() => document.querySelector('[path$="/5.html"]').remove());
  await expect.poll(orders).toEqual(MANY.map((n) => (n === 5 ? 0 : n + 1)));
  await expect(page.locator(".own0")).toHaveCSS("z-index", "99");
  await mount("");
  await expect.poll(() => page.evaluate(() => document.styleSheets.length)).toBe(before);
});

given({ "mod/acme/attrs/late.html": `<i x-text="xAttrs($el).label ?? 'none'"></i>` });
test("xAttrs follows a bound attribute that is absent at first", async ({ mount, stage }) => {
  const late = component("/mod/acme/attrs/late.html", ':label="label"');
  await mount(`<div x-data="{ label: null }" @click="label = 'set'">${late}</div>`);
  await stage.getByText("none").click();
  await expect(stage).toHaveText("set");
});

test("an effect that throws is named, and the page's other bindings go on", async ({
  page,
  mount,
  stage,
  reported,
}) => {
  await page.evaluate(() => {
    const counter = space.fw.createStore("counter", { value: 0 });
    Alpine.effect(() => counter.value === 1 && counter.missing());
  });
  await mount('<button x-data x-text="$store.counter.value" @click="$store.counter.value++"></button>');
  for (const count of ["1", "2"]) {
    await stage.getByRole("button").click();
    await expect(stage).toHaveText(count);
  }
  await reported(/has an Alpine.effect or a \$watch that threw.*missing/);
});

test("a page of many components, which are parsed ahead, shows each with its script, even where one is left open", async ({
  page,
  start,
}) => {
  const part = (n) =>
    `<script type="module">log.push(${n});</script><p data-order="${n}" onclick="log.push('${n}')">${n}${" ".repeat(n * 4)}</p>`;
  const files = Object.fromEntries(MANY.map((n) => [`mod/many/parts/ext/html/main/${n}.html`, part(n)]));
  await page.addInitScript(() => {
    document.addEventListener("DOMContentLoaded", () => {
      globalThis.parsedAhead = document.getElementById("seamwork-manifest")?.headStart.templates.size;
    });
  });
  await visit(page, (await start({ "index.html": pageWith(seam("main")), ...files })).url);
  await expect(page.locator("p")).toHaveText(MANY.map(String));
  expect(await page.evaluate(() => [log, parsedAhead])).toEqual([MANY, 100]);

  // The first showing has used up what was parsed ahead.
  await page.evaluate((html) => document.body.insertAdjacentHTML("beforeend", html), seam("main"));
  await expect(page.locator("p")).toHaveText([...MANY, ...MANY].map(String));
  await page.locator("p").nth(5).click();
  await page.locator("p").nth(106).click();
  expect(await page.evaluate(() => log)).toEqual([...MANY, "5", "6"]);

  const unclosed = {
    "mod/many/parts/ext/html/main/7.html": `${part(7)}<!-- open`,
    "mod/many/parts/ext/html/main/9.html": `${part(9)}<template>`,
  };
  await visit(page, (await start({ "index.html": pageWith(seam("main")), ...files, ...unclosed })).url);
  await expect(page.locator("p")).toHaveText(MANY.map(String));
});

test("an Alpine interceptor, as in the persist plugin, works at any depth of x-data and of a store", async ({
  page,
  mount,
  logged,
}) => {
  await page.evaluate(() => {
    const kept = () => Alpine.interceptor((initial, _get, _set, path) => `${path}=${initial}`);
    Alpine.magic("kept", kept);
    Alpine.store("prefs", { inner: { size: kept()(3) } });
  });
  await mount(`<p x-data="{ top: $kept(1), inner: { deep: $kept(2) }, get unread() { log.push('read') } }"
    x-init="log.push(top, inner.deep, $store.prefs.inner.size)"></p>`);
  await logged(["top=1", "inner.deep=2", "inner.size=3"]);
});

test("Alpine's magics belong to their element in an expression, a method and Alpine.data, and end with it", async ({
  page,
  mount,
  logged,
}) => {
  await page.evaluate(() => {
    Alpine.store("shared", { count: 0 });
    Alpine.magic("id_of", (element) => element.id);
    Alpine.data("probe", function () {
      return {
        madeAt: this.$id_of,
        $own: "own",
        calledAt() {
          return this.$id_of;
        },
      };
    });
  });
  await mount(`<div id="outer" x-data="probe">
    <p id="inner" x-init="log.push(madeAt, calledAt(), $id_of, $own, typeof $none)"></p>
    <p x-init="$watch('$store.shared.count', (count) => log.push(count))"></p></div>`);
  const seen = ["outer", "inner", "inner", "own", "undefined"];
  await logged(seen);
  await page.evaluate(() => Alpine.store("shared").count++);
  await logged([...seen, 1]);

  await mount("");
  await page.evaluate(() => Alpine.store("shared").count++);
  await settle(page);
  await logged([...seen, 1]);
});
