import { test as alone, expect, settle, sharedApp, visit } from "../support/test.js";

const { test, given } = sharedApp({ "seamwork.yaml": "layers: [top]" });
const BOOT = "mod/acme/a/ext/js/_core/framework/initializer.js/initialize/end";
const hook = (body) => `export default function (call) { ${body} }`;

/** A function `run` in /mod/acme/<name>/f.js, with hooks given by their names under its point. */
function point(name, body, hooks = {}) {
  given({
    [`mod/acme/${name}/f.js`]: `export const run = space.extend(import.meta, async function run(n) { ${body} });`,
  });
  for (const [file, code] of Object.entries(hooks)) {
    const layer = file.includes("top-") ? "top/" : "";
    given({ [`${layer}mod/acme/hooks/ext/js/acme/${name}/f.js/run/${file}`]: code });
  }
}

function call(page, name, argument) {
  const run = async ([folder, value]) => {
    const module = await import(`/mod/acme/${folder}/f.js`);
    return module.run(value).then(
      (result) => ({ result }),
      (error) => ({ error: String(error) }),
    );
  };
  return page.evaluate(run, [name, argument]);
}

point("order", "return n + '|';", {
  "start/top-a.js": hook("call.args[0] += 5;"),
  "start/b.mjs":
    "export default async (call) => { await new Promise((go) => setTimeout(go, 30)); call.args[0] += 3; };",
  "start/c.ts": "export default (call: { args: string[] }): void => { call.args[0] += 4; };",
  "start/y.js": `export const order = 10; ${hook("call.args[0] += 2;")}`,
  "start/z.js": 'export { default, order } from "/mod/acme/order/first.js";',
  "start/notes.md": "Not a hook.",
  "end/x.js": hook("call.result += 6;"),
});
given({ "mod/acme/order/first.js": `export const order = 3 * 3; ${hook("call.args[0] += 1;")}` });
test("hooks run one after another, by order, then layer, then path", async ({ page }) => {
  expect(await call(page, "order", "")).toEqual({ result: "12345|6" });
});

given({
  "mod/acme/shape/f.ts":
    'export const box = { n: 2, read: space.extend(import.meta, "Box/read", function read(by: number) { return this.n * by; }) };',
  "mod/acme/a/ext/js/acme/shape/f.js/Box/read/end/x.js": hook(
    "log.push({ ...call, thisArg: call.thisArg.n, original: call.original.call({ n: 1 }, 1) });",
  ),
});
test("a hook gets the whole call, at a point that may be named outright", async ({ page, logged }) => {
  expect(await page.evaluate(async () => (await import("/mod/acme/shape/f.js")).box.read(3))).toBe(6);
  const names = { extensionPoint: "acme/shape/f.js/Box/read", functionName: "read" };
  await logged([{ args: [3], result: 6, error: null, skip: false, skipped: false, thisArg: 2, original: 1, ...names }]);
});

given({
  "mod/acme/names/other.js": "export function save() { return 0; }",
  "mod/acme/names/f.js": `import { save as otherSave } from "./other.js";
    async function save() { return otherSave(); } const load = () => 0;
    export const functions = [space.extend(import.meta, save), space.extend(import.meta, load)];`,
  "mod/acme/a/ext/js/acme/names/f.js/save/end/x.js": hook("call.result = 'save';"),
  "mod/acme/a/ext/js/acme/names/f.js/load/end/x.js": hook("call.result = 'load';"),
});
test("bundling and minifying do not change a point's name", async ({ page }) => {
  const results = await page.evaluate(async () =>
    Promise.all((await import("/mod/acme/names/f.js")).functions.map((run) => run())),
  );
  expect(results).toEqual(["save", "load"]);
});

point("guard", "log.push('original');", {
  "start/x.js": hook(
    "if (call.args[0] === 'skip') Object.assign(call, { skip: true, result: 'instead' }); else call.error = new Error('veto');",
  ),
  "end/x.js": hook("log.push(call.skipped);"),
});
test("start may skip with a result, or veto, and end runs either way", async ({ page, logged }) => {
  expect(await call(page, "guard", "skip")).toEqual({ result: "instead" });
  expect(await call(page, "guard", "other")).toEqual({ error: "Error: veto" });
  await logged([true, true]);
});

point("errors", "if (n === 'fine') return n; throw n;", {
  "end/x.js": hook(
    "if (call.error === 'mild') Object.assign(call, { error: null, result: 'saved' }); if (call.result === 'fine') call.error = 'late';",
  ),
});
test("end may clear an error or set one", async ({ page }) => {
  expect(await call(page, "errors", "mild")).toEqual({ result: "saved" });
  expect(await call(page, "errors", "fine")).toEqual({ error: "late" });
});

test("a rejection stays a rejection, whatever its value", async ({ page }) => {
  for (const value of [undefined, null, 0, "", false])
    expect(await call(page, "errors", value)).toEqual({ error: String(value) });
});

point("broken", "return n;", {
  "end/a.js": hook("throw new Error('thrown');"),
  "end/b.js": "export default () => Promise.reject(undefined);",
  "end/c.js": `throw new Error("on import"); ${hook("")}`,
  "end/d.js": "export const run = () => {};",
  "end/e.js": hook("call.result += 1;"),
});
test("a hook that throws, fails on import or has no default export is named and skipped", async ({
  page,
  reported,
}) => {
  expect(await call(page, "broken", 1)).toEqual({ result: 2 });
  await reported(/end\/a.js threw.*thrown/);
  await reported(/end\/b.js threw/);
  await reported(/end\/c.js was skipped.*on import/);
  await reported(/end\/d.js was skipped: it has no default export/);
});

point("far", "log.push('original'); return n;", { "end/x.js": hook("call.result += 1;") });
test("a hook that cannot be fetched is retried, and then the call rejects", async ({
  page,
  context,
  reported,
  logged,
}) => {
  await page.evaluate(() => import("/mod/acme/far/f.js"));
  await context.setOffline(true);
  expect(await call(page, "far", 1)).toEqual({ error: expect.stringContaining("could not be fetched") });
  await reported(/acme\/far\/f.js\/run\/end" did not run/);
  await logged([]);

  const retried = call(page, "far", 1);
  await settle(page);
  await context.setOffline(false);
  expect(await retried).toEqual({ result: 2 });
});

test("a lookup waits for no frame or timer", async ({ page }) => {
  await page.evaluate(() => Object.assign(globalThis, { requestAnimationFrame: () => 0, setTimeout: () => 0 }));
  expect(await call(page, "far", 1)).toEqual({ result: 2 });
});

point("slow", "return n;", { "start/x.js": "export default () => new Promise((resolve) => log.push(resolve));" });
test("a hook still pending after 5 s is named, and still waited for", async ({ page, reported }) => {
  await page.clock.install();
  const result = call(page, "slow", 1);
  await expect.poll(() => page.evaluate(() => log.length)).toBe(1);
  await page.clock.runFor(20_000);
  await reported(/slow\/f.js\/run\/start\/x.js is still pending after 5 s/);
  await page.evaluate(() => log[0]());
  expect(await result).toEqual({ result: 1 });
});

test("a point without hooks costs no request, and is async all the same", async ({ page, requests }) => {
  const outcomes = await page.evaluate(() => {
    const meta = { url: "/mod/acme/none/f.js" };
    const fail = space.extend(meta, function fail() {
      throw "thrown";
    });
    return Promise.all([
      space
        .extend(
          meta,
          "add",
          (n) => n + 1,
        )(1)
        .then(String),
      fail().catch(String),
    ]);
  });
  expect([outcomes, requests]).toEqual([["2", "thrown"], []]);
});

test("a function with no name is refused, with the way to give one", async ({ page }) => {
  await expect(page.evaluate(() => space.extend({ url: "/mod/a/b/f.js" }, () => {}))).rejects.toThrow(/"name", fn/);
});

given({
  "mod/acme/a/ext/js/saved/a.js": "export default async (...args) => { await null; log.push(args); };",
  "mod/acme/a/ext/js/saved/b.js": "export default () => { throw new Error('boom'); };",
  "mod/acme/a/ext/js/saved/c.js": "export default (first) => { log.push(first); };",
});
test("callJsExtensions runs the hooks of a plain event with its arguments", async ({ page, logged, reported }) => {
  await page.evaluate(async () =>
    (await import("/mod/_core/framework/js/extensions.js")).callJsExtensions("saved", 1, 2),
  );
  await logged([[1, 2], 1]);
  await reported(/saved\/b.js threw/);
});

alone("initialize/end runs once, before Alpine starts, with all of space", async ({ page, start, logged }) => {
  const app = await start({
    [`${BOOT}/x.js`]: `export default async () => {
      document.addEventListener("alpine:init", () => log.push("alpine"));
      log.push((await space.skills.catalog()).contextTags, typeof space.fw.createStore);
    };`,
  });
  await visit(page, app.url);
  await logged([["runtime-browser"], "function", "alpine"]);
});

alone("a hook that holds up boot for 10 s is left behind", async ({ page, start, logged, reported }) => {
  const app = await start({
    [`${BOOT}/a.js`]: `log.push("importing"); await new Promise(() => {}); ${hook("")}`,
    [`${BOOT}/b.js`]: hook("log.push('running'); return new Promise(() => {});"),
    [`${BOOT}/c.js`]: hook("document.addEventListener('alpine:init', () => log.push('started'));"),
  });
  await page.clock.install();
  await page.goto(app.url);
  await logged(["importing"]);
  await settle(page);
  await page.clock.runFor(10_000);
  await logged(["importing", "running"]);
  await page.clock.runFor(10_000);
  await logged(["importing", "running", "started"]);
  await reported(/end\/[ab].js is still pending/);
  expect(await reported(/end\/[ab].js held up boot for 10 s/)).toHaveLength(2);
});

point("optional", "return n;", {
  "end/a.js": `await import("./gone.js"); ${hook("")}`,
  "end/b.js": hook("call.result += 1;"),
});
test("a hook whose own import() fails has failed on import, and is not taken for unreachable", async ({
  page,
  reported,
}) => {
  expect(await call(page, "optional", 1)).toEqual({ result: 2 });
  await reported(/end\/a.js was skipped/);
});

const SEVENTY = Array.from({ length: 70 }, (_, n) => n);
const numbered = (n) => `export const order = ${n};
  export default ${[5, 31, 32, 69].includes(n) ? "async " : ""}(call) => { call.result.push(${n}); };`;
point("many", "return [];", Object.fromEntries(SEVENTY.map((n) => [`end/${n}.js`, numbered(n)])));
test("seventy hooks run once each and in order, whichever of them wait", async ({ page }) => {
  expect(await call(page, "many")).toEqual({ result: SEVENTY });
});
