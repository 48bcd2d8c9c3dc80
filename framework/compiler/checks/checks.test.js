import { expect, test } from "vitest";
import { createFolder } from "../../../e2e/support/folders.js";
import { describe } from "../../core/diagnostic.ts";
import { loadApp } from "../app.ts";
import { modelOf } from "../fixture.test.helper.js";
import { check } from "./index.ts";

const seam = (id) => `<x-extension id="${id}"></x-extension>`;
const skill = (front) => `---\n${front}\n---\n`;
const HOOK = "export default () => {};";
const B = "mod/acme/b";

/** A correct app, to which each case adds its files. */
const APP = {
  "index.html": `${seam("acme/toolbar")}<x-context data-tags="notes:open"></x-context>`,
  "mod/acme/a/store.ts": "export const save = space.extend(import.meta, async function save() {});",
};
const SAVE = `${B}/ext/js/acme/a/store.js/save`;

function findingsIn(files) {
  return check([modelOf({ ...APP, ...files })]).map((finding) => `${finding.severity} ${describe(finding)}`);
}

test.each([
  [{ [`${B}/ext/html/acme/toolbra/x.html`]: "" }, /^error \S+x.html:1 never shows.*Did you mean "acme\/toolbar"/],
  [
    { [`${B}/ext/html/other/place/x.html`]: "" },
    /^warning \S+ never shows: no seam has the id "other\/place". Declare it with <x-extension>.$/,
  ],
  [{ [`${B}/ext/html/acme/toolbar.html`]: "" }, /Move it into ext\/html\/acme\/toolbar\//],
  [
    { "seamwork.yaml": "use: [router]", [`${B}/ext/html/_core/router/shell_strat/x.html`]: "" },
    /Did you mean "_core\/router\/shell_start"/,
  ],
  [{ [`${SAVE}/x.js`]: HOOK }, /never runs.*Put it in "acme\/a\/store.js\/save\/start" or/],
  [{ [`${B}/ext/js/acme/a/save/end/x.js`]: HOOK }, /holds its file's name.*"acme\/a\/store.js\/save\/end"/],
  [{ [`${B}/ext/js/acme/a/store.ts/save/end/x.js`]: HOOK }, /ending in .js.*"acme\/a\/store.js\/save\/end"/],
  [{ [`${B}/ext/js/acme/a/store.js/svae/end/x.js`]: HOOK }, /^error.*Did you mean "acme\/a\/store.js\/save\/end"/],
  [{ [`${SAVE}/x.js`]: 'export default () => log("acme/a/store.js/save");' }, /Put it in/],
  [{ [`${SAVE}/after/x.js`]: HOOK }, /Did you mean "acme\/a\/store.js\/save\/end"/],
  [
    { [`${SAVE}/end/x.js`]: "export default (call) => {\n  const out = { ...call.result };\n  return out;\n};" },
    /x.js:3 returns a value/,
  ],
  [{ [`${SAVE}/end/x.js`]: "export default (call) => call.result ?? 5;" }, /returns a value/],
  [{ [`${SAVE}/end/x.js`]: "export default ({ result }) => { result = 5; };" }, /Set call.result/],
  [{ [`${SAVE}/end/x.js`]: "export default { run() {} };" }, /no default export that is a function/],
  [
    { [`${B}/ext/html/acme/toolbr/x.html`]: '<!-- For "acme/toolbr" --><p x-init="go(\'acme/\' + id)">' },
    /Did you mean "acme\/toolbar"/,
  ],
  [{ [`${SAVE}/x.js`]: HOOK, [`${B}/v.html`]: `<x-extension :id="'acme/a/' + tab"></x-extension>` }, /Put it in/],
  [{ [`${B}/html/acme/toolbar/x.html`]: "" }, /lacks the folder "ext"/],
  [{ [`${B}/ext/charts/SKILL.md`]: "" }, /a skill is ext\/skills/],
  [{ [`${B}/ext/skill/s/SKILL.md`]: "", [`${B}/v.html`]: '<a href="#/skill/1">' }, /"ext\/skills\/"/],
  [{ "ext/html/acme/toolbar/x.html": "" }, /^warning ext\/html:1 is never read/],
  [{ [`${B}/x.js`]: "if (!window.space?.proxy.fileRead('x')) stop();" }, /uses space.proxy/],
  [{ [`${B}/v.html`]: '<x-component path="/mod/acme/a/store.js"></x-component>' }, /a component is an .html file/],
  [{ [`${SAVE}/before/x.js`]: HOOK }, /^error.*never runs/],
  [{ [`${SAVE}/end/x.ts`]: "export const hook = () => {};" }, /x.ts:1 never runs as a hook: it has no default export/],
  [
    { [`${SAVE}/end/x.js`]: "export default function (call) {\n  return call.result + 1;\n}" },
    /x.js:2 returns a value.*Set call.result/,
  ],
  [
    { [`${SAVE}/end/x.js`]: "const hook = (call) => ({ ...call.result });\nexport default hook;" },
    /x.js:1 returns a value/,
  ],
  [{ [`${SAVE}/end/x.js`]: "export default async ({ result }) => result.toUpperCase();" }, /returns a value/],
  [{ [`${SAVE}/start/x.js`]: "export default () => { return false; };" }, /returns a value.*call.skip/],
  [{ [`${B}/ext/skill/s/SKILL.md`]: "" }, /never read.*"ext\/skills\/"/],
  [{ [`${B}/ext/htm/acme/toolbar/x.html`]: "" }, /never read.*"ext\/html\/"/],
  [{ [`${B}/ext/panel/x.yaml`]: "" }, /never read.*"ext\/panels\/"/],
  [{ [`${B}/ext/acme/toolbar/x.html`]: "" }, /lacks the folder "html"/],
  [
    {
      [`${B}/ext/skills/s/SKILL.md`]: "",
      [`${B}/ext/skills/s/scripts/json.py`]: "",
      [`${B}/ext/skills/s/scripts/time.py`]: "",
    },
    /^warning \S+s\/scripts\/json.py:1 hides Python's own module "json"/,
  ],
  [
    { [`${B}/ext/skills/s/SKILL.md`]: "", [`${B}/ext/skills/s/scripts/a.sh`]: Buffer.from("\necho café", "latin1") },
    /a.sh:2 .*Save it as UTF-8/,
  ],
  [{ [`${B}/ext/skills/charts.md`]: "" }, /Move it to ext\/skills\/charts\/SKILL.md/],
  [{ [`${B}/ext/skills/charts/SKILLS.md`]: "" }, /Move it to ext\/skills\/charts\/SKILL.md/],
  [{ [`${B}/ext/html/acme/toolbar/x.htm`]: "" }, /never read: it must be ext\/html/],
  [{ [`${SAVE}/end/x.cjs`]: "" }, /never read: it must be ext\/js/],
  [
    { "mod/notes/ext/html/acme/toolbar/x.html": "" },
    /too shallow. Move it to \/mod\/<author>\/<repo>\/ext\/html\/acme/,
  ],
  [{ [`${B}/src/ext/skills/s/SKILL.md`]: "" }, /too deep/],
  [{ [`${B}/extensions/html/acme/toolbar/x.html`]: "" }, /must be called "ext"/],
  [
    { [`${B}/v.html`]: '\n<x-component path="none.html"></x-component>' },
    /v.html:2 includes the component \S+none.html, which does not exist/,
  ],
  [{ [`${B}/v.html`]: '<x-component src="v.html"></x-component>' }, /has "src" where it needs "path"/],
  [{ [`${B}/v.html`]: '<link rel="stylesheet" href="/mod/_core/visual/index.css">' }, /Is "visual" in use/],
  [{ [`${B}/x.js`]: 'import "/mod/_core/framework/js/api.js";' }, /x.js:1 imports \S+api.js, which does not exist/],
  [
    { [`${B}/x.js`]: "// space.chat.send()\nawait space.proxy.fileRead('a');" },
    /x.js:2 uses space.proxy, which Seamwork does not offer/,
  ],
  [{ [`${B}/v.html`]: '<p @click="space.router.back()">' }, /Add "router" to use/],
  [{ [`${B}/x.js`]: "globalThis.space.fw.creatStore('a', {});" }, /Did you mean "createStore"/],
  [{ [`${B}/x.js`]: "fetch('/api/file_read');" }, /Space Agent's \/api\/file_read/],
  [{ [`${B}/x.js`]: "import.meta.glob('./*.js');" }, /finds nothing among layers/],
  [
    { [`${B}/v.html`]: '<script type="module">\ndocument.addEventListener("alpine:init", go)</script>' },
    /v.html:2 waits for alpine:init/,
  ],
  [{ [`${B}/ext/html/acme/toolbar/x.html`]: `\n${seam("acme/toolbar")}` }, /x.html:2 includes itself/],
  [
    { [`${B}/v.html`]: `\n<template x-inject="[id='acme/toolbr']"><i></i></template>` },
    /v.html:2 injects nothing.*Did you mean "acme\/toolbar"/,
  ],
  [{ [`${B}/ext/skills/s/SKILL.md`]: skill("name: a\ndescripton: b") }, /SKILL.md:3 .*Did you mean "description"/],
  [{ [`${B}/ext/skills/s/SKILL.md`]: skill("metadata:\n  placment: system") }, /SKILL.md:3 .*Did you mean "placement"/],
  [
    { [`${B}/ext/skills/s/SKILL.md`]: skill("metadata:\n  when:\n  - notes:opne") },
    /SKILL.md:4 is never listed.*Did you mean "notes:open"/,
  ],
  [
    { [`${B}/ext/skills/s/SKILL.md`]: skill("metadata:\n  loaded: [editing]") },
    /never loads by itself: nothing emits the tag "editing"/,
  ],
  [
    { [`${B}/ext/skills/s/SKILL.md`]: skill("metadata:\n  when: admin"), "mod/acme/a/ext/skills/s/SKILL.md": "" },
    /acme\/b\S+ can never load: \/mod\/acme\/a has/,
  ],
  [
    { "seamwork.yaml": "layers: [top]", [`${B}/view.html`]: "", [`top/${B}/View.html`]: "" },
    /View.html:1 does not replace \S+view.html/,
  ],
  [
    { [`${SAVE}/end/x.js`]: HOOK, "mod/acme/a/store.ts": `${APP["mod/acme/a/store.ts"]}\ngo((;` },
    /store.ts:2 does not parse/,
  ],
  [
    { [`${SAVE}/end/x.js`]: HOOK, "mod/acme/a/store.ts": "\nspace.extend(async function save() {});" },
    /store.ts:2 calls space.extend.*import.meta/,
  ],
  [{ [`${B}/x.js`]: "space.extend(import.meta.url, function go() {});" }, /x.js:1 calls space.extend/],
  [{ [`${B}/x.js`]: 'space.extend("go", run);' }, /x.js:1 calls space.extend/],
  [{ [`${B}/v.html`]: '\n<x-context tags="a"></x-context>' }, /v.html:2 .*has "tags" where it needs "data-tags"/],
  [{ [`${B}/v.html`]: '<template x-inject="acme/toolbar"></template>' }, /Write \[id='acme\/toolbar'\]/],
  [{ [`${B}/v.html`]: '<template x-inject.append="#acme/toolbar"></template>' }, /Write \[id='acme\/toolbar'\]/],
  [{ [`${B}/v.html`]: '<script>import "./x.js";</script>' }, /does not parse.*Give its <script> type="module"/],
  [{ [`${B}/v.html`]: "<script>go((;</script>" }, /does not parse(?!.*module)/],
])("mistake %# is one finding: %j", (files, finding) => {
  expect(findingsIn(files)).toEqual([expect.stringMatching(finding)]);
});

const tab = (id) => ({ [`${B}/ext/html/${id}/x.html`]: "" });
const gatedOn = (tags, module = B) => ({ [`${module}/ext/skills/s/SKILL.md`]: skill(`metadata:\n  when: [${tags}]`) });

test.each([
  ["nothing added", {}],
  [
    "an id made from a prefix",
    { ...tab("acme/tabs/one"), [`${B}/v.html`]: `<x-extension :id="'acme/tabs/' + tab"></x-extension>` },
  ],
  ["an id that could be anything", { ...tab("any/thing"), [`${B}/v.html`]: '<x-extension :id="name"></x-extension>' }],
  ["a seam that a script writes", { ...tab("late/one"), [`${B}/x.js`]: `element.innerHTML = '${seam("late/one")}';` }],
  ["a seam behind x-if", { ...tab("late/one"), [`${B}/v.html`]: `<template x-if="a">${seam("late/one")}</template>` }],
  [
    "contributions to unused first-party modules",
    { ...tab("_core/onscreen_menu/items"), ...tab("page/router/overlay/end") },
  ],
  ["a hook of one", { [`${B}/ext/js/_core/onscreen_agent/llm.js/buildPrompt/end/x.js`]: HOOK }],
  [
    "an injection into one",
    { [`${B}/v.html`]: `<template x-inject="[id='_core/onscreen_menu/bar_start']"><i></i></template>` },
  ],
  [
    "a part kept beside a contribution",
    {
      [`${B}/ext/html/acme/toolbar/x.html`]: '<x-component path="parts/x.html"></x-component>',
      ...tab("acme/toolbar/parts"),
    },
  ],
  [
    "a plain event",
    {
      [`${B}/ext/js/acme/saved/x.js`]: "export default () => 1;",
      [`${B}/x.js`]: 'space.extensions.call("acme/saved");',
    },
  ],
  [
    "a computed point",
    { [`${B}/ext/js/acme/b/x.js/any/end/x.js`]: HOOK, [`${B}/x.js`]: "space.extend(import.meta, name, run);" },
  ],
  [
    "a named point",
    {
      [`${B}/ext/js/acme/b/x.js/Box/open/end/x.js`]: HOOK,
      [`${B}/x.js`]: 'space.extend(import.meta, "Box/open", run);',
    },
  ],
  [
    "a hook that returns a promise",
    { [`${SAVE}/end/x.js`]: "export default (call) => { [1].map(() => { return 1; }); return send(call); };" },
  ],
  [
    "a hook that changes the result",
    {
      [`${SAVE}/end/x.js`]: "export default (call) => call.result.items.push(1);",
      [`${SAVE}/end/y.js`]: "export default (call) => (call.result = 1);",
    },
  ],
  [
    "recursion with an end",
    { [`${B}/v.html`]: '<template x-if="a"><x-component path="v.html"></x-component></template>' },
  ],
  [
    "an API that is tested for",
    { [`${B}/x.js`]: "if (space.proxy) space.proxy.go(); space.chat?.send(); read('space.yaml');" },
  ],
  ["an API that a module adds", { [`${B}/x.js`]: "space.chat = {};", [`${B}/y.js`]: "space.chat.send();" }],
  ["a variable called space", { [`${B}/x.js`]: "for (const space of all) show(space.current);" }],
  [
    "text that only looks like code",
    {
      [`${B}/x.js`]: 't("space.current"); /*\n space.proxy.x()\n*/ fetch("/api/file_upload");',
      [`${B}/v.html`]: "<p>our space.chat room</p>",
    },
  ],
  ["a parameter called space", { [`${B}/x.ts`]: "function label(user, space: Space) { return space.config.title; }" }],
  [
    "an Alpine variable called space",
    {
      [`${B}/v.html`]: '<template x-for="(space, i) in all"><p x-text="space.current"></p></template>',
      [`${B}/w.html`]: '<p x-data="{ space: {} }" x-text="space.current"></p>',
    },
  ],
  ["a test with in", { [`${B}/x.js`]: 'if ("visual" in space) space.visual.go();' }],
  [
    "a function that is passed by a variable",
    {
      [`${B}/ext/js/acme/b/x.js/close/end/x.js`]: HOOK,
      [`${B}/x.js`]: "const impl = async function close() {}; space.extend(import.meta, impl);",
    },
  ],
  [
    "a helper that extends",
    { [`${B}/ext/js/acme/b/x.js/go/end/x.js`]: HOOK, [`${B}/x.js`]: "wrap(import.meta, async function go() {});" },
  ],
  [
    "an early exit from a hook that works",
    { [`${SAVE}/start/x.js`]: "export default (call) => { if (!call.args[0]) return false; call.args[0] += 1; };" },
  ],
  ["import.meta in a variable", { [`${B}/x.js`]: "space.extend(meta, run); // space.extend(() => {})" }],
  ["standard tags", gatedOn("onscreen, route:acme/b, runtime-app")],
  [
    "a computed tag",
    {
      ...gatedOn("note:id:7"),
      [`${B}/v.html`]: '<x-context :data-tags="`notes:open note:id:$' + '{id}`"></x-context>',
    },
  ],
  ["a tag that a script sets", { ...gatedOn("dirty"), [`${B}/x.js`]: 'element.dataset.tags = "editing dirty";' }],
  ["skills that take turns", { ...gatedOn("admin"), ...gatedOn("onscreen", "mod/acme/a") }],
  [
    "other files",
    {
      [`${B}/ext/recipes/a.yaml`]: "",
      [`${B}/ext/skills/README.md`]: "",
      [`${B}/ext/skills/s/SKILL.md`]: skill("license: MIT\nversion: 1"),
      [`${B}/ext/skills/s/docs/s.md`]: "",
    },
  ],
])("there is no finding for %s", (_, files) => {
  expect(findingsIn(files)).toEqual([]);
});

test("a module's folder is not taken for an app whose page is its view", () => {
  const app = createFolder({ ...APP, [`${B}/view.html`]: "" });
  expect(() => loadApp({ root: `${app}/${B}` })).toThrow(`is a module, and not an app. Use the folder ${app}.`);

  const holder = createFolder({ "mod/apps/mine/start.html": "", "mod/apps/mine/mod/a/b/view.html": "" });
  expect([...loadApp({ root: `${holder}/mod/apps/mine` }).pages.keys()]).toEqual(["/start.html"]);
});
