// The commands `user` and `group`, and the data that they keep.
import fs from "node:fs";
import path from "node:path";
import { addUsers, startApp } from "seamwork/testing/playwright";
import { as, clientWith, cookieOf, manage, readHome, startWithAccounts, writeHome } from "../support/accounts.js";
import { createFolder, listFiles } from "../support/folders.js";
import { PROJECT_ROOT } from "../support/product.js";
import { expect, test } from "../support/test.js";

const PASSWORD = "pass phrase  with é";

function copyOfFixture(name) {
  const data = createFolder();
  fs.cpSync(path.join(PROJECT_ROOT, "e2e/fixtures", name), data, { recursive: true });
  return data;
}

async function run(app, line, input) {
  const { status, stdout, stderr } = await manage(app, line.split(" "), input);
  expect(status, stderr).toBe(0);
  return stdout.trim();
}

async function clientFor(app, name) {
  return clientWith(app, { authorization: `Bearer ${await run(app, `user token ${name}`)}` });
}

test("data from before accounts opens unchanged for the first admin, who is added while the server runs", async () => {
  const data = copyOfFixture("data-1");
  const app = await startWithAccounts({ data, users: undefined });
  expect(app.output()).toContain(
    `Nobody can log in yet. Add the first admin with: seamwork user add NAME --admin --data "${app.data}"`,
  );
  expect((await clientWith(app)("")).status).toBe(401);

  await run(app, "user add --password-stdin early --group team", PASSWORD);
  expect(await run(app, "user add Admin --password-stdin --admin", `${PASSWORD}\r\n`)).toContain("takes over");
  const admin = clientWith(app, { cookie: await cookieOf(app, "admin", PASSWORD.normalize("NFD")) });
  const before = fs.readFileSync(path.join(PROJECT_ROOT, "e2e/fixtures/data-1/users/local/notes/kept.md"), "utf8");
  expect(await readHome(admin, "notes/kept.md")).toBe(before);
  expect((await admin("mod/me/hello/ext/skills/hello/SKILL.md")).status).toBe(200);
  expect(listFiles(data)).toEqual(expect.arrayContaining(listFiles(path.join(PROJECT_ROOT, "e2e/fixtures/data-1"))));

  const token = await run(app, "user token early");
  expect(await readHome(clientWith(app, { authorization: `bearer ${token}` }), "notes/kept.md")).toBeUndefined();
  await run(app, "group add-member team admin --manager");
  expect(await run(app, "user list")).toBe("admin  admin  team (manager)\nearly         team");
  for (const name of ["accounts.json", "sessions.json"]) {
    const file = path.join(data, "accounts", name);
    expect(fs.statSync(file).mode & 0o777).toBe(0o600);
    for (const secret of [token, "pass phrase"]) expect(fs.readFileSync(file, "utf8")).not.toContain(secret);
  }
  app.stop();
});

test("accounts of format 1 open", async () => {
  const app = await startWithAccounts({ data: copyOfFixture("accounts-1"), users: undefined });
  const owner = clientWith(app, { cookie: await cookieOf(app, "owner", "a password for tests") });
  expect(await (await owner("api/me")).json()).toMatchObject({ isAdmin: false, managedGroups: ["team"] });
  const { modules } = await (await owner("api/users/owner/modules")).json();
  expect(modules).toMatchObject([{ name: "me/old", isOn: false }]);
  expect((await (await owner("api/users/owner/tokens")).json()).tokens).toMatchObject([{ label: "tests" }]);
  app.stop();
});

test("a mistake on the command line is named, and changes nothing", async () => {
  const app = { folder: createFolder(), data: createFolder() };
  await addUsers(app.data, { admin: { isAdmin: true } });
  const stored = () => fs.readFileSync(path.join(app.data, "accounts/accounts.json"), "utf8");
  const before = stored();
  const mistakes = [
    ["user add ADMIN --password-stdin", 'There is a user "admin" already'],
    ["user add local --password-stdin", "it is reserved"],
    ["user add ../up --password-stdin", "cannot be a name"],
    ["user add new --password-stdin", "one line of 8 to 1024 characters"],
    ["user add new", "--password-stdin"],
    ["user remove admin", "is the last admin"],
    ["user token admni", 'Did you mean "admin"?'],
    ["user token admin --admin", "--admin is not for"],
    ["group add-member team", "seamwork group add-member NAME USER"],
  ];
  for (const [line, message] of mistakes)
    expect(await manage(app, line.split(" "), "short")).toEqual({
      status: 1,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  expect(stored()).toBe(before);
});

test("a removed user's files are kept from the next of that name, and no update is lost beside a server", async () => {
  const app = await startWithAccounts();
  await writeHome(as(app, "owner"), { "diary.md": "Mine", "mod/me/own/note.txt": "Mine" });
  await writeHome(as(app, "other"), { "gone.md": "Gone" });
  expect((await as(app, "owner")("mod/me/own/note.txt")).status).toBe(200);

  const json = (name) => ({ json: { name, password: app.users.admin.password } });
  await Promise.all([
    ...["user remove owner", "user remove other --delete-files", "group add a", "group add b"].map((line) =>
      run(app, line),
    ),
    ...["c", "d"].map((name) => as(app, "admin")("api/groups", json(name))),
  ]);
  const { groups } = await (await as(app, "admin")("api/groups")).json();
  expect(groups.map(({ name, members }) => [name, ...members].join())).toEqual(["a", "b", "c", "d", "team,member"]);
  expect(listFiles(app.data).filter((name) => name.endsWith(".md"))).toEqual([
    expect.stringMatching(/^removed.users.owner-.*diary/),
  ]);

  await run(app, "user add owner --password-stdin", PASSWORD);
  expect((await as(app, "owner")("api/me")).status).toBe(401);
  const successor = await clientFor(app, "owner");
  expect(await readHome(successor, "diary.md")).toBeUndefined();
  expect((await successor("mod/me/own/note.txt")).status).toBe(404);
  app.stop();
});

test("a broken accounts file lets nobody in, and is never written over", async () => {
  const app = await startWithAccounts();
  const file = path.join(app.data, "accounts/accounts.json");
  const good = fs.readFileSync(file, "utf8");
  for (const broken of [good.slice(0, 300), "", good.replace('"format": 1', '"format": 2')]) {
    fs.writeFileSync(file, broken);
    for (const client of [as(app, "admin"), clientWith(app)]) expect((await client("")).status).toBe(503);
    expect((await manage(app, ["group", "add", "new"])).stderr).toContain(
      "accounts/accounts.json in the data folder cannot be read",
    );
    expect(fs.readFileSync(file, "utf8")).toBe(broken);
  }
  const copy = createFolder();
  fs.cpSync(app.data, copy, { recursive: true });
  await expect(startApp({ root: app.folder, data: copy })).rejects.toThrow("upgrade Seamwork");

  fs.writeFileSync(file, good);
  expect((await as(app, "admin")("")).status).toBe(200);
  app.stop();
});
