import fs from "node:fs";
import path from "node:path";
import { createFolder, runProgram, startStaticHost } from "seamwork/testing/playwright";
import { runExamples } from "../support/examples.js";
import { actualTexts, jpegsOf, operatorsOf, readPdf } from "../support/pdf.js";
import { expect, sharedApp, visit } from "../support/test.js";

const SKILLS = "/mod/_core/skillset/ext/skills";
const COMMAND = path.join(import.meta.dirname, "../../dist/cli/main.js");
const square = (colour) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><path d="M0 0h40v40H0z" fill="${colour}"/></svg>`;

const { test } = sharedApp({
  "seamwork.yaml": "use: [skillset, visual]\nservices: [files]",
  "public/data/wyniki 1.csv": "a,b\n",
  "public/blue.svg": square("#00f"),
  "mod/acme/a/card.html": '<div style="width: 60px; height: 30px; background: #0f0"></div>',
});

/** Runs `work` in the page, with the three skills' helpers and a few ways to look at what they give. */
function inPage(page, work, argument) {
  async function loadHelpers(folder) {
    const ids = ["file-download", "pdf-report", "screenshots"];
    const modules = await Promise.all(ids.map((id) => import(`${folder}/${id}/${id}.js`)));
    return Object.assign({}, ...modules, {
      refusal: (call) => call.then(() => "accepted").catch((error) => error.message),
      async look(blob, ...points) {
        const picture = await createImageBitmap(blob);
        const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
        context.drawImage(picture, 0, 0);
        const hex = (bytes) => [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
        const colours = points.map(([x, y]) => hex(context.getImageData(x, y, 1, 1).data.slice(0, 3)));
        return [`${picture.width}x${picture.height}`, ...colours].join(" ");
      },
    });
  }
  return page.evaluate(
    `(${loadHelpers})("${SKILLS}").then((helpers) => (${work})(helpers, ${JSON.stringify(argument)}))`,
  );
}

async function makePdf(page, maker, source) {
  const make = async (helpers, [name, given]) => {
    await space.api.fileWrite("~/made.pdf", await helpers[name](given));
    return (await space.api.fileRead("~/made.pdf", "base64")).content;
  };
  const bytes = Buffer.from(await inPage(page, make, [maker, source]), "base64");
  return { bytes, ...(await readPdf(bytes)) };
}

/** Gives a function that waits for so many downloads, and gives their bytes by name. */
function watchDownloads(page) {
  const seen = [];
  page.on("download", (download) => seen.push(download));
  return async (count) => {
    await expect.poll(() => seen.length).toBe(count);
    const read = async (download) => [download.suggestedFilename(), fs.readFileSync(await download.path())];
    return Object.fromEntries(await Promise.all(seen.map(read)));
  };
}

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const squeezed = (text) => text.replace(/\s/g, "");
const pageOf = (pdf, text) => pdf.pages.findIndex(({ lines }) => lines.some((line) => line.includes(text)));

const IN_FONT = ["Zażółć gęślą jaźń", "Ξεσκεπάζω την ψυχοφθόρα", "Съешь же ещё этих булок", "(a) \\ <b>&amp; ½ → €"];
const DRAWN = [
  "日本語と中文, 한국어",
  "Done 😀 👩‍👩‍👧 🇵🇱 ok",
  "नमस्ते दुनिया क्षत्रिय",
  "ภาษาไทยง่าย",
  "Vie\u0323\u0302t Nam",
];
const RIGHT_TO_LEFT = ["مرحبا بالعالم", "שלום 123 עולם"];

test("every example of the three skills runs, and file-download needs the overlay", async ({ page, mount }) => {
  const listed = () => page.evaluate(async () => (await space.skills.catalog()).skills.map(({ id }) => id));
  expect(await listed()).toEqual(expect.arrayContaining(["pdf-report", "screenshots"]));
  expect(await listed()).not.toContain("file-download");
  await mount('<x-context data-tags="onscreen"></x-context><p>Hello</p>');
  const downloads = watchDownloads(page);

  expect((await runExamples(page, "file-download"))[1]).toEqual({ filename: "plan.md", size: 7 });
  const [, , kept] = await runExamples(page, "pdf-report");
  const [, saved, reused] = await runExamples(page, "screenshots");

  const files = await downloads(6);
  expect(String(files["cities.csv"])).toBe("city,people\nŁódź,650000\n");
  expect(String(files["plan.md"])).toBe("# Plan\n");
  expect(String(files["font-licence.txt"])).toContain("Bitstream");
  expect((await readPdf(files["sales.pdf"])).pages.map(({ lines }) => lines)).toEqual([
    [
      "Sales",
      "First quarter",
      "Summary",
      "A string is a paragraph.",
      "1. Łódź grew",
      "2. Αθήνα held",
      "City Units",
      "Łódź 140",
      "東京 95",
      "1 / 2",
    ],
    ["Method", "Query", "select city, sum(units)", "from sales", "Units", "2 / 2"],
  ]);
  expect((await readPdf(files["invitation.pdf"])).pages.map(({ lines }) => lines)).toEqual([
    ["Invitation", "Friday at six.", "1 / 2"],
    ["Directions", "Take the tram.", "2 / 2"],
  ]);
  expect([files["page.png"].readUInt32BE(16), files["page.png"].readUInt32BE(20)]).toEqual([1280, 720]);
  expect(reused).toEqual({ type: "image/png", width: 640 });

  const read = async (file) =>
    Buffer.from((await page.evaluate((name) => space.api.fileRead(name, "base64"), file.path)).content, "base64");
  expect((await readPdf(await read(kept))).pages).toMatchObject([
    { size: [612, 792], lines: ["Notes", "Kept for later.", "1 / 1"] },
  ]);
  expect((await read(saved)).toString("latin1", 1, 4)).toBe("PNG");
});

test("a download keeps its bytes and gets a safe name, and a failed one says why and saves nothing", async ({
  page,
}) => {
  const downloads = watchDownloads(page);
  await page.route("**/named", (route) =>
    route.fulfill({ body: "n", headers: { "content-disposition": "attachment; filename*=UTF-8''%C5%BC.txt" } }),
  );
  const refusals = await inPage(page, async ({ download, downloadFile, downloadUrl, refusal }) => {
    const refused = [download({}, "a"), download("a"), downloadFile("~/gone"), downloadUrl("/gone.txt")];
    const messages = await Promise.all([...refused, downloadUrl("mailto:a")].map(refusal));
    await download(Uint8Array.of(9, 0, 255, 9).subarray(1, 3), "../up/a:b\u202E.bin");
    await download(new File(["f"], "CON.txt"));
    await download("", `${"ż".repeat(300)}.txt`);
    await download("m", "Makefile");
    await downloadUrl("/data/wyniki 1.csv?v=2");
    await downloadUrl("/named");
    return messages;
  });
  expect(refusals).toEqual([
    expect.stringContaining("Only a string, bytes or a Blob"),
    expect.stringContaining("The file name must be a string"),
    "~/gone: File not found.",
    "/gone.txt could not be fetched: status 404.",
    '"mailto:a" is not an http, https, blob or data address.',
  ]);
  expect(await downloads(6)).toEqual({
    "_up_a_b_.bin": Buffer.of(0, 255),
    "_CON.txt": Buffer.from("f"),
    [`${"ż".repeat(98)}.txt`]: Buffer.of(),
    Makefile: Buffer.from("m"),
    "wyniki 1.csv": Buffer.from("a,b\n"),
    "ż.txt": Buffer.from("n"),
  });
});

test("an address that never answers is given up, and the error says so", async ({ page }) => {
  await page.clock.install();
  await page.route("**/silent", () => page.clock.fastForward(60_000));
  expect(await inPage(page, ({ downloadUrl, refusal }) => refusal(downloadUrl("/silent")))).toBe(
    "/silent could not be fetched. It did not answer within 60 s.",
  );
});

test("a report reads back in every script, and fetches only what it needs", async ({ page, requests }) => {
  const scripts = [];
  page.on("response", (response) => {
    if (response.request().resourceType() === "script") scripts.push(response.text());
  });
  await inPage(page, () => {});
  expect(requests.filter((name) => /vendor|jspdf/.test(name))).toEqual([]);

  const japanese = "彼は「はい」と言った。".repeat(30);
  const blocks = [...IN_FONT, ...DRAWN, ...RIGHT_TO_LEFT, japanese];
  const pdf = await makePdf(page, "createReportPdf", { title: "Łódź", pageNumbers: false, sections: [{ blocks }] });
  const wrapped = pdf.lines.slice(blocks.length);
  expect(pdf.title).toBe("Łódź");
  expect(pdf.lines.slice(1, blocks.length)).toEqual(blocks.slice(0, -1));
  expect(wrapped.length).toBeGreaterThan(2);
  expect(wrapped.join("")).toBe(japanese);
  expect(wrapped.filter((line) => /^[」。]|「$/.test(line))).toEqual([]);
  expect(actualTexts(pdf.bytes)).toEqual([...DRAWN, ...wrapped]);
  expect(operatorsOf(pdf.bytes).match(/ Do$/gm)).toHaveLength(DRAWN.length + RIGHT_TO_LEFT.length + wrapped.length);
  expect(pdf.pages[0].items.find(({ text }) => text === RIGHT_TO_LEFT[0]).x).toBeGreaterThan(400);

  const vendored = requests.filter((name) => name.includes("/vendor/")).map((name) => path.basename(name));
  expect(vendored.sort()).toEqual(["DejaVuSans-Bold.ttf", "DejaVuSans.ttf", "jspdf.umd.min.js"]);
  const code = (await Promise.all(scripts)).join("");
  expect(code).toContain("putOnlyUsedFonts");
  // Words from html2canvas, DOMPurify, and the core-js that canvg brings.
  expect(code.match(/html2canvas-container|ALLOWED_URI_REGEXP|__core-js_shared__/)).toBe(null);
});

const ROWS = times(70, (n) => [`start${n}.`, `${"word ".repeat(20 + (n % 5) * 15)}end${n}.`]);
const TALL = times(1500, (n) => `w${n}`).join(" ");
const LONG_WORD = "Q".repeat(400);
const PARTS = times(45, (n) => [`Heading ${n}.`, `Body ${n}. ${"text ".repeat((n * 37) % 90)}`]);

function expectSensibleBreaks(pdf) {
  for (const n of ROWS.keys()) expect(pageOf(pdf, `end${n}.`), `row ${n}`).toBe(pageOf(pdf, `start${n}.`));
  for (const n of PARTS.keys()) expect(pageOf(pdf, `Body ${n}.`), `part ${n}`).toBe(pageOf(pdf, `Heading ${n}.`));
  const continued = pdf.pages.slice(pageOf(pdf, "start0.") + 1, pageOf(pdf, "w1499") + 1);
  expect(continued.length).toBeGreaterThan(4);
  expect(continued.map(({ lines }) => lines[0])).toEqual(continued.map(() => "Key Value"));

  const text = pdf.lines.join(" ");
  expect(text.match(/\bw\d+/g).join(" ")).toBe(TALL);
  expect(text.match(/\b(end\d+|Body \d+)\./g)).toHaveLength(ROWS.length + PARTS.length);
  expect(text.match(/Q/g).join("")).toBe(LONG_WORD);
  for (const [index, { items, lines }] of pdf.pages.entries()) {
    expect(lines.at(-1)).toBe(`${index + 1} / ${pdf.pages.length}`);
    expect(items.slice(0, -1).filter(({ x, y, width }) => x < 53 || x + width > 546 || y < 54 || y > 788)).toEqual([]);
  }
}

test("a report keeps rows and headings whole, repeats table heads, and splits only what no page holds", async ({
  page,
}) => {
  const table = { type: "table", head: ["Key", "Value"], rows: [...ROWS, ["tall", TALL]] };
  const parts = PARTS.map(([heading, body]) => ({ heading, blocks: [body] }));
  const sections = [{ blocks: [table, LONG_WORD] }, ...parts];
  expectSensibleBreaks(await makePdf(page, "createReportPdf", { title: "Long", sections }));
});

test("HTML breaks in the same way, and where its CSS says", async ({ page }) => {
  const rows = [...ROWS, ["tall", TALL]].map(([key, value]) => `<tr><td>${key}<td>${value}`);
  const html = `<table><thead><tr><th>Key<th>Value</thead>${rows.join("")}</table><p>${LONG_WORD}</p>
    ${PARTS.map(([heading, body]) => `<h2>${heading}</h2><p>${body}</p>`).join("")}
    <div class="fresh" style="height: 900px">Fresh</div><div class="whole">Opens${"<br>".repeat(9)}Closes</div>
    <div style="height: 20px; overflow: auto">a<br>b<br>Scrolled</div><p class="screen">Screen only</p>`;
  const css = ".fresh { break-before: page } .whole { break-inside: avoid } @media print { .screen { display: none } }";
  const pdf = await makePdf(page, "createHtmlPdf", { html, css });
  expectSensibleBreaks(pdf);
  expect(pdf.pages.slice(-2).map(({ lines }) => lines.slice(0, -1))).toEqual([
    ["Fresh"],
    ["Opens", "Closes", "a", "b", "Scrolled"],
  ]);
});

test("HTML is drawn to its end however long, in any script, and cannot touch the app", async ({ page, mount }) => {
  await mount("<p>App</p>");
  await page.evaluate((svg) => space.api.fileWrite("~/green.svg", svg), square("#0f0"));
  const texts = [...IN_FONT.slice(0, 3), ...DRAWN, ...RIGHT_TO_LEFT];
  const html = `<script>parent.log.push("script")</script><style>p { color: red !important }</style><!-- a -- b -->
    <div x-data x-init="log.push('alpine')" @click="a" :class="b">${texts.map((text) => `<p>${text}</p>`).join("")}</div>
    ${'<div class="sheet">Sheet</div>'.repeat(35)}
    <div class="last"><img src="/blue.svg" onload="parent.log.push('handler')"><img src="~/green.svg"><i></i></div>`;
  const css = `:root { font-size: 10px; --red: oklch(62.8% 0.2577 29.23) } .sheet, .last { break-before: page }
    .sheet { height: 960px } .last { display: flex } i { width: 4rem; background: var(--red) }
    i { opacity: 0; animation: appear 9s forwards } @keyframes appear { to { opacity: 1 } }
    @media (prefers-color-scheme: dark) { i { background: #000 } }`;
  await page.emulateMedia({ colorScheme: "dark" });
  const pdf = await makePdf(page, "createHtmlPdf", { html, css, pageNumbers: false });
  expect(pdf.pages).toHaveLength(37);
  expect(pdf.pages[0].lines.map(squeezed)).toEqual(texts.map(squeezed));

  const lookAtSquares = ({ look }, bytes) =>
    look(new Blob([Uint8Array.from(bytes)]), [40, 40], [120, 40], [220, 40], [270, 40]);
  const colours = await inPage(page, lookAtSquares, [...jpegsOf(pdf.bytes).at(-1)]);
  expect(colours).toMatch(/ 0.0.f. 0.f.0. f.0.0. f.f.f.$/);
  expect(await page.evaluate(() => log)).toEqual([]);
  await expect(page.locator("iframe")).toHaveCount(0);
  await expect(page.getByText("App")).not.toHaveCSS("color", "rgb(255, 0, 0)");
});

const HALVES = {
  "inline styles":
    '<div style="height:\n50vh; background: #00f"></div><div style="font: 1px/50vh serif; background: #0f0">.',
  "a sheet": `<style>@media print { div { --half: calc(75dvh - 25VMAX); height: var(--half); background: #00f } }
    div + div { background: #0f0 }</style><div></div><div></div>`,
  "units that cannot be written in pixels": `<style>.is-50vh { height: 50vb; background: #00f }</style>
    <div class="is-50vh"></div><div style="height: 50cqh; background: #0f0"></div>`,
};
test("in HTML, 100vh is one page, wherever it is written", async ({ page }) => {
  const lookAtHalves = ({ look }, bytes) => look(new Blob([Uint8Array.from(bytes)]), [40, 900], [40, 1060]);
  for (const [place, html] of Object.entries(HALVES)) {
    const pdf = await makePdf(page, "createHtmlPdf", { html });
    expect(await inPage(page, lookAtHalves, [...jpegsOf(pdf.bytes)[0]]), place).toMatch(/ 0.0.f. 0.f.0.$/);
  }
});

test("HTML may hold a picture of many megabytes in its CSS", async ({ page }) => {
  const make = async ({ createHtmlPdf }, svg) => {
    const picture = `data:image/svg+xml;base64,${btoa(svg + " ".repeat(7_000_000))}`;
    return (await createHtmlPdf({ html: "<p>.", css: `p { height: 50vh; background: url("${picture}") }` })).type;
  };
  expect(await inPage(page, make, square("#00f"))).toBe("application/pdf");
});

test("a faulty report or HTML source is refused, with the field and the cause", async ({ page }) => {
  const messages = await inPage(page, ({ createReportPdf, createHtmlPdf, refusal }) => {
    const withBlock = (block) => createReportPdf({ title: "T", sections: [{ blocks: [block] }] });
    const calls = [
      createReportPdf({ title: "T", sections: [{ paragraphs: ["lost"] }] }),
      withBlock({ type: "chart" }),
      withBlock({ type: "table", head: ["a", "b"], rows: [[1, 2], [3]] }),
      withBlock({ type: "list", items: [{}] }),
      withBlock({ type: "image", src: "/gone.png" }),
      withBlock({ type: "image", src: new Blob(["text"]) }),
      withBlock("\n".repeat(50_000)),
      createHtmlPdf({ html: "a", style: "" }),
      createHtmlPdf({ html: '<img src="/gone.png">' }),
      createHtmlPdf({ html: "<canvas></canvas>" }),
      createHtmlPdf({ html: '<p style="height: 300000px">a</p>' }),
    ];
    return Promise.all(calls.map(refusal));
  });
  expect(messages).toEqual(
    [
      'report.sections[0]: Unrecognized key: "paragraphs"',
      "blocks[0].type: expected a string, or an object whose type is one of: paragraph, heading, list",
      "blocks[0].rows[1]: has 1 entries, for 2 columns",
      "blocks[0].items[0]: expected a string or a number",
      "blocks[0].src: /gone.png could not be fetched: status 404.",
      "blocks[0].src: It is not a picture",
      "the limit is 1000",
      'source: Unrecognized key: "style"',
      "/gone.png could not be fetched",
      "cannot show <canvas>",
      "the limit is 200",
    ].map((part) => expect.stringContaining(part)),
  );
  await expect(page.locator("iframe")).toHaveCount(0);
});

const SCENE = `<style>
    body { background: oklch(96.8% 0.211 109.77) }
    .row { display: flex; height: 40px } .row > * { width: 40px; height: 40px; border: 0 }
    #tall { height: 2000px } #fixed { position: fixed; top: 0; right: 0; width: 40px; height: 40px; background: #000 }
    #list { height: 40px; width: 40px; overflow: auto } #list > * { height: 40px; background: #f00 }
  </style>
  <div class="row">
    <i style="background: oklch(62.8% 0.2577 29.23)" @click="log.push(1)"></i>
    <i style="background: color-mix(in srgb, #f00 20%, #00f)"></i>
    <i style="background: lab(100 0 0)"></i>
    <x-icon style="font-size: 40px; color: color(srgb 1 0 1)">stop_circle</x-icon>
    <img src="/blue.svg"><canvas></canvas>
    <iframe srcdoc="<body bgcolor=#00ffff><script>parent.log.push('frame')</script>"></iframe>
  </div>
  <x-component path="/mod/acme/a/card.html"></x-component>
  <div id="list">${"<div></div>".repeat(5100)}<div style="background: #00f"></div><div id="clipped" style="background: #f0f"></div></div>
  <div id="tall"></div><div style="height: 100px; background: #0ff"></div><div id="fixed"></div>`;

test("a screenshot has the page's own pixels, for the viewport, the whole page or an element", async ({
  page,
  mount,
  requests,
  logged,
}) => {
  await mount(SCENE);
  await expect(page.locator("x-icon path").first()).toBeVisible();
  await expect(page.locator("x-component div")).toBeVisible();
  await logged(["frame"]);
  const seen = await inPage(page, async ({ screenshot, look }) => {
    document.querySelector("canvas").getContext("2d").fillRect(0, 0, 300, 150);
    document.querySelector("#list").scrollTop = 5100 * 40;
    const top = await look(await screenshot(), ...[20, 60, 100, 140, 180, 220, 260, 400].map((x) => [x, 20]), [20, 90]);
    const edges = await look(await screenshot({ scale: 2 }), [0, 0], [79, 79], [80, 0], [0, 80], [2559, 0]);
    scrollTo(0, 9999);
    return {
      top,
      edges,
      scrolled: await look(await screenshot(), [20, 619], [20, 620], [1279, 719], [1260, 20]),
      whole: await look(await screenshot({ fullPage: true, scale: 0.5 }), [10, 10], [630, 10], [10, 1100]),
      wrapper: await look(await screenshot({ target: "#stage x-component" }), [0, 0], [59, 29]),
      clipped: await look(await screenshot({ target: document.querySelector("#clipped") }), [0, 0], [39, 39]),
      scrollY,
    };
  });
  expect(seen).toEqual({
    top: "1280x720 ff0000 3300cc ffffff ff00ff 0000ff 000000 00ffff ffff00 0000ff",
    edges: "2560x1440 ff0000 ff0000 3300cc 00ff00 000000",
    scrolled: "1280x720 ffff00 00ffff 00ffff 000000",
    whole: "640x1105 ff0000 000000 00ffff",
    wrapper: "60x30 00ff00 00ff00",
    clipped: "40x40 ff00ff ff00ff",
    scrollY: 1490,
  });
  await logged(["frame"]);
  await expect(page.locator("iframe")).toHaveCount(1);
  expect(requests.filter((name) => name.includes("html2canvas.min"))).toEqual([
    "/mod/_core/skillset/vendor/html2canvas.min.js",
  ]);
});

test("a screenshot says what it cannot take, and replaces no file", async ({ page, mount, reported }) => {
  await mount('<p hidden>a</p><img src="/gone.png" width="20" height="20"><div style="height: 9000px"></div>');
  await page.route("**/html2canvas.min.js", (route) => route.abort(), { times: 1 });
  const messages = await inPage(page, async ({ screenshot, saveScreenshot, refusal }) => {
    const offline = await refusal(screenshot());
    await space.api.fileWrite("~/taken.png", "mine");
    const options = [{ target: "#none" }, { target: "p" }, { full: true }, { fullPage: true, scale: 4 }];
    const calls = [...options.map(screenshot), saveScreenshot("~/taken.png")];
    return [offline, ...(await Promise.all(calls.map(refusal))), (await space.api.fileRead("~/taken.png")).content];
  });
  expect(messages).toEqual(
    [
      "html2canvas.min.js could not be fetched",
      'No element matches "#none".',
      "is hidden, or has no size",
      'There is no option "full"',
      "too large at scale 4. It fits at 1.77.",
      "~/taken.png exists already.",
      "mine",
    ].map((part) => expect.stringContaining(part)),
  );
  await reported(/left a file out of a screenshot\. \S*\/gone\.png could not be fetched/);
});

test("the skills work under a base, with a Content-Security-Policy", async ({ page, site, mode, mount }) => {
  test.skip(mode !== "build", "Only a build takes --base.");
  const out = createFolder();
  await runProgram(COMMAND, ["build", site.folder, "--out", out, "--base", "/sub/"]);
  const { contentSecurityPolicy } = JSON.parse(fs.readFileSync(path.join(out, "seamwork-build.json"), "utf8"));
  const policy = `default-src 'self'; ${contentSecurityPolicy}; style-src 'self' 'unsafe-inline'; img-src 'self' data:`;
  const host = await startStaticHost(out, { base: "/sub/", headers: { "content-security-policy": policy } });
  try {
    await visit(page, host.url);
    await mount('<x-context data-tags="onscreen"></x-context><p>Hello</p>');
    const downloads = watchDownloads(page);
    for (const id of ["file-download", "pdf-report", "screenshots"]) await runExamples(page, id);
    expect((await readPdf((await downloads(6))["sales.pdf"])).lines).toContain("東京 95");
  } finally {
    await page.close();
    host.stop();
  }
});
