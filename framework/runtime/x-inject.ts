import { Alpine } from "./alpine.ts";
import { Injection, type Position } from "./injection.ts";
import { reportError } from "./report.ts";
import { ownerOf } from "./slot.ts";
import { onNextFrame } from "./timing.ts";

export const injections = new Set<Injection>();

// The first change of a frame stops the observer, so the others cost nothing, however many wait.
const observer = new MutationObserver(() => {
  observer.disconnect();
  onNextFrame(() => {
    watch();
    for (const injection of injections) injection.follow();
  });
});

function watch(): void {
  if (injections.size > 0) observer.observe(document, { subtree: true, childList: true, attributes: true });
  else observer.disconnect();
}

function positionOf(modifiers: string[]): Position {
  if (modifiers.includes("prepend")) return "before";
  return modifiers.includes("append") ? "after" : "append";
}

function findFault(element: Element, selector: string): string | undefined {
  if (!(element instanceof HTMLTemplateElement)) return `it is on a <${element.localName}>, and needs a <template>`;
  if (element.content.childElementCount === 0) return "the template holds no element. Wrap its text in one";
  try {
    element.matches(selector);
    return undefined;
  } catch {
    return `that is not a valid selector. A seam is written as [id='a/b']`;
  }
}

export function installInject(): void {
  const inject: Alpine.DirectiveCallback = (element, { expression, modifiers }, { cleanup }) => {
    const fault = findFault(element, expression);
    if (fault) {
      reportError(ownerOf(element), `injects nothing with x-inject="${expression}": ${fault}.`);
      return;
    }

    const injection = new Injection(element as HTMLTemplateElement, expression.trim(), positionOf(modifiers));
    injections.add(injection);
    if (injections.size === 1) watch();
    cleanup(() => {
      injections.delete(injection);
      if (injections.size === 0) watch();
      injection.end();
    });
    injection.follow();
  };
  // As late as x-teleport, so that the template's `x-on` listeners are known.
  Alpine.directive("inject", Alpine.skipDuringClone(inject)).before("teleport");
}
