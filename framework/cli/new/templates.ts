// The files that `seamwork new` writes. Names have been checked, and hold nothing that needs escaping.
import { HEAD_SEAM } from "../../core/paths.ts";
import { hasPhase } from "../../core/phases.ts";

function titleOf(name: string): string {
  const words = (name.split("/").at(-1) ?? "").replace(/[-_]+/g, " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function moduleFiles(name: string): Record<string, string> {
  const title = titleOf(name);
  const store = name.replace(/[^a-z\d]+(.?)/gi, (_, letter) => letter.toUpperCase()).replace(/^(?=\d)/, "_");
  return {
    "module.yaml": "needs: [dashboard]\n",
    "ext/panels/panel.yaml": `name: "${title}"\npath: "${name}"\ndescription: Edit mod/${name}/view.html to change this.\nicon: widgets\n`,
    "store.ts": `export const state = space.fw.createStore("${store}", { count: 0 });

/** Other modules can hook this, at ${name}/store.js/add/start and /end. */
export const add = space.extend(import.meta, async function add(amount: number): Promise<number> {
  state.count += amount;
  return state.count;
});
`,
    "view.html": `<script type="module">
  import { add, state } from "./store.js";

  Alpine.data("${store}View", () => ({ add, state }));
</script>

<section class="space-page" x-data="${store}View">
  <h1>${title}</h1>
  <button class="primary-button" @click="add(1)" x-text="\`Count: \${state.count}\`"></button>
  <x-extension id="${name}/actions"></x-extension>
</section>
`,
  };
}

export function contributionFile(module: string, seam: string): string {
  if (seam === HEAD_SEAM) return `<meta name="generator" content="${module}">\n`;
  return `<!-- This sees the Alpine scope around the seam. Add data-order="10" to move it forward. -->\n<p>Hello from ${module}</p>\n`;
}

/** `isTyped` is for a point that the app's generated types know. */
export function hookFile(point: string, isTyped: boolean): string {
  if (!hasPhase(point)) {
    return `export default function hook(...args: unknown[]): void {\n  console.log(import.meta.url, args);\n}\n`;
  }
  const [advice, field] = point.endsWith("/start")
    ? ["Change call.args, set call.error to veto, or set call.skip with a call.result.", "args"]
    : ["Change call.result, or set or clear call.error.", "result"];
  const type = isTyped ? `Seamwork.HookCall<"${point}">` : "Seamwork.Call";
  return `export default function hook(call: ${type}): void {\n  // ${advice}\n  console.log(call.extensionPoint, call.${field});\n}\n`;
}

export function skillFile(id: string): string {
  return `---
name: "${id.split("/").at(-1)}"
description: Say in one line what this does, and when an agent should load it.
# To list it only while certain context tags are on the page:
# metadata:
#   when:
#     tags: [notes:open]
---

# ${titleOf(id)}

Tell the agent what to do, with a short example.
`;
}

const STARTER_MODULE = "app/hello";

export function appFiles(
  name: string,
  dependencies: { seamwork: string },
  devDependencies: object,
): Record<string, string> {
  const scripts = {
    start: "seamwork dev",
    build: "seamwork build",
    check: "seamwork check --strict && tsc",
    test: "seamwork check && vitest run --dir mod",
  };
  // npm warns of a script that is neither allowed nor denied. A tarball is built already, and goes by its path.
  const allowScripts = { "core-js": false, [dependencies.seamwork]: false };
  const manifest = { name, private: true, type: "module", scripts, dependencies, devDependencies, allowScripts };
  const starter = Object.entries(moduleFiles(STARTER_MODULE)).map(([file, text]) => [
    `mod/${STARTER_MODULE}/${file}`,
    text,
  ]);
  return {
    ...Object.fromEntries(starter),
    "package.json": `${JSON.stringify(manifest, null, 2)}\n`,
    "tsconfig.json": '{ "extends": "./.seamwork/tsconfig.json" }\n',
    ".gitignore": "node_modules/\n/build/\n/test-results/\n.seamwork/\n",
    "seamwork.yaml": "# yaml-language-server: $schema=.seamwork/schema.json\nuse: [router, onscreen_menu, dashboard]\n",
    "index.html": `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${titleOf(name)}</title>
    <link rel="icon" href="data:,">
  </head>
  <body>
    <x-extension id="body/start"></x-extension>
  </body>
</html>
`,
    [`mod/${STARTER_MODULE}/view.test.ts`]: `import { mountApp } from "seamwork/testing";
import { expect, test } from "vitest";

test("the button counts", { timeout: 20_000 }, async () => {
  const app = await mountApp({ hash: "#/${STARTER_MODULE}" });
  const button = document.querySelector<HTMLElement>("main button");

  button?.click();
  await app.settled();

  expect(button?.textContent).toBe("Count: 1");
  expect(app.diagnostics).toEqual([]);
});
`,
  };
}
