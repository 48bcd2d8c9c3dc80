import { expect, seam, settle, sharedApp } from "../support/test.js";

const { test, given } = sharedApp();
const add = (stage, html) => stage.evaluate((element, markup) => element.insertAdjacentHTML("beforeend", markup), html);
const COUNTER = `<button x-data="{ n: 0 }" x-init="log.push('init')" x-destroy="log.push('destroy')" @click="n++" x-text="n"></button>`;

test("injected content has its template's scope and refs, and forwards its events", async ({
  mount,
  stage,
  logged,
}) => {
  await mount(`<p id="to"></p><div x-data="{ word: 'mine' }" @click="log.push('source')"><u x-ref="own">ref</u>
    <template x-inject="#to" @click="log.push($refs.far.localName)"><b x-ref="far" x-text="word + $refs.own.textContent"></b></template></div>`);
  await stage.locator("#to").getByText("mineref").click();
  await logged(["b", "source"]);
});

test("all root elements are injected: inside, or with .prepend and .append before and after", async ({
  mount,
  stage,
}) => {
  await mount(`<div><p id="to">3</p></div><template x-inject="#to"><b>4</b><template x-if="true"><b>5</b></template></template>
    <template x-inject.prepend="#to"><b>1</b><b>2</b></template><template x-inject.append="#to"><b>6</b><b>7</b></template>`);
  await expect(stage.locator("div")).toHaveText("1234567");
  await expect(stage.locator("#to")).toHaveText("345");
});

const changes = {
  "is removed": (target) => target.remove(),
  "loses its parent": (target) => target.parentElement.remove(),
  "is replaced": (target) => target.replaceWith(target.cloneNode()),
  "is emptied": (target) => target.replaceChildren(),
  "has its parent emptied": (target) => target.parentElement.replaceChildren(),
  "stops matching": (target) => target.removeAttribute("class"),
};
for (const [change, apply] of Object.entries(changes)) {
  test(`it keeps its state when its target ${change}`, async ({ page, mount, stage, logged }) => {
    await mount(`<template x-inject=".to">${COUNTER}</template><template x-inject.prepend=".to">${COUNTER}</template>`);
    await settle(page);
    await logged([]);
    await add(stage, '<div><p class="to"></p></div>');
    for (const index of [0, 1]) await stage.getByRole("button").nth(index).click();
    await stage.locator(".to").evaluate(apply);
    await settle(page);
    if ((await stage.locator(".to").count()) === 0) {
      await expect(stage.getByRole("button")).toHaveCount(0);
      await add(stage, '<div><p class="to"></p></div>');
    }
    await stage.locator(".to button").click();
    await expect(stage).toHaveText("12");
    await logged(["init", "init"]);
  });
}

test("it keeps its state when x-if takes its target away and brings it back", async ({ mount, stage, logged }) => {
  await mount(`<div x-data="{ on: true }"><input type="checkbox" x-model="on"><template x-if="on"><p id="to"></p></template>
    <template x-inject="#to">${COUNTER}<template x-for="n in 2"><i x-text="n"></i></template></template></div>`);
  await stage.getByRole("button").click();
  await stage.getByRole("checkbox").uncheck();
  await expect(stage).toHaveText("");
  await stage.getByRole("checkbox").check();
  await expect(stage.locator("#to")).toHaveText("112");
  await logged(["init"]);
});

test("a target may start to match through an attribute", async ({ mount, stage }) => {
  await mount('<template x-inject="[data-open] > p"><i>in</i></template><div><p></p></div>');
  await stage.locator("div").evaluate((element) => element.toggleAttribute("data-open"));
  await expect(stage.locator("p")).toHaveText("in");
});

given({
  "mod/acme/a/ext/html/bar/x.html":
    '<script type="module">await new Promise((go) => { globalThis.go = go; });</script>own',
});
test("a seam is a target once it is ready", async ({ page, mount, stage }) => {
  await mount(`${seam("bar")}<template x-inject="[id='bar']"><i>guest</i></template>`);
  await page.waitForFunction(() => globalThis.go);
  await settle(page);
  await expect(stage).toHaveText("");
  await page.evaluate(() => go());
  await expect(stage).toHaveText("ownguest");
});

test("when the source unmounts, the content and the wait end", async ({ page, mount, stage, logged }) => {
  await mount(
    `<div><template x-inject="#to">${COUNTER}</template><template x-inject="#late">${COUNTER}</template></div><p id="to"></p>`,
  );
  await expect(stage.locator("#to")).toHaveText("0");
  await stage.locator("div").evaluate((element) => element.remove());
  await add(stage, '<p id="late"></p>');
  await settle(page);
  await expect(stage).toHaveText("");
  await logged(["init", "destroy"]);
});

test("an invalid selector is named, and other injections go on", async ({ mount, stage, reported }) => {
  await mount(
    '<template x-inject="#a/b"><i>no</i></template><template x-inject="#to"><i>yes</i></template><p id="to"></p>',
  );
  await expect(stage).toHaveText("yes");
  await reported(/x-inject="#a\/b".*not a valid selector/);
});

test("waiting injections search once a frame, however often the page changes", async ({ page, mount }) => {
  await mount('<template x-inject=".absent"><i></i></template>');
  await settle(page);
  const searches = await page.evaluate(async () => {
    let count = 0;
    const search = document.querySelectorAll;
    document.querySelectorAll = (selector) => {
      count++;
      return search.call(document, selector);
    };
    for (let index = 0; index < 100; index++) await document.body.appendChild(document.createElement("p"));
    await new Promise((resolve) => setTimeout(resolve, 100));
    return count;
  });
  expect(searches).toBe(1);
});

test("rows that x-for renders at the root stay live when the target is emptied", async ({ page, mount, stage }) => {
  await mount(`<div x-data="{ word: 'a' }"><input x-model="word"><p id="to"></p>
    <template x-inject="#to"><template x-for="n in 2"><i x-text="word + n"></i></template></template></div>`);
  await expect(stage).toHaveText("a1a2");
  await stage.locator("#to").evaluate((target) => target.replaceChildren());
  await settle(page);
  await stage.locator("input").fill("b");
  await expect(stage.locator("#to")).toHaveText("b1b2");
});

test("a structural selector is followed, and is not spoilt by the content itself", async ({
  page,
  mount,
  stage,
  logged,
}) => {
  await mount(
    `<p><u></u></p><p>.</p><b></b><template x-inject="p:has(u)"><i>in</i></template><template x-inject="b:empty">${COUNTER}</template>`,
  );
  await stage.evaluate((element) => element.children[1].append(element.querySelector("u")));
  await expect(stage.locator("p")).toHaveText(["", ".in"]);
  await stage.getByRole("button").click();
  await settle(page);
  await expect(stage.locator("b button")).toBeFocused();
  await logged(["init"]);
});

test("the rows of an injected x-for keep their order when they move to a new target", async ({ mount, stage }) => {
  await mount(`<div x-data="{ rows: [2] }"><button @click="rows = [1, 2, 3]"></button><p id="to"></p>
    <template x-inject="#to"><template x-for="row in rows" :key="row"><i x-text="row"></i></template></template></div>`);
  await stage.getByRole("button").click();
  await expect(stage.locator("#to")).toHaveText("123");
  await stage.locator("#to").evaluate((target) => {
    target.outerHTML = '<p id="to"></p>';
  });
  await expect(stage.locator("#to")).toHaveText("123");
});
