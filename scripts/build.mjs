// Builds the package: the Node side with tsc, the command and the browser side with Vite, and the icon data.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { build, normalizePath } from "vite";
import { buildIcons } from "./build-icons.mjs";
import { patchAlpine } from "./patch-alpine.mjs";

const root = path.resolve(import.meta.dirname, "..");
const PUBLIC_SCRIPTS = "framework/runtime/public";

function compileNodeSide() {
  const tsc = path.join(path.dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin/tsc");
  execFileSync(process.execPath, [tsc, "--build"], { cwd: root, stdio: "inherit" });
}

/** With a `name`, it makes a classic script that declares that name. */
async function bundle(entry, output, name) {
  await build({
    root,
    configFile: false,
    logLevel: "warn",
    publicDir: false,
    define: { "process.env.NODE_ENV": '"production"' },
    plugins: [patchAlpine],
    build: {
      outDir: path.dirname(output),
      emptyOutDir: false,
      lib: { entry, name, formats: [name ? "iife" : "es"], fileName: () => path.basename(output) },
      rolldownOptions: { output: { minify: true } },
    },
  });
}

/** Bundles programs for Node into `dist/cli`. `outside` names the sources that it imports from elsewhere, and from where. */
async function bundleForNode(name, { input, libraries, outside }) {
  const paths = Object.fromEntries(Object.entries(outside).map(([from, to]) => [normalizePath(`${root}/${from}`), to]));
  await build({
    root,
    configFile: false,
    logLevel: "warn",
    publicDir: false,
    // Without `node`, YAML comes as ES modules, which can be shaken.
    ssr: { noExternal: libraries, resolve: { conditions: ["module"] } },
    build: {
      ssr: true,
      // As deep as `package-root.ts`, which finds the package from its own place.
      outDir: "dist/cli",
      emptyOutDir: false,
      license: { fileName: `${name}.licenses.md` },
      rolldownOptions: {
        input,
        external: Object.keys(paths),
        makeAbsoluteExternalsRelative: false,
        output: { chunkFileNames: `${name}-[name].js`, paths },
      },
    },
  });
}

/** Loading hundreds of small files took a fifth of a command's time. */
async function bundleCommand() {
  // The command's entry knows the errors of both bundles by their class.
  const errors = { "framework/compiler/errors.ts": "../compiler/errors.js" };
  await bundleForNode("main", {
    input: {
      main: "framework/cli/main.ts",
      "compile-process": "framework/vite/compile-process.ts",
      "overlay-process": "framework/compiler/overlay/process.ts",
    },
    // The parsers, which have the most files. What speaks to the network stays outside, where updates reach it.
    libraries: ["zod", "yaml", "js-yaml", "smol-toml", "parse5", "entities"],
    outside: { ...errors, "framework/cli/skills/index.ts": "./skills.js" },
  });
  // Agents run `seamwork skills` again and again. On its own, it splits into far fewer files.
  await bundleForNode("skills", {
    input: { skills: "framework/cli/skills/index.ts" },
    libraries: true,
    outside: errors,
  });
  fs.chmodSync(path.join(root, "dist/cli/main.js"), 0o755);
}

// Only on request, since a server may be running from it.
if (process.argv.includes("--clean")) fs.rmSync(path.join(root, "dist"), { recursive: true, force: true });
compileNodeSide();
await bundleCommand();
// Each public script stands alone, since apps get them as the files of `/mod/_core/framework/js`.
for (const name of fs.readdirSync(path.join(root, PUBLIC_SCRIPTS))) {
  await bundle(`${PUBLIC_SCRIPTS}/${name}`, `dist/mod/_core/framework/js/${name.replace(/\.ts$/, ".js")}`);
}
await bundle("framework/runtime/inspect/main.ts", "dist/inspectable.js");
for (const name of ["page-guard", "page-head-start"])
  await bundle(`framework/runtime/${name}.ts`, `dist/${name}.js`, "inPage");
await bundle("framework/server/web/browser/in-page.js", "dist/server/web/browser/in-page.bundle.js", "inPage");
buildIcons(path.join(root, "mod/_core/visual/icons/shards"));
