// One seeded app, written twice: as a module tree, and as the floor, which is
// the same page flattened by hand onto Alpine, with no extension system.
import fs from "node:fs";
import { createRequire } from "node:module";
import { page } from "../support/folders.js";
import { createRandom, growParts, partsUnder } from "./parts.js";

const require = createRequire(import.meta.url);
const THREE = [0, 1, 2];

const seam = (id) => `<x-extension id="${id}"></x-extension>`;
const css = (part) => `.${part.id}{padding:2px;border:1px solid #ccc;--start:${part.start}}\n`;
const store = (part, create) => `${create}("${part.id}", { start: ${part.start} });\n`;
const cell = (index) => `<span data-cell x-text="row + ${index}" x-init="bench.ready()"></span>`;
const list = (row) => `<div x-data><template x-for="row in bench.rows"><div>${row}</div></template></div>`;

function markup(part, inside) {
  const count = part.isRich ? `$store.${part.id}.start` : part.start;
  const opening = `<section class="${part.id}" data-part="${part.id}" x-data="{ count: ${count} }" x-init="bench.ready()">`;
  return `${opening}<button @click="count++" x-text="count"></button><p>${part.text}</p>${inside}</section>`;
}

function flatten(host) {
  return host.children.map((part) => markup(part, flatten(part))).join("");
}

function partFiles(part) {
  const base = `${part.module}/${part.id}`;
  const body = markup(part, part.seam ? seam(part.seam) : "");
  const head = `<link rel="stylesheet" href="/${base}.css"><script type="module" src="/${base}.js"></script>`;
  return {
    [`${part.module}/ext/html/${part.hostSeam}/${part.id}.html`]: `<x-component path="/${base}.html"></x-component>`,
    [`${base}.html`]: `<html><head>${part.isRich ? head : ""}</head><body>${body}</body></html>`,
    ...(part.isRich && { [`${base}.css`]: css(part), [`${base}.js`]: store(part, "space.fw.createStore") }),
  };
}

function createTree(roots, skills, random) {
  const extended = (name) =>
    `export const ${name} = space.extend(import.meta, async function ${name}(n) { return n + 1; });`;
  const tree = {
    "index.html": page(seam("bench/shell")),
    "mod/bench/app/view.html": seam("bench/view"),
    "mod/bench/app/list.html": list(seam("bench/row")),
    "mod/bench/app/calls.js": extended("bare") + extended("hooked"),
  };
  for (const part of roots.flatMap(partsUnder)) Object.assign(tree, partFiles(part));
  for (const index of THREE) {
    const ext = `mod/bench/x${index}/ext`;
    tree[`${ext}/html/bench/row/cell.html`] = cell(index);
    tree[`${ext}/js/bench/app/calls.js/hooked/start/add.js`] = "export default (call) => { call.args[0] += 1; };";
    tree[`${ext}/js/bench/app/calls.js/hooked/end/add.js`] = "export default (call) => { call.result += 1; };";
  }
  for (let index = 0; index < skills; index++) {
    const gate = index % 2 ? `metadata:\n  when: [zone:${index % 4}]\n` : "";
    const text = `---\ndescription: ${random.words(20)}\n${gate}---\n${random.words(700)}\n`;
    tree[`mod/bench/s${index % 40}/ext/skills/skill-${index}/SKILL.md`] = text;
  }
  return tree;
}

function createFloor(boot, view) {
  const rich = (host) => partsUnder(host).filter((part) => part.isRich);
  const styles = (host) => `<style>${rich(host).map(css).join("")}</style>`;
  const stores = (host) => rich(host).map((part) => store(part, "Alpine.store"));
  const alpine = fs.readFileSync(require.resolve("alpinejs/dist/cdn.min.js"), "utf8");
  return {
    "index.html": page(flatten(boot), `${styles(boot)}<script defer src="/assets/app.js"></script>`),
    "assets/app.js": `document.addEventListener("alpine:init", () => {${stores(boot).join("")}});\n${alpine}`,
    "assets/view.js": `${stores(view).join("")}export default ${JSON.stringify(styles(view) + flatten(view))};`,
    "assets/list.js": `export default ${JSON.stringify(list(THREE.map(cell).join("")))};`,
    "assets/calls.js": fs.readFileSync(new URL("calls/floor.js", import.meta.url), "utf8"),
  };
}

/** The boot page's markup, stylesheets and scripts as an ordinary Vite app. */
function createPlainViteApp(boot) {
  const rich = partsUnder(boot).filter((part) => part.isRich);
  const imports = rich.map(({ id }) => `import "./${id}.css";\nimport "./${id}.js";\n`).join("");
  const sources = rich.flatMap((part) => [
    [`${part.id}.css`, css(part)],
    [`${part.id}.js`, store(part, "Alpine.store")],
  ]);
  return {
    ...Object.fromEntries(sources),
    "index.html": page(flatten(boot), '<script type="module" src="/main.js"></script>'),
    "alpine.js": fs.readFileSync(require.resolve("alpinejs/dist/module.esm.min.js"), "utf8"),
    "global.js": 'import Alpine from "./alpine.js";\nglobalThis.Alpine = Alpine;',
    "main.js": `import "./global.js";\n${imports}Alpine.start();`,
  };
}

export function createWorkload({ modules, seed }) {
  const random = createRandom(seed);
  const grow = (name, count, depth) => growParts({ name, count, depth, modules, random });
  const boot = grow("shell", modules * 2, 4);
  const view = grow("view", 30, 3);
  const unvisited = Array.from({ length: modules / 4 }, (_, index) => grow(`other${index}`, 12, 3));
  const skills = modules * 5;
  const describe = (host) => partsUnder(host).map((part) => `${part.id}:${part.start}:${part.isRich}`);

  return {
    modules,
    tree: createTree([boot, view, ...unvisited], skills, random),
    floor: createFloor(boot, view),
    plainViteApp: createPlainViteApp(boot),
    editable: partsUnder(boot).at(-1),
    bootParts: describe(boot),
    viewParts: describe(view),
    listedSkills: skills - Math.floor(skills / 4),
  };
}
