import { expect, settle, sharedApp, visit } from "../support/test.js";

const { test } = sharedApp();

test("the tags are the sorted union of the mounted elements, as of the moment of asking", async ({ stage }) => {
  const tags = await stage.evaluate((element) => {
    element.innerHTML = `<x-context data-tags="c b,a">hidden</x-context><x-context data-tags=" b ,d"></x-context>
      <template><x-context data-tags="inert"></x-context></template>`;
    const before = space.context.tags();
    element.firstChild.remove();
    return [before, space.context.tags()];
  });
  expect(tags).toEqual([
    ["a", "b", "c", "d", "runtime-browser"],
    ["b", "d", "runtime-browser"],
  ]);
});

test("a context is hidden, and context.js reads its attributes and text", async ({ page, mount, stage }) => {
  await mount('<x-context data-tags="a" data-area="x y"> Some text </x-context>');
  await expect(stage.locator("x-context")).toBeHidden();
  const values = await page.evaluate(async () => {
    const context = await import("/mod/_core/framework/js/context.js");
    return [
      context.getTags(),
      context.getContexts().length,
      context.getAttributeValues("data-area"),
      context.getContents(),
    ];
  });
  expect(values).toEqual([["a", "runtime-browser"], 2, ["x", "y"], ["Some text"]]);
});

test("boot adds one element that says where the app runs", async ({ page, site }) => {
  await expect(page.locator("x-context[data-runtime]")).toHaveAttribute("data-runtime", "browser");
  await page.addInitScript(() => Object.assign(globalThis, { spaceDesktop: {} }));
  await visit(page, site.url);
  expect(await page.evaluate(() => space.context.tags())).toEqual(["runtime-app"]);
});

test("standalone display mode counts as an installed app", async ({ page, site }) => {
  await page.addInitScript(() =>
    Object.assign(globalThis, { matchMedia: (query) => ({ matches: query.includes("standalone") }) }),
  );
  await visit(page, site.url);
  expect(await page.evaluate(() => space.context.tags())).toEqual(["runtime-app"]);
});

test("subscribers hear of each real change, until they leave", async ({ page, mount, logged }) => {
  await page.evaluate(() =>
    Object.assign(globalThis, { leave: space.context.subscribe((tags) => log.push(tags.join())) }),
  );
  for (const tags of ["a", "a a", "b"]) await mount(`<x-context data-tags="${tags}"></x-context>`);
  await page.evaluate(() => leave());
  await mount("");
  await settle(page);
  await logged(["a,runtime-browser", "b,runtime-browser"]);
});

test("$tags is reactive", async ({ mount, stage }) => {
  await mount(
    `<div x-data="{ id: 1 }"><p x-text="$tags" @click="id++"></p><x-context :data-tags="'id:' + id"></x-context></div>`,
  );
  await stage.getByText("id:1,runtime-browser").click();
  await expect(stage.locator("p")).toHaveText("id:2,runtime-browser");
});
