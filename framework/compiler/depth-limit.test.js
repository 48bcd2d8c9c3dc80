import { spawnSync } from "node:child_process";
import * as fc from "fast-check";
import { parseSync } from "vite";
import { expect, test, vi } from "vitest";
import { fuzz } from "../fuzz.test.helper.js";
import { modelOf } from "./fixture.test.helper.js";
import { estimateDepth } from "./nesting.ts";
import { findSyntaxError, stepsOf } from "./syntax.ts";

vi.mock("node:child_process", { spy: true });
vi.mock("vite", async (importOriginal) => {
  const vite = await importOriginal();
  return { ...vite, parseSync: vi.fn(vite.parseSync) };
});

const errorIn = (text, sourceType = "module") =>
  findSyntaxError({ name: "x.js", text, isTypeScript: false }, sourceType)?.message;

/** Ways to put an expression one step deeper. Their texts hold what would mislead a count of characters. */
const WRAPPERS = [
  ['"),;"+', ""],
  ["", "+'\\',]'"],
  ["/[/,)]\\/;/g+", ""],
  ["a/2/ ", ""],
  ["/*,*/!", "// );\n"],
  ["`,}${", "};`"],
  ["(", ").b"],
  ["f(1,", ",2)()"],
  ["[{a:", "}]"],
  ["(a=>a?b:", ")"],
  ["(()=>{if(a)b,c;else if(a){}else return ", "})"],
];

test("the estimate of a script's depth is never far below the truth", async () => {
  const runs = fc.array(fc.tuple(fc.constantFrom(...WRAPPERS), fc.integer({ min: 1, max: 30 })), { maxLength: 5 });
  const property = fc.property(runs, (chosen) => {
    const wrap = (inner, [[before, after], count]) => before.repeat(count) + inner + after.repeat(count);
    const text = `x=${chosen.reduce(wrap, "a")}`;
    const { program, errors } = parseSync("x.js", text, { preserveParens: false });
    expect(errors).toEqual([]);
    const depthOf = ({ parent }) => (parent ? 1 + depthOf(parent) : 0);
    expect(estimateDepth(text, Infinity) + 3).toBeGreaterThanOrEqual(Math.max(...stepsOf(program).map(depthOf)));
  });
  await fuzz(150, property);
});

test("a script that is merely long, or has brackets in its texts, starts no process", () => {
  const lines = ["function f() { return [1, 2]; }", 'const a = "((((";', "if (a) { f(); } else { g(); }"];
  for (const line of lines) expect(errorIn(`{${line}}\n`.repeat(6000).replaceAll("}\n", "};\n"))).toBeUndefined();
  expect(errorIn(`export default [${"1, ".repeat(50_000)}];`)).toBeUndefined();
  expect(spawnSync).not.toHaveBeenCalled();
});

test("a classic script, which is not bundled, may nest deeper than a module", () => {
  const chain = `x = /a/ ${"+ a".repeat(9000)};`;
  expect(errorIn(chain)).toBe("does not parse: it nests more than 1000 deep, or chains more than 2000 terms.");
  expect(errorIn(chain, "script")).toBeUndefined();
});

test("a script that would end the parser is named wherever it is written, and harms no other", () => {
  const chain = `space + ${"'a,' + ".repeat(300_000)}1`;
  const { scripts } = modelOf({
    "mod/a/b/chain.js": `export default ${chain};`,
    "mod/a/b/deep.ts": `export default ${"[".repeat(50_000)}${"]".repeat(50_000)};`,
    "mod/a/b/classic.html": `<script>${chain}</script>`,
    "mod/a/b/fine.js": "export {};",
  });
  expect(scripts.diagnostics.map(({ file }) => file).sort()).toEqual(
    ["chain.js", "classic.html", "deep.ts"].map((name) => `/mod/a/b/${name}`),
  );
});

test.each([
  ["backslashes", "\\".repeat(100_000), "Invalid Unicode escape sequence"],
  ["backslashes in many lines", `${"\\".repeat(1000)}\n`.repeat(100), "Invalid Unicode escape sequence"],
  ["declarations", "let a;".repeat(5000), "Identifier `a` has already been declared"],
])("of thousands of wrong %s the first is named, and the parser never gets them as written", (_, line, reason) => {
  vi.clearAllMocks();
  const text = `${"f(1, 2);".repeat(200)}\n\n${line}`;
  expect(findSyntaxError({ name: "x.js", text, isTypeScript: false }, "module")).toMatchObject({
    line: 3,
    message: `does not parse: ${reason}.`,
  });
  expect(parseSync.mock.calls.filter(([, given]) => given.includes(line))).toEqual([]);
  expect(spawnSync).not.toHaveBeenCalled();
});

test("a long line of regular expressions that look like code is no flood of mistakes", () => {
  expect(errorIn(String.raw`if (a) /\d,\w;}\//.test(b);`.repeat(1000))).toBeUndefined();
});

test("a template may hold millions of escapes", () => {
  expect(errorIn(`x = \`${"a\\n".repeat(3_000_000)}\`;`)).toBeUndefined();
});
