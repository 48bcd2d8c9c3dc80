import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { modelOf } from "./fixture.test.helper.js";
import { PACKAGE_ROOT } from "./package-root.ts";
import { analyzeScript } from "./script.ts";
import { findSyntaxError } from "./syntax.ts";

test("the scripts that come with Seamwork would be read the same with every check that they are spared", () => {
  const use = fs.readdirSync(path.join(PACKAGE_ROOT, "mod/_core"));
  const model = modelOf({ "seamwork.yaml": `accounts: true\nuse: [${use}]` });
  const { modules, classic } = model.scripts;
  expect(modules.get("/mod/_core/framework/js/yaml.js").isVetted).toBe(true);
  expect([...classic.keys()]).toContain("mod/_core/skillset/vendor/jspdf.umd.min.js");

  for (const script of modules.values()) {
    const unvetted = { ...script, isVetted: false };
    expect(analyzeScript(model, unvetted)).toEqual({ ...unvetted, problem: undefined });
  }
  for (const [name, text] of classic) expect(findSyntaxError({ name, text }, "script")).toBeUndefined();
});

test("an app's script in the place of one of them is spared nothing", () => {
  const { scripts } = modelOf({ "mod/_core/framework/js/yaml.js": "export const bad = /(/;" });
  expect(scripts.problems.get("/mod/_core/framework/js/yaml.js").message).toContain("Unterminated group");
});
