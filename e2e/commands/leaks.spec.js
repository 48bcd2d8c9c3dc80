import { page as pageWith } from "../support/folders.js";
import { measureSwitches, trackObservers } from "../support/leaks.js";
import { component, expect, seam, test, visit } from "../support/test.js";

const view = (name) => `<style>.${name} { color: red }</style>
  <link rel="stylesheet" href="./shared.css">
  <script type="module">space.fw.createStore("${name}", { visits: 0, rows: [1, 2, 3] });</script>
  <section class="${name}" x-data="{ seen: 0 }" x-create="$store.${name}.visits++" x-destroy="seen = 0"
    x-init="$watch('$store.${name}.visits', () => seen++)" @resize.window="seen++" @click.outside="seen++">
    <x-context data-tags="in:${name}"></x-context>
    <p x-text="$tags.join() + $router.current.path"></p>
    <template x-for="row in $store.${name}.rows">${seam("row")}</template>
    ${seam("gated")}${seam("empty", "<i x-text='seen'></i>")}${component("./part.html", ':data-n="seen"')}
    <template x-inject="#bar" @click="seen++"><b x-text="seen">${seam("row")}</b></template>
    <template x-inject=".never"><b></b></template>
    <template x-teleport="body"><u x-text="seen"></u></template>
    <div id="host"></div>
  </section>`;

const FILES = {
  "seamwork.yaml": "use: [router]",
  // These outlive every view, and follow each change of route.
  "index.html": pageWith(`${seam("body/start")}
    <div id="bar" x-data>${seam("gated")}<x-extension :id="$router.current.path"></x-extension>
      <template x-inject="#host"><i x-text="$router.current.path"></i>${seam("row")}</template></div>`),
  "mod/acme/a/view.html": view("a"),
  "mod/acme/a/other.html": view("b"),
  "mod/acme/a/shared.css": "p { margin: 0 }",
  "mod/acme/a/part.html": `<style>q { color: blue }</style><q x-text="xAttrs($el)['data-n']"></q>`,
  "mod/acme/a/ext/html/acme/a/x.html": "<i>a</i>",
  "mod/acme/a/ext/html/row/x.html": `<style>s { color: green }</style><s x-data x-text="$store.router.tag"></s>`,
  "mod/acme/a/ext/html/gated/a.html": `<p data-when="in:a" x-data x-text="$tags.length"></p>`,
  "mod/acme/a/ext/html/gated/b.html": `<p data-when="in:b" x-data x-text="$tags.length"></p>`,
  "mod/acme/a/ext/html/gated/c.html": "<p>always</p>",
};

test("1,000 route switches leave the heap, nodes, listeners and observers flat", async ({ page, start }) => {
  test.slow();
  await page.addInitScript(trackObservers);
  await visit(page, `${(await start(FILES)).url}#/acme/a`);
  const stops = [
    { route: "acme/a/other.html", shows: ".b s" },
    { route: "acme/a", shows: ".a s" },
  ];

  // The first fill the caches and the history.
  const { heap: heapBefore, ...before } = await measureSwitches(page, stops, 100);
  const { heap, ...after } = await measureSwitches(page, stops, 1000);
  expect(after).toEqual(before);
  expect(await page.evaluate(() => Alpine.store("a").visits + Alpine.store("b").visits)).toBe(1101);
  // Under 200 bytes a switch. The tables of weak maps grow and shrink in steps of 32 kB, and three have been seen.
  expect(heap - heapBefore).toBeLessThan(200_000);
});
