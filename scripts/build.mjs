// Builds the package: the Node side with tsc, the browser side with Vite, and the icon data.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { build } from "vite";
import { buildIcons } from "./build-icons.mjs";

const root = path.resolve(import.meta.dirname, "..");
const publicScripts = path.join(root, "framework/runtime/public");

function compileNodeSide() {
  const tsc = path.join(path.dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin/tsc");
  execFileSync(process.execPath, [tsc, "--build"], { cwd: root, stdio: "inherit" });
  fs.chmodSync(path.join(root, "dist/cli/main.js"), 0o755);
}

/** Each public script stands alone, since apps get them as the files of `/mod/_core/framework/js`. */
async function bundlePublicScript(name) {
  await build({
    root,
    configFile: false,
    logLevel: "warn",
    publicDir: false,
    define: { "process.env.NODE_ENV": '"production"' },
    build: {
      outDir: "dist/mod/_core/framework/js",
      emptyOutDir: false,
      lib: { entry: path.join(publicScripts, name), formats: ["es"], fileName: () => name.replace(/\.ts$/, ".js") },
      rolldownOptions: { output: { minify: true } },
    },
  });
}

fs.rmSync(path.join(root, "dist"), { recursive: true, force: true });
compileNodeSide();
for (const name of fs.readdirSync(publicScripts).filter((file) => !file.includes(".test."))) {
  await bundlePublicScript(name);
}
buildIcons(path.join(root, "mod/_core/visual/icons/shards"));
