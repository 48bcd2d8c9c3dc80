import MiniSearch from "minisearch";
import { expect, test, vi } from "vitest";
import { SkillSearch } from "./search.ts";

test("the index does not grow with every edit of a skill, and still finds the latest", () => {
  const add = vi.spyOn(MiniSearch.prototype, "add");
  const search = new SkillSearch(3);
  for (let edit = 0; edit < 20; edit++) {
    const skill = { id: "a", name: "a", description: `Version number${edit}` };
    expect(search.search([skill], `number${edit}`)).toEqual([skill]);
  }
  expect(add.mock.contexts.at(-1).documentCount).toBeLessThanOrEqual(5);
  add.mockRestore();
});
