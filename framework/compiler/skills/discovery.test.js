import { expect, test } from "vitest";
import { modelOf } from "../fixture.test.helper.js";
import { discoveryFiles } from "./discovery.ts";

test("a skill whose folder's name is no valid id does not stop the others from being published", () => {
  const model = modelOf({ "mod/a/b/ext/skills/ /SKILL.md": "Blank", "mod/a/b/ext/skills/notes/SKILL.md": "Notes" });
  expect(discoveryFiles(model).get("llms.txt")()).toContain("[notes]");
});
