import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startApp, startProgram, startStaticHost } from "seamwork/testing/playwright";
import { decodeMessage, encodeMessage } from "../../dist/home/protocol.js";
import { createFolder, listFiles, writeFiles } from "../support/folders.js";
import { buildApp, COMMAND, runCommand } from "../support/product.js";
import { expect, test, visit } from "../support/test.js";
import { IS_THOROUGH } from "../support/thorough.js";

const APP = { "index.html": "", "seamwork.yaml": "services: [files]" };

async function call(url, message) {
  const headers = { "content-type": "application/octet-stream" };
  const response = await fetch(`${url}api/files`, { method: "POST", headers, body: encodeMessage(message) });
  return decodeMessage(new Uint8Array(await response.arrayBuffer()));
}

const write = (name, text, type = "replace") => ({ type, path: `~/${name}`, bytes: new TextEncoder().encode(text) });
const change = (url, ...operations) => call(url, { call: "change", operations });

test("files are plain files in the app's own data folder, which git ignores and a second server may not have", async () => {
  const folder = createFolder(APP);
  const first = await startProgram(COMMAND, ["dev", folder, "--port", "0"]);
  await change(first.url, write("a/b.txt", "text"));
  expect(listFiles(`${folder}/.seamwork/data`)).toEqual([".gitignore", "seamwork-data.json", "users/local/a/b.txt"]);
  for (const args of [["dev"], ["serve", "--single-user"]]) {
    const second = await runCommand(...args, folder, "--port", "0");
    expect(second).toEqual({ status: 1, output: expect.stringMatching(/^.*is in use by another server.*\n$/) });
  }

  // A server that gets the service later goes on running, and tells the page.
  const other = createFolder({ "index.html": "" });
  const late = await startProgram(COMMAND, ["dev", other, "--port", "0", "--data", `${folder}/.seamwork/data`]);
  writeFiles(other, APP);
  await expect
    .poll(() => change(late.url, write("c.txt", "")).catch(String))
    .toEqual({ error: { code: "unavailable", message: expect.stringContaining("is in use by another server") } });
  late.stop();
  first.stop();
});

test("a folder of other files, or of a later format, is refused and left alone", async () => {
  for (const [files, message] of [
    [{ "drafts/novel.txt": "" }, /is not a data folder/],
    [{ "seamwork-data.json": '{"format": 2}', "drafts/x": "" }, /names the format 2/],
  ]) {
    const data = createFolder(files);
    expect((await runCommand("dev", createFolder(APP), "--data", data, "--port", "0")).output).toMatch(message);
    expect(listFiles(data)).toEqual(Object.keys(files).sort());
  }
});

test("a data folder is never published, wherever it lies, and no link leads out of a home", async ({
  page,
  request,
}) => {
  const outside = createFolder({ "secret.txt": "SECRET" });
  const root = createFolder({ ...APP, "mod/a/b/leak.txt": { link: "../../../data/users/local/diary.json" } });
  const data = path.join(root, "data");
  expect((await runCommand("dev", root, "--data", `${root}/public/data`)).output).toContain(
    "lies among files that are published",
  );
  writeFiles(data, {
    "seamwork-data.json": '{"format": 1}',
    "users/local/diary.json": '"SECRET"',
    "users/local/out": { link: outside },
    "users/local/file": { link: `${outside}/secret.txt` },
  });
  const app = await startApp({ mode: "serve", root, data });
  for (const name of ["data/users/local/diary.json", "mod/a/b/leak.txt"])
    expect((await request.get(app.url + name)).status()).toBe(404);

  await visit(page, app.url);
  const outcomes = await page.evaluate(async () => {
    const { fileRead, fileWrite, fileList, fileCopy, fileDelete } = space.api;
    const calls = [
      fileRead("~/out/secret.txt"),
      fileRead("~/file"),
      fileWrite("~/out/new", ""),
      fileWrite("~/file", ""),
      fileList("~/out"),
      fileCopy("~/file", "~/copy"),
      fileDelete("~/out/secret.txt"),
    ];
    const settled = await Promise.allSettled(calls);
    await fileDelete("~/out");
    return settled.map(({ reason }) => reason?.code);
  });
  expect(outcomes).toEqual(Array(7).fill("invalid"));
  expect(listFiles(outside)).toEqual(["secret.txt"]);
  app.stop();

  writeFiles(root, { "mod/a/b/x.js": 'import "../../../data/users/local/diary.json";' });
  expect((await runCommand("build", root, "--out", createFolder())).output).toContain(
    "a data folder is never published",
  );
});

test("two builds on one origin each have their own home, and ask the browser to keep it", async ({ page }) => {
  const [folder, out] = [createFolder(APP), createFolder()];
  for (const name of ["a", "b"]) await buildApp(folder, path.join(out, name), ["--base", `/${name}/`]);
  const host = await startStaticHost(out);
  await page.addInitScript(() => {
    navigator.storage.persist = async () => log.push("persist");
  });
  for (const name of ["a", "b", "a"]) {
    await visit(page, `${host.url}${name}/`);
    await page.evaluate((content) => space.api.fileWrite({ path: "~/who", content, operation: "append" }), name);
  }
  expect((await page.evaluate(() => space.api.fileRead("~/who"))).content).toBe("aa");
  expect(await page.evaluate(() => log)).toEqual(["persist"]);
  host.stop();
});

test("a write that finds no room changes nothing, and the next one works", async () => {
  const data = createFolder({ "users/local/kept.txt": "old" });
  // A limit on the size of a file fails a write part-way, as a full disk does. Node ignores the signal that comes with it.
  const args = [COMMAND, "dev", createFolder(APP), "--data", data, "--port", "0"];
  const server = spawn("sh", ["-c", 'ulimit -f 4096 && exec "$0" "$@"', process.execPath, ...args]);
  const url = /http:\S+/.exec((await once(server.stdout, "data"))[0])[0];
  const { error } = await change(url, write("first.txt", "new"), write("kept.txt", "x".repeat(5 * 2 ** 20)));
  expect(error.code).toBe("no-space");
  expect(listFiles(data).filter((name) => name.includes("/"))).toEqual(["users/local/kept.txt"]);
  expect(fs.readFileSync(`${data}/users/local/kept.txt`, "utf8")).toBe("old");
  expect(await change(url, write("kept.txt", "new"))).toHaveProperty("result");
  server.kill();
});

const KILLS = IS_THOROUGH ? 100 : 6;
test(`a server that is killed ${KILLS} times while it writes loses no acknowledged write, and leaves no partial file`, async () => {
  test.setTimeout(300_000);
  const [folder, data] = [createFolder(APP), createFolder()];
  const home = path.join(data, "users/local");
  const contentOf = (count) => `${String(count).padStart(7)}\n`.repeat(32_000);
  const acknowledged = { "a.txt": 0, "b.txt": 0, "log.txt": 0 };
  const sent = { ...acknowledged };

  async function writeUntilKilled(url, name, onWrite) {
    for (;;) {
      const count = ++sent[name];
      const operation = name === "log.txt" ? write(name, `${count}\n`, "append") : write(name, contentOf(count));
      const reply = await change(url, operation).catch(() => undefined);
      if (!reply) return;
      expect(reply).toHaveProperty("result");
      acknowledged[name] = count;
      onWrite(name, count);
    }
  }

  const logged = [];
  for (let round = 0; round < KILLS; round++) {
    const server = spawn(process.execPath, [COMMAND, "dev", folder, "--data", data, "--port", "0"]);
    const url = /http:\S+/.exec((await once(server.stdout, "data"))[0])[0];
    const waiting = new Set(Object.keys(sent));
    let writers;
    await new Promise((resolve) => {
      const onWrite = (name, count) => {
        if (name === "log.txt") logged.push(String(count));
        if (waiting.delete(name) && waiting.size === 0) resolve();
      };
      writers = Object.keys(sent).map((name) => writeUntilKilled(url, name, onWrite));
    });
    await sleep((round * 3) % 17);
    server.kill("SIGKILL");
    await Promise.all([once(server, "exit"), ...writers]);

    expect(listFiles(home)).toEqual(Object.keys(sent));
    for (const name of ["a.txt", "b.txt"]) {
      const text = fs.readFileSync(path.join(home, name), "utf8");
      const count = Number.parseInt(text, 10);
      expect(text === contentOf(count) && count >= acknowledged[name], `${name} in round ${round}`).toBe(true);
    }
    const lines = new Set(fs.readFileSync(path.join(home, "log.txt"), "utf8").split("\n"));
    expect(logged.filter((line) => !lines.has(line))).toEqual([]);
  }
});
