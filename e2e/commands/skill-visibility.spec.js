import { as, filesCall, logIn, manage, readHome, startWithAccounts, writeHome } from "../support/accounts.js";
import { writeFiles } from "../support/folders.js";
import { refusal, skillsApi } from "../support/skills-api.js";
import { expect, test, visit } from "../support/test.js";

const PUBLIC = "skills_api: {is_public: true}";
const SHARED = "mod/x/y/ext/skills/shared";

let app;
let owner;
let other;
test.beforeAll(async () => {
  app = await startWithAccounts({
    config: "services: [skills_api, files]",
    files: { "mod/a/b/ext/skills/shared/SKILL.md": "The app's" },
  });
  [owner, other] = ["owner", "other"].map((name) => skillsApi(as(app, name)));
});
test.afterAll(() => app.stop());

test("a public skill can be read, run and copied, and is no part of another person's catalog or page", async ({
  page,
}) => {
  await writeHome(as(app, "owner"), {
    [`${SHARED}/SKILL.md`]: `---\n${PUBLIC}\nmetadata: {loaded: true}\n---\nThe owner's`,
    [`${SHARED}/scripts/read.sh`]: "find . -type f | sort",
    [`${SHARED}/helper.js`]: "globalThis.ran = true;",
    [`${SHARED}/secret/SKILL.md`]: "Private",
    [`${SHARED}/secret/notes.md`]: "Private",
  });
  const read = await other.get("/owner~shared");
  const files = ["helper.js", "scripts/read.sh"];
  expect(read.body).toMatchObject({
    visibility: "public",
    owner: "owner",
    content: "The owner's",
    state: "public",
    files,
  });
  expect(read.headers.get("content-security-policy")).toBe("sandbox");
  expect((await other.get("?q=shared")).body.skills).toMatchObject([
    { id: "shared", visibility: "system", state: "listed" },
    { id: "owner~shared", visibility: "public" },
  ]);
  expect(await owner.ids("visibility=public")).toEqual([]);
  expect((await other.post("/owner~shared/scripts/read/run")).body.stdout).toBe(
    "./SKILL.md\n./helper.js\n./input.json\n./scripts/read.sh\n",
  );
  expect(await other.put("/owner~shared", { content: "" })).toMatchObject(refusal(403, "id"));
  expect(await other.delete("/owner~shared")).toMatchObject(refusal(403, "id"));

  await logIn(page, app, "other");
  await visit(page, app.url);
  const catalog = await page.evaluate(() => space.skills.catalog());
  expect(catalog).toMatchObject({ conflicts: [], autoLoadedSkills: [] });
  expect(catalog.skills.filter(({ id }) => id.includes("shared"))).toMatchObject([{ modulePath: "/mod/a/b" }]);
  expect((await as(app, "other")(`${SHARED}/helper.js`)).status).toBe(404);

  expect(await other.post("/owner~shared/copy")).toMatchObject(refusal(409, "name"));
  const copy = await other.post("/owner~shared/copy", { name: "mine" });
  expect(copy).toMatchObject({ status: 201, body: { id: "mine", content: "The owner's", is_public: false, files } });
  expect((await other.get("/mine")).body).toEqual(copy.body);
  expect(await readHome(as(app, "other"), "mod/my/skills/ext/skills/mine/SKILL.md")).not.toContain("loaded");
});

test("another person's private skill is as unknown as one that does not exist, and takes no name", async () => {
  const attempts = async () => [
    await other.get("/owner~diary"),
    await other.get("/diary"),
    await other.put("/owner~diary", {}),
    await other.post("/owner~diary/copy"),
    await other.post("/owner~diary/scripts/a/run"),
  ];
  const unknown = (await attempts()).map(({ body }) => ({ status: 404, body }));
  await owner.create({ name: "diary", scripts: [{ name: "a", language: "bash", code: "" }] });
  expect(await attempts()).toMatchObject(unknown);
  expect(await other.ids("q=diary")).toEqual([]);
  expect((await other.create({ name: "diary" })).body.id).toBe("diary");
});

test("a group's skill is read-only, and only its members have it", async () => {
  const write = { method: "PUT", body: `---\n${PUBLIC}\n---\n` };
  expect((await as(app, "owner")("api/groups/team/files/mod/t/t/ext/skills/teams/SKILL.md", write)).ok).toBe(true);
  const member = skillsApi(as(app, "member"));
  expect((await member.get("/teams")).body).toMatchObject({ visibility: "group", is_public: false });
  expect(await owner.put("/teams", {})).toMatchObject(refusal(403, "id"));
  expect(await other.ids("q=teams")).toEqual([]);
});

test("a public skill that is added or edited on the server's disk reaches others, though its owner never calls", async () => {
  const file = "users/local/mod/x/y/ext/skills/by-hand/SKILL.md";
  const listed = async () => (await other.get("?q=by-hand")).body.skills.map(({ description }) => description);
  expect(await listed()).toEqual([]);
  for (const description of ["First", "Second"]) {
    writeFiles(app.data, { [file]: `---\ndescription: ${description}\n${PUBLIC}\n---\n` });
    await expect.poll(listed).toEqual([description]);
  }
  writeFiles(app.data, { [file]: "Private" });
  await expect.poll(listed).toEqual([]);
});

test("making a skill private, deleting it or removing its owner takes effect at once", async () => {
  const member = skillsApi(as(app, "member"));
  const change = (operation) => as(app, "member")("api/files", filesCall({ call: "change", operations: [operation] }));
  const ends = {
    unshared: () => member.put("/unshared", { is_public: false }),
    deleted: () => member.delete("/deleted"),
    overwritten: () => writeHome(as(app, "member"), { "mod/my/skills/ext/skills/overwritten/SKILL.md": "Text" }),
    moved: () => change({ type: "move", path: "~/mod/my", toPath: "~/attic" }),
    orphaned: async () => expect(await manage(app, ["user", "remove", "member"])).toMatchObject({ status: 0 }),
  };
  for (const [name, end] of Object.entries(ends)) {
    await member.create({ name, is_public: true });
    expect(await other.ids("q=member")).toEqual([`member~${name}`]);
    await end();
    expect(await other.ids("q=member")).toEqual([]);
    expect(await other.get(`/member~${name}`)).toMatchObject(refusal(404, "id"));
  }
});
