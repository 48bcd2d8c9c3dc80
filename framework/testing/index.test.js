import path from "node:path";
import { mountApp } from "seamwork/testing";
import { expect, test, vi } from "vitest";
import { createFolder } from "./folders.ts";
import { startStaticHost } from "./static-host.ts";

const ROOT = path.resolve(import.meta.dirname, "../..");
const textOf = (selector) => document.querySelector(selector).textContent.replace(/\s+/g, " ").trim();

const files = {
  "mod/a/b/sum.ts":
    "export const sum = space.extend(import.meta, async function sum(a: number, b: number) { return a + b; });",
  "mod/a/b/ext/js/a/b/sum.js/sum/end/double.ts": "export default (call) => { call.result *= 2; };",
  "mod/a/b/ext/js/a/b/sum.js/sum/end/more.js": "export default (call) => { call.result += 1; };",
  "mod/a/b/ext/html/s/x.html": `<script type="module" src="/mod/a/b/store.js"></script><link rel="stylesheet" href="/mod/a/b/look.css">
    <button @click="$store.count.n++" x-text="$store.count.n"></button><p x-text="$tags"></p>
    <template x-inject="#bar"><i>guest</i></template>`,
  "mod/a/b/store.js": 'space.fw.createStore("count", { n: 0 });',
  "mod/a/b/look.css": "p { padding-top: 3px }",
  "mod/a/b/ext/html/bad/x.html": '<script type="module">throw new Error("boom")</script>',
  "mod/a/b/ext/skills/s/SKILL.md": "---\nmetadata:\n  when: admin\n---\n",
};
const html = '<x-extension id="s"></x-extension><div id="bar"></div>';

test("each mount is a fresh page, with its styles, scripts and injections in place", async () => {
  for (const _ of [1, 2]) {
    const app = await mountApp({ files, html });
    expect([textOf("button"), textOf("#bar"), getComputedStyle(document.querySelector("p")).paddingTop]).toEqual([
      "0",
      "guest",
      "3px",
    ]);
    document.querySelector("button").click();
    await app.settled();
    expect([textOf("button"), app.diagnostics]).toEqual(["1", []]);
  }
});

test("tags can be set", async () => {
  const app = await mountApp({ files, html, tags: ["a"] });
  expect((await space.skills.catalog()).skills).toEqual([]);
  await app.setTags(["admin"]);
  expect(textOf("p")).toBe("admin,runtime-browser");
  expect((await space.skills.catalog()).skills).toMatchObject([{ id: "s" }]);
});

test("one hook, or all at a point, can be replaced and put back", async () => {
  const app = await mountApp({ files });
  const { sum } = await app.import("/mod/a/b/sum.js");
  expect(await sum(1, 2)).toBe(7);
  const restore = app.replaceHook("/mod/a/b/ext/js/a/b/sum.js/sum/end/double.ts", () => {});
  expect(await sum(1, 2)).toBe(4);
  restore();
  app.replaceHook("a/b/sum.js/sum/start", (call) => call.args.fill(5));
  expect(await sum(1, 2)).toBe(21);
  app.replaceHook("a/b/sum.js/sum/end", () => {});
  expect(await sum(1, 2)).toBe(10);
  expect(() => app.replaceHook("/mod/a/b/ext/js/a/b/sum.js/sum/end/none.js", () => {})).toThrow("There is no hook");
});

test("what goes wrong is in the diagnostics, and closing gives the globals back", async () => {
  vi.spyOn(console, "error").mockImplementationOnce(() => {});
  const app = await mountApp({ files, html: '<x-extension id="bad"></x-extension>' });
  expect(app.diagnostics).toMatchObject([{ file: "/mod/a/b/ext/html/bad/x.html" }]);
  await app.close();
  expect([globalThis.document, globalThis.space]).toEqual([undefined, undefined]);
});

test("a whole app mounts at a route, under a layer of the test's own", async () => {
  const layer = { "mod/test/own/ext/html/example/notes/actions/x.html": "<u x-text='note.text.length'></u>" };
  const app = await mountApp({ root: ROOT, files: layer, hash: "#/example/notes" });
  await (await app.import("/mod/example/notes/store.js")).addNote({ text: "todo Order thread" });
  await app.settled();
  expect([textOf("li"), app.diagnostics]).toEqual(["Order thread Done 12 delete", []]);
  expect(textOf("#notes-toolbar")).toContain("1 to do");
});

test("links route, and tables, toasts and Markdown work as in a browser", async () => {
  const view = `<table x-data="{ rows: [0, 1] }"><tbody><template x-for="row in rows"><tr><td x-text="row" @click="rows.pop()"></td></tr></template></tbody></table>
    <div id="text" x-init="space.utils.markdown.render('# Hi\\n\\n<img onerror=go()><b x-init=go()>b</b>', $el)"></div>`;
  const app = await mountApp({
    root: ROOT,
    files: { "mod/a/b/view.html": view, "mod/a/b/ext/panels/p.yaml": "path: a/b" },
  });
  document.querySelector("a[href='#/a/b']").click();
  await app.settled();
  expect(textOf("table")).toBe("01");
  document.querySelector("td").click();
  await app.settled();
  expect(textOf("table")).toBe("0");
  expect(document.querySelector("#text .markdown").innerHTML.replaceAll("\n", "")).toBe(
    "<h1>Hi</h1><p><img><b>b</b></p>",
  );
  (await app.import("/mod/_core/visual/chrome/toast.js")).showToast("Saved");
  expect([textOf(".space-toast"), app.diagnostics]).toEqual(["Saved", []]);
  await app.close();
});

test("a fetch and timers that are faked beforehand reach the page", async () => {
  vi.useFakeTimers();
  vi.stubGlobal("fetch", async () => new Response("stub"));
  const markup = `<p x-data="{ text: '' }" x-text="text" x-init="text = await (await fetch('/api/x')).text(); setTimeout(() => text = 'late', 9000)"></p>`;
  const app = await mountApp({ files, html: markup });
  expect(textOf("p")).toBe("stub");
  vi.advanceTimersByTime(9000);
  await app.settled();
  expect(textOf("p")).toBe("late");
  await app.close();
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test("a closed page hears nothing of the test's later requests", async () => {
  const app = await mountApp({ files });
  const hear = vi.fn();
  new PerformanceObserver(hear).observe({ type: "resource" });
  await app.close();

  const host = await startStaticHost(createFolder({ "index.html": "" }));
  const isHeard = new Promise((resolve) => {
    new PerformanceObserver((_, observer) => resolve(observer.disconnect())).observe({ type: "resource" });
  });
  await (await fetch(host.url)).text();
  await isHeard;
  host.stop();
  expect(hear).not.toHaveBeenCalled();
});

test("a misspelt option or point is refused", async () => {
  await expect(mountApp({ tag: [] })).rejects.toThrow('Did you mean "tags"');
  const app = await mountApp({ files });
  expect(() => app.replaceHook("a/b/sum.js/sun/end", () => {})).toThrow('Did you mean "a/b/sum.js/sum/end"');
});

test("each mount has a home of its own, with the files that it is given", async () => {
  for (const text of ["first", "second"]) {
    await mountApp({ files: {}, home: { "notes/a.txt": text } });
    await space.api.fileWrite({ path: "~/notes/a.txt", content: "!", operation: "append" });
    await space.api.fileWrite({ path: "~/b.txt", content: "", version: null });
    expect((await space.api.fileRead("~/notes/a.txt")).content).toBe(`${text}!`);
    await expect(space.api.fileRead("~/gone")).rejects.toThrow("File not found.");
  }
});

test("a page's observer hears nothing while it is disconnected, and all after that", async () => {
  const app = await mountApp({ files, html: '<p id="a"></p><p id="b"></p>' });
  const [a, b] = document.querySelectorAll("p");
  const heard = [];
  const observer = new MutationObserver((records) => heard.push(...records.map((each) => each.attributeName)));
  const watch = (element) => observer.observe(element, { attributes: true });

  watch(a);
  observer.disconnect();
  a.toggleAttribute("while-off");
  watch(a);
  a.toggleAttribute("on-again");
  await app.settled();
  observer.disconnect();
  watch(b);
  a.toggleAttribute("left");
  b.toggleAttribute("another");
  await app.settled();
  b.toggleAttribute("pending");
  observer.disconnect();
  await app.settled();

  expect(heard).toEqual(["on-again", "another"]);
});

test("a page that never stops changing fails the test with a reason", async () => {
  const html = '<p x-data="{ n: 0 }" x-init="setInterval(() => n++)" x-text="n"></p>';
  await expect(mountApp({ files, html })).rejects.toThrow("The page does not settle.");
});
