// Every use of Alpine's private `_x_*` fields is in this file, so that an upgrade has one place to check.
import Alpine from "alpinejs";

interface Internals extends Element {
  _x_marker?: unknown;
  _x_ignore?: boolean;
  _x_teleportBack?: Element;
  _x_forwardEvents?: string[];
  _x_currentIfEl?: Element;
  _x_lookup?: Map<unknown, Element>;
  _x_bindings?: Record<string, unknown>;
  _x_virtualDirectives?: Record<string, string>;
}

export { Alpine };

/** Ancestors as Alpine sees them: teleported content belongs to its template. */
export function parentOf(element: Internals): Element | null {
  return element._x_teleportBack ?? element.parentElement;
}

export function isTeleported(node: Node): boolean {
  return Boolean((node as Internals)._x_teleportBack);
}

export function teleportFrom(template: Element, element: Internals): void {
  element._x_teleportBack = template;
}

/** The events that the template listens to with `x-on`. */
export function forwardedEvents(template: Internals): string[] {
  return template._x_forwardEvents ?? [];
}

/** An element, followed by what its `x-if` or `x-for` has rendered beside it. */
export function withRendered(element: Internals): Element[] {
  const rendered = element._x_currentIfEl ? [element._x_currentIfEl] : [...(element._x_lookup?.values() ?? [])];
  return [element, ...rendered.flatMap(withRendered)];
}

/** Reading a bound attribute through here makes the running effect follow it. */
export function isBound(element: Internals, attribute: string): boolean {
  return element._x_bindings?.[attribute] !== undefined;
}

/** Has Alpine run a directive on the element that it is about to start, with no attribute to show. */
export function addDirective(element: Internals, name: string): void {
  element._x_virtualDirectives = { ...element._x_virtualDirectives, [name]: "" };
}

/** For an element with no directives, which Alpine need not look at, but must destroy when it is removed. */
export function markStarted(element: Internals): void {
  element._x_marker = true;
}

/** Alpine destroys a removed element only if it is marked as started. This mark shows only while connected. */
export function surviveRemoval(element: Internals): void {
  Object.defineProperty(element, "_x_marker", { configurable: true, get: () => element.isConnected, set() {} });
}

/** Keeps Alpine from starting anything inside `element`, until the returned function is first called. */
export function suspend(element: Internals): () => void {
  let isSuspended = true;
  element._x_ignore = true;
  return () => {
    if (isSuspended) element._x_ignore = undefined;
    isSuspended = false;
  };
}

export function onDestroy(element: Element, cleanup: () => void): void {
  Alpine.onElRemoved(element as HTMLElement, cleanup);
}

export function destroy(element: Element): void {
  Alpine.destroyTree(element as HTMLElement);
}
