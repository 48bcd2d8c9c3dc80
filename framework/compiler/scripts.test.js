import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { modelOf } from "./fixture.test.helper.js";
import { PACKAGE_ROOT } from "./package-root.ts";
import { findSyntaxError } from "./syntax.ts";

test("every script that comes with Seamwork passes the checks that a compile spares it", () => {
  const use = fs.readdirSync(path.join(PACKAGE_ROOT, "mod/_core"));
  const { scripts } = modelOf({ "seamwork.yaml": `accounts: true\nuse: [${use}]` });
  const sources = [
    ...[...scripts.modules.values()].map(({ name, text, isTypeScript }) => [{ name, text, isTypeScript }, "module"]),
    ...[...scripts.classic].map(([name, text]) => [{ name, text, isTypeScript: false }, "script"]),
  ];

  expect(sources.map(([{ name }]) => path.basename(name))).toEqual(
    expect.arrayContaining(["yaml.js", "jspdf.umd.min.js"]),
  );
  expect(sources.flatMap(([source, type]) => findSyntaxError(source, type) ?? [])).toEqual([]);
});

test("an app's script in the place of one of them is spared nothing", () => {
  const { scripts } = modelOf({ "mod/_core/framework/js/yaml.js": "export const bad = /(/;" });
  expect(scripts.problems.get("/mod/_core/framework/js/yaml.js").message).toContain("Unterminated group");
});
