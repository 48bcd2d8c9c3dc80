// Lies in each page as an inline script, since it must speak where the runtime has not arrived. Every byte counts.
let lost: string | undefined;

function noteLoss({ target, error, filename }: ErrorEvent): void {
  const { src, href = src, type, rel = type } = target as HTMLScriptElement & HTMLLinkElement;
  const isMissing = /^(module|stylesheet)$/.test(rel);
  // Firefox parses a module that was cut short, and throws with no stack.
  const isCut = error?.stack === "" && !document.currentScript;
  const file = isCut ? filename : href;
  // What lies under `assets/` was published with the page, so only the network or a deploy can have lost it.
  if ((isMissing || isCut) && file.includes("/assets/")) lost ??= file;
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
