import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { createFolder } from "../../../e2e/support/folders.js";
import { compileSkills } from "./compile.ts";
import { readSkillHead } from "./skill-file.ts";
import { loadStandalone } from "./standalone.ts";

test("a skill that is deleted between the scan and its reading is simply gone", () => {
  const root = createFolder({ ".claude/skills/gone/SKILL.md": "Gone", ".claude/skills/kept/SKILL.md": "Kept" });
  const { tree, sources } = loadStandalone({ root });
  fs.rmSync(path.join(root, ".claude/skills/gone"), { recursive: true });
  const { index } = compileSkills({ tree, sources, diagnostics: [] }, readSkillHead);
  expect(index.skills.filter(({ origin }) => origin).map(({ id }) => id)).toEqual(["kept"]);
  expect(index).toMatchObject({ unreadable: [], diagnostics: [] });
});
