import { expect, test } from "vitest";
import { findScript, scriptsIn } from "./skill-scripts.ts";

test("a script goes by its file's name, with the ending only where two would share one", () => {
  const names = [
    "a.py",
    "scripts/a.rb",
    "scripts/b.js",
    "scripts/b.ts",
    "scripts/b.d.ts",
    "scripts/c.txt",
    "scripts/d/e.sh",
  ];
  const scripts = scriptsIn(names);
  expect(scripts.map(({ name, language }) => `${name} ${language}`)).toEqual([
    "a ruby",
    "b.js javascript",
    "b.ts typescript",
    "d/e bash",
  ]);
  for (const wanted of ["a", "a.rb", "scripts/a.rb", "./scripts/a.rb"])
    expect(findScript(scripts, wanted)).toBe(scripts[0]);
  for (const wanted of ["b", "a.py", "../a.py"]) expect(findScript(scripts, wanted)).toBeUndefined();
});
