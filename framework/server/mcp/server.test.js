import { expect, test } from "vitest";
import { modelOf } from "../../compiler/fixture.test.helper.js";
import { libraryOnDisk } from "../../compiler/skills/content.ts";
import { SkillServers } from "./server.ts";

test("skills that cannot be read at first end nothing, and clients are told once they can", async () => {
  let isBroken = true;
  const servers = new SkillServers({
    async library() {
      if (isBroken) throw new Error("The compile failed.");
      return libraryOnDisk(modelOf({}).skills, () => []);
    },
  });
  isBroken = false;
  expect(await servers.refresh()).toEqual(["tools", "prompts", "resources"]);
  expect(await servers.refresh()).toEqual([]);
});
