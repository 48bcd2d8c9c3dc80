import fs from "node:fs";
import path from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import * as fc from "fast-check";
import { startApp } from "seamwork/testing/playwright";
import * as z from "zod";
import { SKILLS_ROUTES } from "../../dist/server/skills/routes.js";
import { clientWith, readHome, writeHome } from "../support/accounts.js";
import { createFolder, listFiles, page as pageWith } from "../support/folders.js";
import { runCommand } from "../support/product.js";
import { refusal, skillsApi } from "../support/skills-api.js";
import { expect, test, visit } from "../support/test.js";

const FIXTURES = path.join(import.meta.dirname, "../fixtures");
const CREATED = "mod/my/skills/ext/skills";
const APP = {
  "index.html": pageWith(),
  "seamwork.yaml": "services: [skills_api, files, mcp]\nsandbox: {concurrency: 1}",
  "mod/a/b/ext/skills/gated/SKILL.md": "---\nname: Gated one\ntags: [app]\nmetadata: {when: [key]}\n---\nGated",
  "mod/a/b/ext/skills/gated/scripts/hello.sh": "echo hello",
  "mod/a/b/ext/skills/gated/inner/SKILL.md": "Nested",
  "mod/a/b/ext/skills/gated/inner/scripts/hello.sh": "echo nested",
};
const bash = (name, code = `echo ${name}`) => ({ name, language: "bash", code });

let app;
let client;
let api;
test.beforeAll(async () => {
  app = await startApp({ files: APP });
  client = clientWith(app);
  api = skillsApi(client);
});
test.afterAll(() => app.stop());

test("Distri's bodies work as written, and the page, the command line and MCP have the skill at once", async ({
  page,
}) => {
  for (const name of ["my_workflow", "my_skill", "data_pipeline"]) {
    const body = fs.readFileSync(`${FIXTURES}/distri-bodies/${name}.json`, "utf8");
    const created = await api.post("", undefined, { body, headers: { "content-type": "application/json" } });
    expect(created).toMatchObject({ status: 201, body: { ...JSON.parse(body), id: name, visibility: "own" } });
    const read = await client(created.headers.get("location"));
    expect(await read.json()).toEqual(created.body);
    expect(read.headers.get("etag")).toBe(created.headers.get("etag"));
  }
  const { content, scripts } = (await api.get("/data_pipeline")).body;
  const run = async ({ id }, input) => (await api.post(`/data_pipeline/scripts/${id}/run`, { input })).body;
  expect(await run(scripts[0], { items: [" A "] })).toMatchObject({ stdout: '{"cleaned": ["a"]}\n', exit_code: 0 });
  expect(JSON.parse((await run(scripts[1], { values: [1, 2, 3] })).stdout)).toEqual({ mean: 2, median: 2, stdev: 1 });

  await visit(page, app.url);
  expect((await page.evaluate(() => space.skills.load("data_pipeline"))).body).toBe(content);
  const shown = await runCommand("skills", "show", "data_pipeline", "--app", app.folder, "--data", app.data, "--json");
  expect(JSON.parse(shown.output).body).toBe(content);
  const mcp = new Client({ name: "test", version: "1" });
  await mcp.connect(new StreamableHTTPClientTransport(new URL("mcp", app.url)));
  await api.create({ name: "late", content: "Made while connected" });
  expect((await mcp.callTool({ name: "load_skill", arguments: { name: "late" } })).content[0].text).toContain(
    "Made while",
  );
  await mcp.close();
});

test("a refusal is JSON, with its status and the field at fault", async () => {
  await api.create({ name: "taken" });
  for (const [fields, expected] of [
    [{}, refusal(400, "name", /is required/)],
    [{ name: " " }, refusal(400, "name")],
    [{ name: "a", content: "\uD800" }, refusal(400, "content", /surrogate/)],
    [{ name: "a", tags: ["a", 1] }, refusal(400, "tags[1]")],
    [{ name: "a", tags: Array(101).fill("a") }, refusal(400, "tags", /at most 100/)],
    [{ name: "a", is_pubic: true }, refusal(400, "is_pubic", /Did you mean "is_public"/)],
    [{ name: "a", scripts: [{ ...bash("a"), language: "cobol" }] }, refusal(400, "scripts[0].language", /python/)],
    [{ name: "a", scripts: [bash("a"), bash("a")] }, refusal(400, "scripts[1].name")],
    [{ name: "a", scripts: [bash("a")], content: "x".repeat(2 ** 20) }, refusal(413, "content")],
    [{ name: "taken" }, refusal(409, "name")],
    [{ name: "gated" }, refusal(409, "name")],
    [{ name: "Gated one" }, refusal(409, "name")],
  ]) {
    expect(await api.create(fields)).toMatchObject(expected);
  }
  expect(fs.existsSync(`${app.data}/users/local/${CREATED}/a`)).toBe(false);
  expect(await api.post("", undefined, { body: "{" })).toMatchObject(refusal(400, undefined, /not valid JSON/));
  expect(await api.post("", [])).toMatchObject(refusal(400, undefined, /must be a JSON object/));
  expect(await api.get("?limit=0")).toMatchObject(refusal(400, "limit"));
  expect(await api.get("/..%2Fgated")).toMatchObject(refusal(404, "id"));
  expect(await api.post("/taken/scripts/none/run")).toMatchObject(refusal(404, "script"));
  expect(await api.put("/gated", { content: "" })).toMatchObject(refusal(403, "id", /read-only/));
  expect(await api.delete("/gated")).toMatchObject(refusal(403, "id"));
});

test("a run is gated as a load is, reaches nested skills, and ends when its caller leaves", async () => {
  expect(await api.post("/gated/scripts/hello/run")).toMatchObject(refusal(403, "tags", /missing tag key/));
  expect((await api.post("/gated/scripts/hello/run", { tags: ["key"] })).body.stdout).toBe("hello\n");
  expect((await api.get("/gated?context_tags=key")).body).toMatchObject({
    state: "listed",
    tags: ["app"],
    is_system: true,
  });
  for (const id of ["gated/inner", "gated%2Finner"]) {
    expect((await api.get(`/${id}`)).body).toMatchObject({ id: "gated/inner", content: "Nested", state: "nested" });
    expect((await api.post(`/${id}/scripts/hello/run`)).body.stdout).toBe("nested\n");
  }

  // The app allows one run at a time, so the second starts only once the first has been ended.
  await api.create({ name: "slow", scripts: [bash("wait", "sleep 600"), bash("Say it!", "echo said")] });
  await expect(api.post("/slow/scripts/wait/run", {}, { signal: AbortSignal.timeout(1000) })).rejects.toThrow();
  expect((await api.post("/slow/scripts/Say it!/run")).body.stdout).toBe("said\n");
});

test("an address may end in a slash or have a skill called scripts, and an unknown one is the API's 404", async () => {
  expect((await api.post("/", { name: "scripts", content: "", scripts: [bash("scripts")] })).status).toBe(201);
  await writeHome(client, { [`${CREATED}/scripts/scripts/more/deep.sh`]: "echo deep" });
  expect((await api.get("/?q=scripts&visibility=own")).body.skills.map(({ id }) => id)).toContain("scripts");
  expect((await api.post("/scripts/scripts/scripts/run/")).body.stdout).toBe("scripts\n");
  expect((await api.post("/scripts/scripts/more/deep/run")).body.stdout).toBe("deep\n");
  expect(await api.post("/scripts/scripts/scripts")).toMatchObject(refusal(404, undefined, /no such address/));
  expect(await api.get("/scripts/nothing")).toMatchObject(refusal(404, "id"));
  expect(await api.post("/scripts")).toMatchObject(refusal(405));
  expect((await api.delete("/scripts/")).status).toBe(204);
  expect((await api.get("/web_search")).body.reason).toContain("has its tools: search.");
});

test("a script goes by the name that it was given, also on the command line, and gets its input as written", async () => {
  await api.create({ name: "回声", scripts: [bash("说 it", "cat input.json")] });
  const input = '{"id": 12345678901234567890, "share": 1.0}';
  const run = (body) => api.post("/回声/scripts/说 it/run", undefined, { body });
  expect((await run(`{"input": ${input}}`)).body.stdout).toBe(input);
  expect((await run(`{"input": ${"[".repeat(20_000)}${"]".repeat(20_000)}}`)).body.stdout).toHaveLength(40_000);
  expect(await run('{"share": 1}')).toMatchObject(refusal(400, "input", /"share" would not reach the script/));
  const where = ["--app", app.folder, "--data", app.data];
  expect(await runCommand("skills", "run", "回声", "说 it", "--input", input, ...where)).toEqual({
    status: 0,
    output: input,
  });
});

test("a PUT changes what it is given, and keeps what a person has written by hand", async () => {
  const made = await api.create({ name: "Édité", tags: ["label"], scripts: [bash("one"), bash("two")] });
  const folder = `${CREATED}/edite`;
  const text = await readHome(client, `${folder}/SKILL.md`);
  await writeHome(client, {
    [`${folder}/SKILL.md`]: `${text.replace("skills_api:", "# Mine\nmetadata: {when: [key]}\nskills_api:")}, and more`,
    [`${folder}/scripts/one.sh`]: "echo edited",
    [`${folder}/scripts/added.py`]: "print(1)",
    [`${folder}/notes.md`]: "Notes",
    [`${folder}/below/SKILL.md`]: "Below",
  });
  const stale = { headers: { "if-match": made.headers.get("etag") } };
  expect(await api.put("/edite", { content: "" }, stale)).toMatchObject(refusal(412));
  expect(await api.put("/edite", { name: "gated" })).toMatchObject(refusal(409, "name"));

  const changed = await api.put("/edite", { name: "Renamed", scripts: [bash("new"), { id: "one", name: "first" }] });
  const scripts = [bash("new"), { id: "first", code: "echo edited" }, { id: "added", language: "python" }];
  expect(changed.body).toMatchObject({
    id: "edite",
    name: "Renamed",
    tags: ["label"],
    content: "Text, and more",
    state: "gated",
    scripts,
  });
  expect(changed.body.files).toEqual(["notes.md", "scripts/added.py", "scripts/first.sh", "scripts/new.sh"]);
  expect(await readHome(client, `${folder}/SKILL.md`)).toContain("# Mine\nmetadata: {when: [key]}");
  expect((await api.create({ name: "Édité" })).body.id).toBe("edite-2");
  expect((await api.create({ name: "edite" })).body.id).toBe("edite-3");
  await Promise.all([api.put("/edite-3", { name: "Both" }), api.put("/edite-3", { tags: ["land"] })]);
  expect((await api.get("/edite-3")).body).toMatchObject({ name: "Both", tags: ["land"] });

  const seen = { headers: { "if-match": changed.headers.get("etag") } };
  expect((await api.put("/edite", { scripts: [] }, seen)).body.files).toEqual(["notes.md"]);
  expect((await api.delete("/edite")).status).toBe(204);
  expect(await api.get("/edite")).toMatchObject(refusal(404, "id"));
  expect(listFiles(`${app.data}/users/local/${folder}`)).toEqual(["below/SKILL.md"]);
});

test("a skill anywhere in the home is one's own, even in conflict or unreadable", async () => {
  await writeHome(client, {
    "mod/x/y/ext/skills/by hand/skill.md": "---\nname: Handmade\n---\nHand",
    "mod/x/y/ext/skills/broken/SKILL.md": "---\nname: never closed",
    "mod/x/y/ext/skills/twin/SKILL.md": "First",
    "mod/x/z/ext/skills/twin/SKILL.md": "Second",
    "mod/x/y/ext/skills/later/SKILL.md": "---\nskills_api: {format: v2, is_public: true}\n---\n",
  });
  expect(await api.create({ name: "Handmade" })).toMatchObject(refusal(409, "name"));
  expect((await api.put("/by hand", { tags: ["t"] })).body).toMatchObject({
    visibility: "own",
    content: "Hand",
    tags: ["t"],
  });
  expect((await api.get("/broken")).body).toMatchObject({
    state: "unreadable",
    reason: expect.stringContaining("no closing"),
  });
  expect(await api.put("/broken", { content: "" })).toMatchObject(refusal(409));
  expect((await api.get("/later")).body.is_public).toBe(false);
  expect(await api.put("/later", { content: "" })).toMatchObject(refusal(409, undefined, /format v2/));

  const [first, second] = await api.ids("q=twin");
  expect((await api.get(`/${second}`)).body).toMatchObject({ content: "Second", state: "conflict" });
  expect(await api.post(`/${first}/scripts/any/run`)).toMatchObject(refusal(409, "id", /ambiguous/));
  for (const id of ["broken", second]) expect((await api.delete(`/${id}`)).status).toBe(204);
  expect((await api.get("/twin")).body).toMatchObject({ content: "First", state: "listed" });
});

test("200 creates at once all land, two of one name have one winner, and the list pages and searches them", async () => {
  const names = Array.from({ length: 200 }, (_, index) => `bulk-${String(index).padStart(3, "0")}`);
  const creates = [...names, "bulk-000", "Bulk 001"].map((name) => api.create({ name, tags: ["many"] }));
  const statuses = (await Promise.all(creates)).map(({ status }) => status);
  expect(statuses.toSorted()).toEqual([...Array(201).fill(201), 409]);

  const all = [...names, "bulk-001-2"].sort();
  expect(await api.ids()).toEqual(expect.arrayContaining(all));
  expect(await api.ids("tag=many")).toEqual(all);
  expect(await api.ids("search=BULK&per_page=3&page=2")).toEqual(all.slice(3, 6));
  expect(await api.ids("q=199+many")).toEqual(["bulk-199"]);
  expect((await api.get("?tag=many&limit=10&offset=190")).body).toMatchObject({ total: 201, next_offset: 200 });
  await Promise.all(all.map((id) => api.delete(`/${id}`)));
  expect(await api.ids("tag=many")).toEqual([]);
  expect(await api.ids("visibility=system&q=gated")).toEqual(["gated", "gated/inner"]);
});

test("the OpenAPI document has every route, and its schemas hold for real bodies and replies", async () => {
  const { paths, components } = await (await client("v1/openapi.json")).json();
  const shapeOf = (method, address) => `${method.toUpperCase()} ${address.replace(/:\w+(\{.*?\})?|\{\w+\}/g, "*")}`;
  const described = Object.entries(paths).flatMap(([address, methods]) =>
    Object.keys(methods).map((method) => shapeOf(method, address)),
  );
  expect([...described, "GET /v1/openapi.json", "POST /v1/skills/*"].sort()).toEqual(
    SKILLS_ROUTES.map((route) => shapeOf(route.method, route.path)).sort(),
  );

  const holds = (name, value) => z.fromJSONSchema(components.schemas[name]).safeParse(value).success;
  expect(holds("CreateSkill", JSON.parse(fs.readFileSync(`${FIXTURES}/distri-bodies/data_pipeline.json`)))).toBe(true);
  expect(holds("CreateSkill", { name: "a", content: "", scripts: [{ name: "a", code: "", language: "cobol" }] })).toBe(
    false,
  );
  expect(holds("SkillList", (await api.get()).body)).toBe(true);
  expect(holds("Skill", (await api.get("/gated")).body)).toBe(true);
  expect(holds("RunResult", (await api.post("/gated/inner/scripts/hello/run")).body)).toBe(true);
});

for (const mode of ["serve", "dev"]) {
  test(`${mode} takes a request of no stated length: a DELETE, and a body in chunks up to the limit`, async ({
    start,
  }) => {
    const own = mode === "dev" ? skillsApi(clientWith(await start(APP, { mode }))) : api;
    const send = (...chunks) => own.post("", undefined, { body: new Blob(chunks).stream(), duplex: "half" });
    const content = "文".repeat(100_000);
    expect(await send('{"name": "chunks", "content": "', content, '"}')).toMatchObject({
      status: 201,
      body: { content },
    });
    expect((await own.delete("/chunks")).status).toBe(204);
    expect(await send(" ".repeat(16 * 2 ** 20 + 1))).toMatchObject(refusal(413));
  });
}

test("skills of format 1 open, and what dev has stored comes back from serve exactly as it was sent", async () => {
  const pieces = [
    "---\n",
    "\uFEFF",
    "\r\n",
    "\r",
    "name: a\n",
    "../",
    "CON",
    ".py",
    " ",
    "\0",
    "\u2028",
    "a",
    "A",
    "文😀",
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 5 }).map((list) => list.join(""));
  const name = text.filter((each) => each.trim());
  const language = fc.constantFrom("python", "javascript", "typescript", "bash", "ruby");
  const scripts = fc.uniqueArray(fc.record({ name, description: text, code: text, language }), {
    selector: (each) => each.name,
    maxLength: 4,
  });
  const body = fc.record({
    name,
    description: text,
    content: text,
    tags: fc.array(text),
    is_public: fc.boolean(),
    scripts,
  });
  const unique = fc.uniqueArray(body, {
    selector: (each) => each.name.trim().toLowerCase(),
    minLength: 40,
    maxLength: 40,
  });
  const [bodies] = JSON.parse(JSON.stringify(await fc.sample(unique, { seed: 1, numRuns: 1 })));

  const data = createFolder();
  fs.cpSync(`${FIXTURES}/skills-api-1`, data, { recursive: true });
  const files = { "index.html": pageWith(), "seamwork.yaml": "services: [skills_api]" };
  const dev = await startApp({ mode: "dev", files, data });
  const created = await Promise.all(bodies.map((each) => skillsApi(clientWith(dev)).post("", each)));
  expect(created).toMatchObject(bodies.map((each) => ({ status: 201, body: each })));
  expect(await skillsApi(clientWith(dev)).ids("visibility=own")).toHaveLength(41);
  dev.stop();
  await expect
    .poll(() =>
      fetch(dev.url).then(
        () => "up",
        () => "down",
      ),
    )
    .toBe("down");

  const served = await startApp({ files, data });
  const after = skillsApi(clientWith(served));
  for (const { body: record } of created) expect((await after.get(`/${record.id}`)).body).toEqual(record);
  expect((await after.get("/word-count")).body).toMatchObject({
    name: "Word count",
    description: "Counts words: in any text.",
    content: "---\nRun **Count words**.\n",
    tags: ["text", "2026"],
    is_public: true,
    scripts: [{ id: "Count-words", name: "Count words", description: "Prints the number" }, { id: "about" }],
  });
  served.stop();
});
