import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fuzz } from "../fuzz.test.helper.js";
import { buildCatalog, rankOf, selectSkill, toEntry } from "./catalog.ts";
import { compareText } from "./order.ts";

function skill(id, fields) {
  return {
    id,
    name: id,
    description: "",
    modulePath: "/mod/a/a",
    placement: "history",
    when: true,
    loaded: false,
    metadata: {},
    ...fields,
  };
}
const inOrder = (a, b) => compareText(a.id, b.id) || rankOf(a) - rankOf(b);
const indexOf = (skills, unreadable = []) => ({ skills: skills.toSorted(inOrder), unreadable, diagnostics: [] });

test("a skill is listed exactly when it loads, and auto-loads only into system or transient", async () => {
  const tags = fc.uniqueArray(fc.constantFrom("x", "y", "z"));
  const gate = fc.oneof(fc.boolean(), fc.record({ tags }));
  const fields = fc.record({
    id: fc.constantFrom("a", "B", "c"),
    modulePath: fc.constantFrom("/mod/a/a", "/mod/a/b"),
    placement: fc.constantFrom("history", "system", "transient"),
    when: gate,
    loaded: gate,
  });
  const skills = fc.uniqueArray(fields, { selector: (entry) => entry.id + entry.modulePath });

  const property = fc.property(skills, tags, (entries, present) => {
    const index = indexOf(entries.map((entry) => skill(entry.id, entry)));
    const isOpen = (condition) => condition === true || Boolean(condition.tags?.every((tag) => present.includes(tag)));
    const eligible = (id) => entries.filter((entry) => entry.id === id && isOpen(entry.when)).length;
    const catalog = buildCatalog(index, new Set(present));

    expect(catalog.skills.map(({ id }) => id)).toEqual(["B", "a", "c"].filter((id) => eligible(id) === 1));
    expect(catalog.conflicts.map(({ id }) => id)).toEqual(["B", "a", "c"].filter((id) => eligible(id) > 1));
    expect(catalog.autoLoadedSkills).toEqual(catalog.skills.filter((entry) => isOpen(entry.loaded)));
    expect(catalog.autoLoadedSkills.map(({ placement }) => placement)).not.toContain("history");
    for (const id of ["a", "B", "c"]) {
      const load = () => toEntry(selectSkill(index, id, new Set(present)), new Set(present));
      if (eligible(id) === 1) expect(catalog.skills).toContainEqual(load());
      else expect(load).toThrow(`"${id}"`);
    }
  });
  await fuzz(300, property);
});

test("of one id, the first source that is eligible now wins, and only modules conflict", () => {
  const from = (rank, fields, domains) =>
    skill("a", { modulePath: `source ${rank}`, origin: { rank, file: "", domains }, ...fields });
  const index = indexOf([
    skill("a", { when: { tags: ["one"] } }),
    skill("a", { when: { tags: ["two"] }, modulePath: "/mod/b/b" }),
    from(1, { when: { none: ["off"] } }, ["domain:x", "domain:y"]),
    from(2),
    from(3),
  ]);
  const winners = (...tags) => buildCatalog(index, new Set(tags)).skills.map(({ modulePath }) => modulePath);
  expect(winners()).toEqual(["source 2"]);
  expect(winners("domain:x", "domain:y")).toEqual(["source 1"]);
  expect(winners("domain:y", "off")).toEqual(["source 2"]);
  expect(winners("domain:x", "two")).toEqual(["/mod/b/b"]);
  expect(winners("domain:x", "one", "two")).toEqual([]);
});

const problem = { severity: "error", file: "/mod/a/a/ext/skills/broken/SKILL.md", line: 3, message: "is left out." };
const index = indexOf(
  [
    skill("charts", { name: "Shared" }),
    skill("tables", { name: "Shared", modulePath: "/mod/b/b" }),
    skill("other", { name: "charts" }),
    skill("never", { when: false }),
    skill("gated", { when: { tags: ["a", "b", "c"] } }),
  ],
  [{ id: "broken", problem }],
);

test("an id wins over another skill's name", () => {
  expect(selectSkill(index, "charts", new Set()).id).toBe("charts");
});

test.each([
  ["../x", /"..\/x" is invalid/],
  ["/charts", /is invalid/],
  ["", /is invalid/],
  [undefined, /is invalid/],
  ["chrats", /"chrats" is unknown. Did you mean "charts"/],
  ["gated", /missing tags a, c\./],
  ["never", /metadata.when in \S+never\/SKILL.md is false/],
  ["Shared", /ambiguous.*\/mod\/a\/a and \/mod\/b\/b/],
  ["broken", /is invalid: \S+SKILL.md:3/],
])("the refusal of %j says why", (id, reason) => {
  expect(() => selectSkill(index, id, new Set(["b"]))).toThrow(reason);
});
