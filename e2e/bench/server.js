// `serve` under load, beside a bare Node server that sends the same bytes, and the command's start.
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import path from "node:path";
import { promisify } from "node:util";
import { startApp, writeFiles } from "seamwork/testing/playwright";
import { packFile } from "../../dist/core/wire.js";
import { startProgram } from "../../dist/testing/programs.js";
import { COMMAND } from "../support/product.js";
import { median, round, verdict } from "./numbers.js";

const CONNECTIONS = 200;
const ROUNDS = 3;

async function load(url) {
  const args = ["-t1", `-c${CONNECTIONS}`, "-d3s", "--timeout", "10s", "-H", "Accept-Encoding: br", url];
  const { stdout } = await promisify(execFile)("wrk", args);
  assert.doesNotMatch(stdout, /Socket errors|Non-2xx/);
  return Number(/Requests\/sec:\s*([\d.]+)/.exec(stdout)[1]);
}

async function compareRates(url) {
  const bare = await startProgram(path.join(import.meta.dirname, "bare-server.js"), [url]);
  const rates = { floor: [], serve: [] };
  for (let index = 0; index < ROUNDS; index++) {
    rates.floor.push(await load(bare.url));
    rates.serve.push(await load(url));
  }
  bare.stop();
  return row(median(rates.floor), median(rates.serve), "0.5× or more", (ratio) => ratio >= 0.5);
}

/** The longest that a request takes, from an edit until the new version is served. */
async function longestWait(app) {
  const read = async () => (await fetch(app.url)).text();
  const before = await read();
  writeFiles(app.folder, { "mod/bench/late/ext/html/bench/shell/late.html": "<p>late</p>" });
  let longest = 0;
  for (let page = before; page === before;) {
    const began = performance.now();
    page = await read();
    longest = Math.max(longest, performance.now() - began);
  }
  return longest;
}

function timeNode(args) {
  const began = performance.now();
  execFileSync(process.execPath, args);
  return performance.now() - began;
}

function row(floor, figure, target, isMet) {
  const ratio = figure / floor;
  return {
    floor: round(floor),
    seamwork: `${round(figure)} (${round(ratio)}×)`,
    target: verdict(target, isMet(ratio)),
  };
}

export async function benchServer({ tree }, runs) {
  const app = await startApp({ files: tree });
  const root = /"root":"\/([^"]+)"/.exec(await (await fetch(app.url)).text())[1];
  const rows = {
    [`The page, at ${CONNECTIONS} connections (requests/s)`]: await compareRates(app.url),
    [`A pack, at ${CONNECTIONS} connections (requests/s)`]: await compareRates(
      app.url + root + packFile("component:/mod/bench/app/view.html"),
    ),
    "The longest request during a recompile (ms)": { seamwork: round(await longestWait(app)) },
  };
  app.stop();

  const starts = Array.from({ length: runs * 3 }, () => [timeNode(["-e", "0"]), timeNode([COMMAND, "--help"])]);
  const [bare, help] = [0, 1].map((side) => median(starts.map((pair) => pair[side])));
  return { ...rows, "seamwork --help, against node -e 0 (ms)": row(bare, help, "2×", (ratio) => ratio <= 2) };
}
