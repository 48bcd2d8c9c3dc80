// Lies in each page as an inline script, since it must speak where the runtime has not arrived. Every byte counts.
let lost: string | undefined;

function noteLoss({ target }: Event): void {
  const { src, href = src, type, rel = type } = target as HTMLScriptElement & HTMLLinkElement;
  // What lies under `assets/` was published with the page, so only the network or a deploy can have lost it.
  if (/^(module|stylesheet)$/.test(rel) && href.includes("/assets/")) lost ??= href;
}

addEventListener("error", noteLoss, true);
// A page that is cut short gets no `load` event.
document.addEventListener("readystatechange", () => {
  if (document.readyState !== "complete" || (!lost && "Alpine" in globalThis)) return;
  const textContent = `${lost ?? location} did not load. Reload the page.`;
  console.error(`[seamwork] ${textContent}`);
  document.body.prepend(Object.assign(document.createElement("p"), { role: "alert", textContent }));
});

export {};
