// Builds the package: the Node side with tsc, the browser side with Vite, and the icon data.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { build } from "vite";
import { buildIcons } from "./build-icons.mjs";
import { patchAlpine } from "./patch-alpine.mjs";

const root = path.resolve(import.meta.dirname, "..");
const PUBLIC_SCRIPTS = "framework/runtime/public";

function compileNodeSide() {
  const tsc = path.join(path.dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin/tsc");
  execFileSync(process.execPath, [tsc, "--build"], { cwd: root, stdio: "inherit" });
  fs.chmodSync(path.join(root, "dist/cli/main.js"), 0o755);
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

/**
 * Agents run `seamwork skills` again and again, and loading its many small files took a fifth of its time.
 * This replaces what tsc has written for it.
 */
async function bundleSkillsCommand() {
  // One says where the package lies, and the command's entry knows the other's errors by their class.
  const shared = /\/(package-root|errors)\.ts$/;
  await build({
    root,
    configFile: false,
    logLevel: "warn",
    publicDir: false,
    // Without `node`, YAML comes as ES modules, which can be shaken.
    ssr: { noExternal: true, resolve: { conditions: ["module"] } },
    build: {
      ssr: "framework/cli/skills/index.ts",
      outDir: "dist/cli/skills",
      emptyOutDir: false,
      rolldownOptions: {
        external: shared,
        makeAbsoluteExternalsRelative: false,
        output: {
          chunkFileNames: "[name].chunk.js",
          paths: (id) => id.replace(/.*\/(.*)\.ts$/, "../../compiler/$1.js"),
        },
      },
    },
  });
}

// Only on request, since a server may be running from it.
if (process.argv.includes("--clean")) fs.rmSync(path.join(root, "dist"), { recursive: true, force: true });
compileNodeSide();
await bundleSkillsCommand();
// Each public script stands alone, since apps get them as the files of `/mod/_core/framework/js`.
for (const name of fs.readdirSync(path.join(root, PUBLIC_SCRIPTS))) {
  await bundle(`${PUBLIC_SCRIPTS}/${name}`, `dist/mod/_core/framework/js/${name.replace(/\.ts$/, ".js")}`);
}
await bundle("framework/runtime/inspect/main.ts", "dist/inspectable.js");
for (const name of ["page-guard", "page-head-start"])
  await bundle(`framework/runtime/${name}.ts`, `dist/${name}.js`, "inPage");
await bundle("framework/server/web/browser/in-page.js", "dist/server/web/browser/in-page.bundle.js", "inPage");
buildIcons(path.join(root, "mod/_core/visual/icons/shards"));
