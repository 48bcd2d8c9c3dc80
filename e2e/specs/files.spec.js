// In dev and serve the home lies on the server, and in a build in the browser.
import fs from "node:fs";
import path from "node:path";
import { createFolder } from "../support/folders.js";
import { expect, sharedApp, visit } from "../support/test.js";

const { test, given } = sharedApp({ "seamwork.yaml": "services: [files]" });

/** Runs `work` in the page, with `space.api` and a way to see a refusal. */
function inPage(page, work) {
  const refusal = "(call) => call.then(() => 'accepted', (error) => error.code + ': ' + error.message)";
  return page.evaluate(`(${work})(space.api, ${refusal})`);
}

test.beforeEach(({ page }) => inPage(page, async (api) => api.fileDelete({ files: (await api.fileList("~")).paths })));

test("text and bytes come back as they were written, after a reload too", async ({ page }) => {
  await inPage(page, async (api) => {
    await api.fileWrite("~/a b/50% #1?.txt", "\uFEFFzażółć 😀\r\n");
    await api.fileWrite(
      "~/raw.bin",
      Uint8Array.from({ length: 70_000 }, (_, n) => n % 256),
    );
    await api.fileWrite({
      files: [
        { path: "~/b64", content: "/wA=", encoding: "base64" },
        { path: "~/blob", content: new Blob(["b"]) },
        { path: "~/empty", content: "" },
      ],
    });
  });
  await visit(page, page.url());
  const results = await inPage(page, async (api, refusal) => [
    await api.fileRead("~/a b//./50% #1?.txt"),
    (await api.fileRead("~/raw.bin", "bytes")).content.every((byte, n) => byte === n % 256),
    atob((await api.fileRead("~/raw.bin", "base64")).content).length,
    await api.fileRead({ files: [{ path: "~/b64", encoding: "base64" }, "~/blob", "~/empty"] }),
    await refusal(api.fileRead("~/b64")),
    await refusal(api.fileRead("~/gone")),
    (await api.fileRead({ files: ["~/gone", "~/blob"], ifPresent: true })).count,
    (await api.fileRead({ files: [{ path: "~/gone", ifPresent: true }, "~/blob"] })).count,
    await refusal(api.fileRead({ files: ["~/gone", { path: "~/blob", ifPresent: true }] })),
    await api.userSelfInfo(),
  ]);
  expect(results).toMatchObject([
    { path: "~/a b/50% #1?.txt", content: "\uFEFFzażółć 😀\r\n" },
    true,
    70_000,
    { count: 3, files: [{ content: "/wA=" }, { content: "b" }, { path: "~/empty", content: "" }] },
    "invalid: ~/b64 is not UTF-8 text. Read it as base64 or bytes.",
    "not-found: ~/gone: File not found.",
    1,
    1,
    "not-found: ~/gone: File not found.",
    { username: "local", fullName: expect.any(String), groups: [], managedGroups: [] },
  ]);
});

test("of several files, each that can be read is", async ({ page }) => {
  const entries = await inPage(page, async (api) => {
    await api.fileWrite({
      files: [
        { path: "~/a", content: "A" },
        { path: "~/bad", content: new Uint8Array([255]) },
        { path: "~/c", content: "C" },
      ],
    });
    return [...(await api.fileReadEach(["~/a", "~/bad", "~/gone", "~/c"])).values()];
  });
  expect(entries).toMatchObject([
    { content: "A" },
    { path: "~/bad", error: expect.stringContaining("not UTF-8") },
    { content: "C" },
  ]);
});

test("files and folders are made, listed, copied, moved and deleted", async ({ page }) => {
  const results = await inPage(page, async (api, refusal) => {
    await api.fileWrite("~/a/empty/");
    await api.fileWrite({ path: "~/a/x.md", content: "2", operation: "append" });
    await api.fileWrite({ path: "~/a/x.md", content: "3", operation: "append" });
    await api.fileWrite({ path: "~/a/x.md", content: "1", operation: "prepend" });
    await api.fileWrite("~/.history/kept", "");
    await api.fileCopy("~/a", "~/b/copy");
    await api.fileMove({ fromPath: "~/a/", toPath: "~/c" });
    await api.fileMove("~/c/x.md", "~/y.md");
    await api.fileDelete("~/c/empty");
    const before = [
      await api.fileList(),
      await api.fileList("~", true),
      await api.fileList({ recursive: true, endsWith: ".md" }),
    ];
    const infos = [await api.fileInfo("~/y.md"), await api.fileInfo("~/b")];
    const refusals = [
      api.fileCopy("~/y.md", "~/b/copy/x.md"),
      api.fileMove("~/b", "~/b/in"),
      api.fileWrite("~/b", ""),
      api.fileWrite("~/y.md/z", ""),
      api.fileDelete("~"),
      api.fileDelete("~/a"),
      api.fileWrite("~/o", {}),
    ];
    const codes = (await Promise.all(refusals.map(refusal))).map((text) => text.split(":")[0]);
    await api.fileDelete("~/.history");
    return {
      before: before.map(({ paths }) => paths),
      infos,
      codes,
      copy: (await api.fileRead("~/b/copy/x.md")).content,
    };
  });
  expect(results).toMatchObject({
    before: [
      ["~/b/", "~/c/", "~/y.md"],
      ["~/b/", "~/b/copy/", "~/b/copy/empty/", "~/b/copy/x.md", "~/c/", "~/y.md"],
      ["~/b/copy/x.md", "~/y.md"],
    ],
    infos: [
      { path: "~/y.md", isDirectory: false, size: 3, modifiedAt: expect.stringMatching(/^20/) },
      { path: "~/b/", isDirectory: true },
    ],
    codes: ["exists", "invalid", "invalid", "invalid", "invalid", "not-found", "invalid"],
    copy: "123",
  });
});

test("a stale version is refused, and then nothing of its call is done", async ({ page }) => {
  const results = await inPage(page, async (api, refusal) => {
    const first = await api.fileWrite({ path: "~/a", content: "1", version: null });
    await api.fileWrite({ path: "~/a", content: "2", version: (await api.fileRead("~/a")).version });
    return [
      await refusal(
        api.fileWrite({
          files: [
            { path: "~/new", content: "" },
            { path: "~/a", content: "3", version: first.version },
          ],
        }),
      ),
      await refusal(api.fileWrite({ path: "~/a", content: "3", version: null })),
      await refusal(api.fileDelete(first)),
      (await api.fileList()).paths,
      (await api.fileRead("~/a")).content,
    ];
  });
  expect(results).toEqual([
    expect.stringMatching(/^stale: ~\/a has been changed/),
    expect.stringMatching(/^stale/),
    expect.stringMatching(/^stale/),
    ["~/a"],
    "2",
  ]);
});

test("two tabs that count in one file lose no step, and each hears of the other", async ({ page, context }) => {
  const other = await context.newPage();
  await visit(other, page.url());
  await inPage(page, (api) => api.fileWrite("~/count", "0"));
  await inPage(other, (api) => api.fileWatch((paths) => log.push(...paths)).then(() => {}));
  async function count(api) {
    for (let done = 0; done < 15;) {
      const { content, version } = await api.fileRead("~/count");
      done += await api.fileWrite({ path: "~/count", content: String(Number(content) + 1), version }).then(
        () => 1,
        () => 0,
      );
    }
  }
  await Promise.all([inPage(page, count), inPage(other, count)]);
  expect((await inPage(page, (api) => api.fileRead("~/count"))).content).toBe("30");
  await expect.poll(() => other.evaluate(() => log)).toEqual(Array(30).fill("~/count"));
});

test("no path leaves the home, and what is too large is refused", async ({ page }) => {
  const results = await inPage(page, async (api, refusal) => {
    const paths = [
      "~/../x",
      "/etc/x",
      "x",
      "~other/x",
      "~/a\\..\\..\\x",
      "~/a\0",
      "~/\uD800",
      `~/${"é".repeat(128)}`,
      undefined,
    ];
    const codes = await Promise.all(
      paths.flatMap((path) => [refusal(api.fileWrite(path, "x")), refusal(api.fileRead(path))]),
    );
    await api.fileWrite("~/%2e%2e/%2Fx", "literal");
    const large = await refusal(api.fileWrite("~/large", new Uint8Array(32 * 2 ** 20 + 1)));
    return [[...new Set(codes.map((text) => text.split(":")[0]))], large, (await api.fileList("~", true)).paths];
  });
  expect(results).toEqual([["invalid"], expect.stringMatching(/^too-large.*32 MB/), ["~/%2e%2e/", "~/%2e%2e/%2Fx"]]);
});

given({
  "mod/acme/a/ext/js/_core/framework/js/files.js/changeFiles/start/backup.js": `export default ({ args: [changes] }) => {
    if (changes[0]?.path === "~/hooked") changes.push({ operation: "copy", fromPath: "~/hooked", toPath: "~/backup", ifPresent: true });
  };`,
});
test("a hook sees each change, and what it adds is judged by the home as it was", async ({ page }) => {
  const { files } = await inPage(page, async (api) => {
    for (const content of ["old", "new"]) await api.fileWrite("~//hooked", content);
    return api.fileRead({ files: ["~/backup", "~/hooked"] });
  });
  expect(files.map(({ content }) => content)).toEqual(["old", "new"]);
});

test("a home that was stored in format 1 opens", async ({ page, start, mode }) => {
  const data = createFolder();
  fs.cpSync(path.join(import.meta.dirname, "../fixtures/data-1"), data, { recursive: true });
  await visit(page, (await start({ "seamwork.yaml": "services: [files]" }, { data })).url);
  if (mode === "build") {
    await page.evaluate(
      async (text) => {
        let folder = await navigator.storage.getDirectory();
        for (const name of ["seamwork-1", "%2F", "home", "notes"])
          folder = await folder.getDirectoryHandle(name, { create: true });
        const stream = await (await folder.getFileHandle("kept.md", { create: true })).createWritable();
        await stream.write(text);
        await stream.close();
      },
      fs.readFileSync(`${data}/users/local/notes/kept.md`, "utf8"),
    );
  } else expect((await page.evaluate(() => space.skills.load("hello"))).body).toBe("Say hello.\n");
  expect((await inPage(page, (api) => api.fileRead("~/notes/kept.md"))).content).toBe("Kept since format 1.\n");
});
