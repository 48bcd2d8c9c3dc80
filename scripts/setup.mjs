// Installs and builds whatever is missing. It runs before any package is there, so it uses Node alone.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { findFirefox } from "./firefox.mjs";

process.chdir(path.resolve(import.meta.dirname, ".."));

function succeeds(command) {
  return spawnSync(command, { shell: true, stdio: "inherit" }).status === 0;
}

function fail(message) {
  console.error(message);
  process.exit(1);
}

function installsWithApt(names) {
  const apt = `${process.getuid?.() === 0 ? "" : "sudo "}env DEBIAN_FRONTEND=noninteractive apt-get -q`;
  return succeeds(`${apt} update && ${apt} install -y --no-install-recommends ${names}`);
}

function installPackages() {
  const changedAt = (file) => fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (changedAt("node_modules/.package-lock.json") >= changedAt("package-lock.json")) return;
  if (!succeeds("npm ci --include=dev --ignore-scripts --no-audit --no-fund")) fail("The packages did not install.");
}

async function installChromium() {
  const { chromium } = await import("@playwright/test");
  const { findHeadlessShell, launchOptions } = await import("./chromium.mjs");
  const hasBrowser = launchOptions.executablePath || fs.existsSync(chromium.executablePath());

  // Debian's own build comes first: it brings its libraries, and needs no host but the package mirror.
  const isDebian = fs.existsSync("/etc/os-release") && /^ID=debian$/m.test(fs.readFileSync("/etc/os-release", "utf8"));
  if (isDebian && !(hasBrowser && findHeadlessShell()) && installsWithApt("chromium chromium-headless-shell")) return;
  if (hasBrowser) return;
  if (succeeds("npx playwright install --with-deps chromium")) return;
  fail("No browser could be installed. Install Chromium, and put it on the PATH or name it in CHROMIUM.");
}

function installFirefox() {
  if (findFirefox() || (process.platform === "linux" && installsWithApt("firefox-esr"))) return;
  console.error("The tests in Firefox are left out. Install it, and put it on the PATH or name it in FIREFOX.");
}

/** Where it cannot, only the tests that run scripts fail. */
function installSandbox() {
  const isMissing = (program) => spawnSync(program, ["--version"]).status !== 0;
  const packages = Object.entries({ bwrap: "bubblewrap", ruby: "ruby", python3: "python3" });
  const names = packages.flatMap(([program, name]) => (isMissing(program) ? name : [])).join(" ");
  if (!names || (!isMissing("apt-get") && installsWithApt(names))) return;
  console.error(`These could not be installed, and the tests of script skills need them: ${names}.`);
}

function installNginx() {
  const env = { ...process.env, PATH: `${process.env.PATH}${path.delimiter}/usr/sbin` };
  if (!spawnSync("nginx", ["-v"], { env }).error) return;
  if (!installsWithApt("nginx openssl")) console.error("The tests behind nginx will fail until it is installed.");
  // The package starts a server on port 80, which nobody has asked for.
  else if (fs.existsSync("/run/systemd/system"))
    succeeds(`${process.getuid?.() === 0 ? "" : "sudo "}systemctl disable --now nginx`);
}

function installWrk() {
  if (spawnSync("wrk", ["--version"]).error && !installsWithApt("wrk")) console.error("The part `server` needs wrk.");
}

installPackages();
if (!succeeds("node scripts/build.mjs")) fail("The package did not build.");
if (process.argv.includes("--browser")) {
  await installChromium();
  installFirefox();
  if (process.platform === "linux") installSandbox();
  if (process.platform === "linux") installNginx();
}
if (process.argv.includes("--bench")) installWrk();
