import fs from "node:fs";
import path from "node:path";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { createFolder } from "../../../e2e/support/folders.js";
import { skill, TEAM } from "../../../e2e/support/skills.js";
import { buildCatalog } from "../../core/catalog.ts";
import { describe } from "../../core/diagnostic.ts";
import { loadApp } from "../app.ts";
import { check } from "../checks/index.ts";
import { createModels } from "../model.ts";
import { libraryOnDisk } from "./content.ts";
import { discoveryFiles } from "./discovery.ts";
import { eligibleServers } from "./mcp-servers.ts";

function load(files, audience = "team") {
  const models = createModels(loadApp({ root: createFolder({ "index.html": "", ...files }), audience }));
  const { index } = models[0].skills;
  const listed = (...tags) =>
    buildCatalog(index, new Set(tags)).skills.map(({ id, modulePath }) => `${id} ${modulePath}`);
  return { model: models[0], listed, findings: check(models).map(describe) };
}

test("the sources are modules, plugins, the three dot-folders, and then the config's", () => {
  const places = ["mod/a/b/ext/skills", "p/skills", ".claude/skills", ".agents/skills", ".po/skills", "more"];
  const winners = places.map((_, first) => {
    const files = Object.fromEntries(places.slice(first).map((place) => [`${place}/x/SKILL.md`, ""]));
    const config = {
      "seamwork.yaml": "skills: {sources: [more, .po/skills]}",
      "domains.yaml": "domains: {d: {plugins: [p]}}",
    };
    return load({ ...files, ...config }).listed("domain:d")[0];
  });
  expect(winners).toEqual(["x /mod/a/b", "x p", "x .claude/skills", "x .agents/skills", "x .po/skills", "x more"]);
});

test("a plugin's skill is listed once while any domain that admits it is on, and otherwise hides nothing", () => {
  const { listed, findings } = load(TEAM);
  const shared = (entry) => !/deploy|lore/.test(entry);
  expect(listed().filter(shared)).toEqual(["forms .claude/skills"]);
  expect(listed("domain:frontend").filter(shared)).toEqual(["forms plugins/ui"]);
  expect(listed("domain:frontend", "domain:design").filter(shared)).toEqual(["colours plugins/ui", "forms plugins/ui"]);
  expect(findings).toEqual([expect.stringMatching(/edit\/SKILL.md:4 has a gate with an idle part.*"frozen"/)]);
});

test("folders that only group skills are no part of an id, and a skill within a skill is nested", () => {
  const { listed, findings } = load({
    ".claude/skills/vendor/pack/a/skill.md": "",
    ".claude/skills/vendor/pack/a/inner/SKILL.md": "",
    ".claude/skills/zoo/a/SKILL.md": "",
    ".claude/skills/flat.md": "",
    ".claude/skills/README.md": "",
  });
  expect(listed()).toEqual(["a .claude/skills"]);
  expect(findings).toEqual([
    expect.stringMatching(/flat.md is never read: a skill is a folder/),
    expect.stringMatching(/zoo\/a\/SKILL.md has the same id as \S+pack\/a\/skill.md/),
  ]);
});

test("the public gets a dot-folder only where the config names it, by no link or plugin either", () => {
  const files = {
    ".claude/skills/own/SKILL.md": "",
    ".claude/skills/linked": { link: "../../.agents/skills/secret" },
    ".agents/skills/secret/SKILL.md": "",
    "domains.yaml": "domains: {d: {plugins: [.agents]}}",
  };
  expect(load(files, "public").listed("domain:d")).toEqual([]);
  const named = load({ ...files, "seamwork.yaml": "skills: {sources: ['./.claude\\skills/']}" }, "public");
  expect(named.listed("domain:d")).toEqual(["own .claude/skills"]);
  expect(named.findings).toEqual([expect.stringMatching(/linked is skipped: it is a link that leads to a dotfile/)]);
});

test.each([".claude/skills/far", ".claude/skills", ".claude"])(
  "only the machine's owner follows %s out of the app",
  (name) => {
    const outside = createFolder({ ".claude/skills/far/SKILL.md": "" });
    const files = { [name]: { link: path.join(outside, name) } };
    expect(load(files, "owner")).toMatchObject({ findings: [] });
    expect(load(files, "owner").listed()).toEqual(["far .claude/skills"]);
    expect(load(files).listed()).toEqual([]);
    expect(load(files).findings).toEqual([
      expect.stringContaining("leaves the app's folder. The command line follows it"),
    ]);
    expect(fs.readdirSync(outside)).toEqual([".claude"]);
  },
);

test.each([
  [
    "domains:\n  d:\n    plugins:\n      - path: p\n        skils: [a]",
    /:5 .*"domains.d.plugins\[0\].skils" is not a key. Did you mean "skills"/,
  ],
  ["domains:\n  d:\n    plugins:\n      - path: p\n        mcp: off", /:5 .*must be true or false/],
  ["default: [fronted]\ndomains: {frontend: }", /:1 .*"fronted" is no domain or mode. Did you mean "frontend"/],
  ["default: [a, b]\nmodes: {major: [a, b]}", /only one major mode/],
  ["domains:\n  my domain:", /:2 .*no space or comma/],
  ["domains: [", /domains.yaml:\d is left out, with its plugins/],
])("the domains.yaml %j is named, and harms only its plugins", (text, finding) => {
  const { listed, findings } = load({ "domains.yaml": text, "p/skills/a/SKILL.md": "", ".po/skills/b/SKILL.md": "" });
  expect(listed("domain:d")).toEqual(["b .po/skills"]);
  expect(findings).toEqual([expect.stringMatching(finding)]);
});

test("a plugin, skill, server, source or domain that is named in vain is a finding", () => {
  const { findings } = load({
    "domains.yaml": "domains:\n  web:\n    plugins:\n      - gone\n      - {path: p, skills: [from]}",
    "seamwork.yaml": "skills:\n  sources:\n    - nowhere",
    "p/skills/form/SKILL.md": "",
    "p/.mcp.json": '{"mcpServers": {"a": {}}}',
    ".po/skills/a/SKILL.md": skill("metadata:\n  when: [domain:wbe]"),
  });
  expect(findings).toEqual([
    '.po/skills/a/SKILL.md:3 is never listed: nothing emits the tag "domain:wbe". Did you mean "domain:web"?',
    "domains.yaml:4 names gone, which is no folder.",
    'domains.yaml:5 admits "from", which is no skill of p. Did you mean "form"?',
    'p/.mcp.json:1 has a server "a", which is left out: it needs a "command" or a "url".',
    "seamwork.yaml:3 names nowhere, which is no folder.",
  ]);
});

const PLUGIN = { "domains.yaml": "domains: {d: {plugins: [p]}}" };

test("every command has a name of its own that can be typed", async () => {
  const commands = Object.fromEntries(["a", "b", "c"].map((folder) => [`p/commands/${folder}/x.md`, folder]));
  const { model } = load({ ...PLUGIN, ...commands, ".po/skills/Odd Name/SKILL.md": "odd" });
  const library = libraryOnDisk(model.skills, () => ["domain:d"]);
  const names = (await library.commands()).map(({ name }) => name);
  expect(names).toEqual(["Odd-Name", "x", "p:x", "p/commands/c/x.md"]);
  const expanded = await Promise.all(names.map((name) => library.expand(name)));
  expect(expanded.map(({ text }) => text)).toEqual(["odd", "a", "b", "c"]);
});

test("one bad server leaves the others of its plugin", () => {
  const { model } = load({ ...PLUGIN, "p/.mcp.json": '{"bad": null, "good": {"command": "x", "args": []}}' });
  const diagnostics = [];
  const servers = eligibleServers(model.app.sources.list, ["domain:d"], diagnostics);
  expect([...servers]).toEqual([["good", { command: "x", args: [] }]]);
  expect(diagnostics.map(describe)).toEqual([expect.stringContaining('has a server "bad", which is left out')]);
});

test("a published skill keeps its numbers as typed, and the nested skills that a model may load", () => {
  const { model } = load({
    "seamwork.yaml": "skills: {sources: [more]}",
    "more/a/SKILL.md": skill("metadata: {version: 1.10, count: 3}"),
    "more/a/open/SKILL.md": "",
    "more/a/open/note.txt": "",
    "more/a/gated/SKILL.md": skill("metadata: {when: admin}"),
    "more/a/manual/SKILL.md": skill("disable-model-invocation: true"),
    ".po/skills/a/private/SKILL.md": "",
    ".po/skills/a/SKILL.md": "",
  });
  const files = unzipSync(discoveryFiles(model).get(".well-known/agent-skills/a.zip")());
  expect(Object.keys(files)).toEqual(["SKILL.md", "open/SKILL.md", "open/note.txt"]);
  expect(Buffer.from(files["SKILL.md"]).toString()).toContain('version: "1.10"\n  count: 3\n');
});

test("where an agent allows a skill that is not published, the finding names the folder", () => {
  const files = { "mod/a/b/ext/agents/x.md": skill("available_skills: [lore]"), ".po/skills/lore/SKILL.md": "" };
  expect(load(files).findings).toEqual([]);
  expect(load(files, "public").findings).toEqual([
    expect.stringMatching(/unknown. Skills in .po\/skills count here only/),
  ]);
});

test("a data-when that no seam follows is a finding", () => {
  const mounting = (...names) =>
    names.map((name) => `<x-component path="/mod/a/b/${name}.html"></x-component>`).join("");
  const { findings } = load({
    "index.html": '<x-extension id="bar"></x-extension>',
    "mod/a/b/ext/html/bar/one.html": mounting("alone"),
    "mod/a/b/ext/html/bar/two.html": mounting("beside", "plain"),
    "mod/a/b/alone.html": '<p data-when="admin"></p>',
    "mod/a/b/beside.html": '<p data-when="admin"></p>',
    "mod/a/b/plain.html": "<p></p>",
  });
  expect(findings).toEqual([expect.stringMatching(/^\/mod\/a\/b\/beside.html:1 is always shown/)]);
});
