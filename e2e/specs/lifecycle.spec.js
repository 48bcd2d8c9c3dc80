import * as fc from "fast-check";
import { component, expect, seam, sharedApp } from "../support/test.js";

const tracked = (name, inside = "") =>
  `<style>.${name} { color: red }</style>
   <div class="${name}" x-data="{ init() { log.push(this.$el) }, destroy() { ended.push(this.$el) } }">${inside}</div>`;

const { test } = sharedApp({
  "mod/acme/a/ext/html/plain/x.html": tracked("plain"),
  "mod/acme/a/ext/html/nested/x.html": tracked("nested", seam("plain") + component("/mod/acme/a/part.html")),
  "mod/acme/a/ext/html/list/x.html": tracked("list", `<template x-for="n in 2">${seam("nested")}</template>`),
  "mod/acme/a/ext/html/guest/x.html": tracked(
    "guest",
    `<template x-inject="#plain">${component("/mod/acme/a/part.html")}</template>`,
  ),
  "mod/acme/a/part.html": `<script type="module">await new Promise(requestAnimationFrame);</script>${tracked("part")}`,
});

const id = fc.constantFrom("plain", "nested", "list", "guest", "empty");
const step = fc.record({
  action: fc.constantFrom("mount", "mount", "move", "wrap", "reId", "unmount", "unmountParent"),
  id,
  which: fc.nat(5),
  pause: fc.constantFrom("none", "none", "microtask", "task", "frame"),
});

/** Runs in the page. Returns what is shown after the steps, and what is left once the stage is cleared. */
async function play(steps) {
  const stage = document.getElementById("stage");
  const pauses = {
    microtask: () => Promise.resolve(),
    task: () => new Promise((resolve) => setTimeout(resolve)),
    frame: () => new Promise(requestAnimationFrame),
  };
  const until = async (isDone) => {
    for (let frame = 0; frame < 120 && !isDone(); frame++) await pauses.frame();
  };
  const newParent = () => stage.appendChild(document.createElement("section"));
  const actions = {
    mount: (_, id) => newParent().append(Object.assign(document.createElement("x-extension"), { id })),
    move: (element) => element && stage.firstElementChild.append(element),
    wrap: (element) => element && newParent().append(element),
    reId: (element, id) => element?.setAttribute("id", id),
    unmount: (element) => element?.remove(),
    unmountParent: (element) => element?.parentElement.remove(),
  };

  Object.assign(globalThis, { log: [], ended: [] });
  const styles = document.querySelectorAll("style").length;
  const seams = () => [...stage.querySelectorAll(":scope > section > x-extension")];
  for (const { action, id, which, pause } of steps) {
    actions[action](seams()[which % seams().length], id);
    if (pause !== "none") await pauses[pause]();
  }

  const shownIn = (element) => element.querySelector(":scope > x-component[path*=ext] > div")?.className ?? "empty";
  await until(() => seams().every((element) => element.dataset.spaceExtensionReady && shownIn(element) === element.id));
  const shown = { wanted: seams().map((element) => element.id), got: seams().map(shownIn) };

  stage.replaceChildren();
  await until(() => ended.length >= log.length && document.querySelectorAll("style").length === styles);
  const isOnceEach = new Set(log).size === log.length && log.every((element) => ended.includes(element));
  return {
    shown,
    isOnceEach,
    unended: log.length - ended.length,
    extraStyles: document.querySelectorAll("style").length - styles,
  };
}

test("after any mounts, moves, re-ids and unmounts, every init has one destroy and nothing is left", async ({
  page,
}) => {
  const property = fc.property(
    fc.array(step, { minLength: 1, maxLength: 14, size: "max" }),
    fc.nat(9),
    async (steps, roll) => {
      // Now and then with nothing cached, so that steps also meet loads in flight.
      if (roll === 0) await page.reload();
      await page.locator("html[data-space-started]").waitFor({ state: "attached" });
      const { shown, ...left } = await page.evaluate(play, steps);
      expect(shown.got).toEqual(shown.wanted);
      expect(left).toEqual({ isOnceEach: true, unended: 0, extraStyles: 0 });
    },
  );
  await fc.assert(property, { seed: Number(process.env.SEED ?? 7), numRuns: Number(process.env.RUNS ?? 60) });
});
