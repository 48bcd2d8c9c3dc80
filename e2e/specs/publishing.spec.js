import fs from "node:fs";
import path from "node:path";
import { createFolder, listFiles, page as pageWith } from "../support/folders.js";
import { expect, sharedApp } from "../support/test.js";

const SECRET = "export default 'TOP-SECRET';";
const outside = createFolder({ "secret.txt": SECRET });
const PRIVATE = [
  ".env",
  "package.json",
  "notes.txt",
  "src/unused.js",
  "sub/page.html",
  ".seamwork/data/a.txt",
  "public/.hidden",
  "public/a.test.js",
  "mod/acme/a/.env",
  "mod/acme/a/.git/config",
  "mod/acme/a/a.test.js",
  "mod/acme/a/a.spec.ts",
  "mod/acme/a/node_modules/x/index.js",
  "top/mod/acme/a/.env",
];
const BAD_LINKS = {
  "mod/acme/a/out.txt": path.join(outside, "secret.txt"),
  "mod/acme/a/config.txt": "../../../seamwork.yaml",
  "mod/acme/a/data": "../../../.seamwork/data",
  "mod/acme/a/test.js": "a.test.js",
  "top/mod/acme/a/lower.txt": "../../../../notes.txt",
  "public/leak.txt": "../.env",
};

const { test } = sharedApp({
  ...Object.fromEntries(PRIVATE.map((name) => [name, name === "package.json" ? '{ "a": "TOP-SECRET" }' : SECRET])),
  ...Object.fromEntries(Object.entries(BAD_LINKS).map(([name, link]) => [name, { link }])),
  "seamwork.yaml": "layers: [top] # TOP-SECRET",
  "vite.config.js": "export default {}; // TOP-SECRET",
  "peek.html": pageWith('<img src="./.env"><script src="./vite.config.js"></script>'),
  "public/robots.txt": "public",
  "common/a.txt": "linked",
  "common/.env": SECRET,
  "mod/acme/a/linked": { link: "../../../common" },
  "mod/acme/a/loop": { link: ".." },
});

test("pages, public files, module files and links within a layer are sent", async ({ request, site }) => {
  const texts = ["robots.txt", "mod/acme/a/linked/a.txt"].map(async (name) =>
    (await request.get(site.url + name)).text(),
  );
  expect(await Promise.all(texts)).toEqual(["public", "linked"]);
  expect((await request.get(`${site.url}peek.html`)).ok()).toBe(true);
  expect((await request.get(`${site.url}missing.html`)).status()).toBe(404);
});

test("nothing else is, by any address", async ({ request, site }) => {
  await request.get(`${site.url}peek.html`);
  const names = [
    ...PRIVATE,
    ...Object.keys(BAD_LINKS),
    "seamwork.yaml",
    "vite.config.js",
    "mod/acme/a/data/a.txt",
    "mod/acme/a/linked/.env",
  ];
  const addresses = names.flatMap((name) => [
    name,
    name.replace(/^(public|top)\//, ""),
    name.replace(/\.js$/, ""),
    `@fs${site.folder}/${name}`,
    `@seamwork/2/text/${name}.js`,
    `mod/%2e%2e%2f${name}`,
  ]);
  for (const address of new Set(addresses)) {
    const replies = await Promise.all(
      ["", "?raw", "?import&raw"].map((query) => request.get(site.url + address + query)),
    );
    for (const reply of replies) expect(await reply.text(), reply.url()).not.toContain("TOP-SECRET");
  }
  for (const name of site.out ? listFiles(site.out) : []) {
    expect(fs.readFileSync(path.join(site.out, name), "utf8"), name).not.toMatch(
      /TOP-SECRET|VE9QLVNFQ1JFV|1RPUC1TRUNSRV|dUT1AtU0VDUkVU/,
    );
  }
});

test("each link that is skipped is named", ({ site }) => {
  for (const name of [...Object.keys(BAD_LINKS), "mod/acme/a/loop"]) {
    expect(site.output()).toContain(`/${name.replace("top/", "")} is skipped`);
  }
});
