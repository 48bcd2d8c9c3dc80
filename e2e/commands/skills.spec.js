import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "@playwright/test";
import { createFolder, writeFiles } from "../support/folders.js";
import { PROJECT_ROOT, runCommand } from "../support/product.js";
import { skill, TEAM } from "../support/skills.js";

const skills = (folder, ...args) => runCommand("skills", ...args, "--app", folder);
const json = async (folder, ...args) =>
  JSON.parse((await skills(folder, ...args, "--json")).output.replace(/^\[seamwork.*\n/gm, ""));
const ids = async (folder, ...flags) => (await json(folder, "list", ...flags)).skills.map(({ id }) => id);

test("a folder with only skills lists its catalog, under the default domains or others", async () => {
  const folder = createFolder(TEAM);
  const catalog = await json(folder, "list");
  expect(catalog).toMatchObject({ autoLoadedSkills: [], conflicts: [], contextTags: ["domain:frontend"] });
  expect(catalog.skills[1]).toEqual({
    id: "forms",
    name: "forms",
    description: "Build forms",
    modulePath: "plugins/ui",
    placement: "history",
    when: true,
    loaded: false,
    metadata: {},
  });
  expect(await ids(folder, "--domain", "backend", "--tags", "mode:build,x")).toEqual([
    "deploy",
    "edit",
    "forms",
    "lore",
    "sql",
  ]);
  expect(await ids(folder, "--tags", "mode:help")).toEqual(
    expect.arrayContaining(["help-how-to-author-skill", "help-how-to-skill"]),
  );
  expect((await skills(folder, "list")).output).toBe("deploy  Ship it\nforms   Build forms\nlore    Background\n");
});

test("search ranks, show prints a body, and explain names the source, the shadow and the missing tag", async () => {
  const folder = createFolder(TEAM);
  expect((await json(folder, "search", "building", "a", "form")).skills).toEqual([
    { id: "forms", name: "forms", description: "Build forms" },
  ]);
  expect((await skills(folder, "show", "forms")).output).toMatch(/^Plugin forms.\n.*notes\/a #1.md/s);
  expect((await skills(folder, "explain", "forms")).output).toMatch(
    /plugins\/ui\/skills\/forms\/SKILL.md\n {2}Listed.\n.*\.claude\/skills\/forms\/SKILL.md\n {2}Shadowed by plugins\/ui/,
  );
  expect((await json(folder, "explain", "forms", "--domain", "backend")).skills).toMatchObject([
    {
      source: "plugins/ui",
      state: "gated",
      reason: expect.stringContaining("one of the missing tags domain:frontend, domain:design"),
    },
    { source: ".claude/skills", state: "listed" },
  ]);
  expect((await skills(folder, "explain", "edit", "--tags", "frozen")).output).toMatch(
    /missing tag mode:build, and it is ruled out by the tag frozen/,
  );
});

test("a mistake is one line, and exits with 1", async () => {
  const folder = createFolder(TEAM);
  for (const [args, message] of [
    [["show", "froms"], /unknown. Did you mean "forms"/],
    [["show", "sql"], /missing tag domain:backend/],
    [["list", "--domain", "bakend"], /Did you mean "backend"/],
    [["list", "--tags", "mode:build,mode:plan"], /only one can be on/],
    [["list", "--agent", "x"], /is no agent/],
    [["search"], /needs a query/],
    [["lsit"], /not one of list/],
  ]) {
    expect(await skills(folder, ...args)).toEqual({
      status: 1,
      output: expect.stringMatching(new RegExp(`^.*${message.source}.*\n$`)),
    });
  }
});

test("modules count as they do in the page, and --agent applies an allow-list", async () => {
  const folder = createFolder({
    "seamwork.yaml": "use: [router, acme/plain]\ndisable: [acme/off]\nlayers: [top]",
    "mod/acme/plain/view.html": "",
    "mod/acme/off/ext/skills/off/SKILL.md": "",
    "mod/acme/a/ext/skills/a/SKILL.md": skill("description: lower"),
    "mod/acme/a/ext/skills/b/SKILL.md": "",
    "top/mod/acme/a/ext/skills/a/skill.md": skill("description: upper"),
    "mod/acme/a/ext/agents/one.md": skill("available_skills: [b]"),
  });
  expect((await json(folder, "list")).skills).toMatchObject([{ id: "a", description: "upper" }, { id: "b" }]);
  expect(await ids(folder, "--agent", "one")).toEqual(["b"]);
  expect((await skills(folder, "show", "a", "--agent", "one")).output).toContain("not allowed");
});

test("a later run never serves a stale entry, whatever has changed", async () => {
  const outside = createFolder({
    "one/SKILL.md": skill("description: One"),
    "two/SKILL.md": skill("description: Two"),
  });
  const folder = createFolder({
    ...TEAM,
    ".claude/skills/far": { link: `${outside}/one` },
    ".claude/skills/late": { link: `${outside}/late` },
  });
  const at = (name) => path.join(folder, name);
  const cache = at(".seamwork/skill-list.cache");
  const edited = at("plugins/ui/skills/forms/SKILL.md");
  fs.utimesSync(edited, 1e9, 1e9);

  function editKeepingSizeAndTime() {
    fs.writeFileSync(edited, fs.readFileSync(edited, "utf8").replace("Build", "Check"));
    fs.utimesSync(edited, 1e9, 1e9);
  }
  function relink() {
    fs.rmSync(at(".claude/skills/far"));
    fs.symlinkSync(`${outside}/two`, at(".claude/skills/far"));
  }
  for (const [change, shown] of [
    [editKeepingSizeAndTime, /Check forms/],
    [relink, /far +Two/],
    [() => writeFiles(outside, { "late/SKILL.md": "" }), /^late$/m],
    [() => fs.renameSync(at(".po/skills/lore"), at(".po/skills/tale")), /^tale/m],
    [() => writeFiles(folder, { "mod/a/b/ext/skills/new/SKILL.md": "" }), /^new$/m],
    [
      () => fs.writeFileSync(at("domains.yaml"), TEAM["domains.yaml"].replace("[frontend]", "[backend]")),
      /Shared forms/,
    ],
    [() => writeFiles(folder, { "seamwork.yaml": "disable: [a/b]" }), /^late\nsql/m],
    [() => fs.truncateSync(cache, fs.statSync(cache).size - 20), /tale +Background\n$/],
  ]) {
    fs.rmSync(cache, { force: true });
    // A file that has only just been written is not cached.
    await expect(async () => {
      await sleep(25);
      await skills(folder, "list");
      expect(fs.existsSync(cache)).toBe(true);
    }).toPass();
    change();
    expect((await skills(folder, "list")).output).toMatch(shown);
  }
});

test("mcp --config prints the servers that the domains admit, and starts none", async () => {
  const folder = createFolder(TEAM);
  const servers = async (...flags) =>
    JSON.parse((await runCommand("mcp", folder, "--config", ...flags)).output).mcpServers;
  expect(await servers()).toEqual({});
  expect(await servers("--domain", "design", "--domain", "backend")).toEqual({
    figma: { command: "touch", args: [`${folder}/plugins/ui/ran`] },
    postgres: { url: "http://db.invalid/mcp" },
  });
  expect(fs.existsSync(`${folder}/plugins/ui/ran`)).toBe(false);
});

test("the examples in the help skills work", async () => {
  const body = (id) => fs.readFileSync(`${PROJECT_ROOT}/mod/_core/framework/ext/skills/${id}/SKILL.md`, "utf8");
  const folder = createFolder({
    ".po/skills/release-notes/SKILL.md": /```md\n(.*?)```/s.exec(body("help-how-to-author-skill"))[1],
  });
  expect((await skills(folder, "list", "--tags", "onscreen")).output).toMatch(/^release-notes {2}Draft/);
  for (const [line] of body("help-how-to-skill").matchAll(/(?<=^seamwork skills ).*/gm)) {
    expect(await skills(folder, ...line.split(" "))).toMatchObject({
      status: 0,
      output: expect.stringMatching(/skill/),
    });
  }
});
