import { expect, seam, sharedApp } from "../support/test.js";

const { test, given } = sharedApp();
const at = (id, name) => `mod/acme/a/ext/html/${id}/${name}.html`;

async function setTags(page, tags) {
  await page.evaluate((value) => {
    globalThis.emitter ??= document.body.appendChild(document.createElement("x-context"));
    emitter.dataset.tags = value;
  }, tags);
}

given({
  [at("bar", "a")]: '<p data-when="x y" x-init="log.push(`in`)" x-destroy="log.push(`out`)">all</p>',
  [at("bar", "b")]: '<p>always<input><time data-when="2020"></time></p>',
  [at("bar", "c")]: '<x-component path="/mod/acme/a/any.html"></x-component>',
  "mod/acme/a/any.html": '<p data-when="{any: [x, mode:help], none: [y]}">any</p>',
});
test("a contribution with data-when comes and goes with the tags, in order, and the others keep their state", async ({
  page,
  mount,
  stage,
  logged,
}) => {
  await mount(seam("bar"));
  await stage.locator("input").fill("kept");
  await expect(stage.locator("p")).toHaveText(["always"]);
  await setTags(page, "x");
  await expect(stage.locator("p")).toHaveText(["always", "any"]);
  await setTags(page, "x y");
  await expect(stage.locator("p")).toHaveText(["all", "always"]);
  await setTags(page, "");
  await page.evaluate(() => space.context.choose("mode:help"));
  await expect(stage.locator("p")).toHaveText(["always", "any"]);
  await expect(stage.locator("input")).toHaveValue("kept");
  await logged(["in", "out"]);
});

given({ [at("only", "a")]: '<script type="module">log.push("ran")</script><p data-when="x">shown</p>' });
test("while its gate is shut, none of it runs and the seam shows its fallback", async ({ page, mount, stage }) => {
  await mount(seam("only", "<p>fallback</p>"));
  await expect(stage).toHaveText("fallback");
  expect(await page.evaluate(() => log)).toEqual([]);
  await setTags(page, "x");
  await expect(stage).toHaveText("shown");
  await setTags(page, "");
  await expect(stage).toHaveText("fallback");
});

given({
  [at("odd", "a")]: '<p data-when="{tag: x}">a</p>',
  [at("odd", "b")]: '<p data-when="!x">b</p>',
  [at("odd", "c")]: '<p data-when="x">c</p>\n<p data-when="y">c</p>',
  [at("odd", "d")]: "<p>fine</p>",
});
test("a gate that cannot be understood stays shut, and is named", async ({ page, mount, stage, reported }) => {
  await setTags(page, "x y");
  await mount(seam("odd"));
  await expect(stage).toHaveText("fine");
  await reported(/odd\/a.html:1 stays hidden: its data-when cannot be understood/);
  await reported(/odd\/b.html:1 stays hidden/);
  await reported(/odd\/c.html:2 stays hidden.*two that differ/);
});

given({ [at("flip", "a")]: '<x-context data-when="none: [flip]" data-tags="flip"></x-context>' });
test("one that shuts its own gate is named, and the page goes on", async ({ mount, stage, reported }) => {
  await mount(seam("flip"));
  await reported(/flip\/a.html is left as it is/);
  await mount("<p>alive</p>");
  await expect(stage).toHaveText("alive");
});
