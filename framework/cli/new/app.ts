import { execSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { loadApp } from "../../compiler/app.ts";
import { UserError } from "../../compiler/errors.ts";
import { createModels } from "../../compiler/model.ts";
import { PACKAGE_ROOT } from "../../compiler/package-root.ts";
import { writeTypes } from "../../compiler/types.ts";
import { say } from "../terminal.ts";
import { appFiles } from "./templates.ts";
import { writeNew } from "./write.ts";

/**
 * The app gets a tarball of this very copy. A version from a registry could be another package,
 * and a link would break on any other machine.
 */
function vendorThisCopy(root: string): string {
  const folder = path.join(root, "vendor");
  fs.mkdirSync(folder, { recursive: true });
  const env = { ...process.env, npm_config_pack_destination: folder };
  try {
    execSync("npm pack --ignore-scripts --loglevel=error", {
      cwd: PACKAGE_ROOT,
      env,
      stdio: ["ignore", "ignore", "inherit"],
    });
  } catch {
    fs.rmSync(folder, { recursive: true });
    throw new UserError("This copy of Seamwork could not be packed for the new app. Is npm installed?");
  }
  return `file:vendor/${fs.readdirSync(folder)[0]}`;
}

function isFree(root: string): boolean {
  if (!fs.existsSync(root)) return true;
  return fs.statSync(root).isDirectory() && fs.readdirSync(root).every((name) => name === ".git");
}

function packageNameFor(root: string): string {
  const folder = path.basename(root).toLowerCase();
  return folder.match(/[a-z\d]+/g)?.join("-") ?? "app";
}

export function newApp(folder: string): void {
  const root = path.resolve(folder);
  if (!isFree(root)) throw new UserError(`${root} is not an empty folder. Choose another.`);

  const ownPackage = JSON.parse(fs.readFileSync(path.join(PACKAGE_ROOT, "package.json"), "utf8"));
  const { typescript, vitest } = ownPackage.devDependencies;
  writeNew(root, appFiles(packageNameFor(root), { seamwork: vendorThisCopy(root) }, { typescript, vitest }));
  writeTypes(createModels(loadApp({ root }))[0]);
  say(`Next, in ${folder}: npm install && npm start`);
}
