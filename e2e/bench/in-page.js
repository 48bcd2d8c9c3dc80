// Installed before the page's own scripts. Every timing ends after a painted frame.
globalThis.bench = {
  rows: 0,
  count: 0,
  waiter: undefined,

  ready() {
    bench.count++;
    if (bench.count === bench.waiter?.count) bench.painted().then(bench.waiter.resolve);
  },

  expect(more) {
    return new Promise((resolve) => {
      bench.waiter = { count: bench.count + more, resolve };
    });
  },

  painted: () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(() => resolve(performance.now())))),
  stage: () => document.getElementById("stage"),

  parts(root) {
    return [...document.querySelectorAll(`${root} [data-part]`)].map((part) => {
      const isStyled = getComputedStyle(part).paddingTop === "2px";
      return `${part.dataset.part}:${part.querySelector("button").textContent}:${isStyled}`;
    });
  },

  async open(name, parts) {
    bench.stage().replaceChildren();
    await bench.painted();
    const began = performance.now();
    const done = bench.expect(parts);
    bench.stage().innerHTML = globalThis.space
      ? `<x-component path="/mod/bench/app/${name}.html"></x-component>`
      : (await import(`/assets/${name}.js`)).default;
    return (await done) - began;
  },

  /** Nanoseconds per awaited call, in the best of the rounds. */
  async calls(url, name, gain, rounds = 4) {
    const call = (await import(url))[name];
    await call(0);
    let best = Infinity;
    for (let round = 0; round < rounds; round++) {
      const began = performance.now();
      let total = 0;
      let made = 0;
      for (; performance.now() - began < 60; made += 2000) {
        for (let index = 0; index < 2000; index++) total = await call(total);
      }
      if (total !== made * gain) throw new Error(`${name} returned ${total}, not ${made * gain}`);
      best = Math.min(best, ((performance.now() - began) * 1e6) / made);
    }
    return best;
  },

  /** Unrelated DOM updates, each in its own microtask, while injections wait for absent targets. */
  async churn(updates, waiting) {
    const template = (_, index) => `<template x-inject="[id='absent/${index}']"><i></i></template>`;
    const templates = Array.from({ length: globalThis.space ? waiting : 0 }, template);
    bench.stage().innerHTML = `<div x-data>${templates.join("")}</div><ul></ul>`;
    await bench.painted();
    const began = performance.now();
    for (let index = 0; index < updates; index++) {
      bench.stage().lastChild.append(Object.assign(document.createElement("li"), { textContent: index }));
      await Promise.resolve();
    }
    return (await bench.painted()) - began;
  },

  /** The first catalog, then the mean of those that follow a change of tag. */
  async catalog() {
    bench.stage().innerHTML = "<x-context></x-context>";
    const samples = [];
    for (const zone of [1, 3, 1, 3, 1]) {
      bench.stage().firstChild.dataset.tags = `zone:${zone}`;
      const began = performance.now();
      const { skills } = await space.skills.catalog();
      samples.push({ time: performance.now() - began, listed: skills.length });
    }
    const [first, ...later] = samples;
    return {
      first: first.time,
      listed: first.listed,
      later: later.reduce((sum, { time }) => sum + time, 0) / later.length,
    };
  },
};
