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

/** Ancestors as Alpine sees them: teleported content belongs to its template, and a shadow tree to its host. */
export function parentOf(element: Internals): Element | null {
  return element._x_teleportBack ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host ?? null;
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
  const rendered = element._x_currentIfEl ? [element._x_currentIfEl] : rowsOf(element);
  return [element, ...rendered.flatMap(withRendered)];
}

/** Alpine lists new rows last. Its list is put in the document's order, which it then keeps if the rows are taken out. */
function rowsOf({ _x_lookup: rows, parentNode }: Internals): Element[] {
  if (!rows) return [];
  const keys = new Map([...rows].map(([key, row]) => [row, key]));
  for (let row = parentNode?.firstElementChild; row; row = row.nextElementSibling) {
    if (keys.has(row) && rows.delete(keys.get(row))) rows.set(keys.get(row), row);
  }
  return [...rows.values()];
}

/** Makes the running effect follow each bound attribute, also one that is absent for now. */
export function followBindings(element: Internals): void {
  Object.values(element._x_bindings ?? {});
}

export function isBound(element: Internals, attribute: string): boolean {
  return element._x_bindings?.[attribute] !== undefined;
}

/** Has Alpine run a directive on the element that it is about to start, with no attribute to show. */
export function addDirective(element: Internals, name: string): void {
  element._x_virtualDirectives = { ...element._x_virtualDirectives, [name]: "" };
}

/** Otherwise Alpine would run it again, and keep one more cleanup, at each change of any attribute. */
export function removeDirective(element: Internals, name: string): void {
  delete element._x_virtualDirectives?.[name];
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

/** An effect that throws when it runs again would stop Alpine's one queue, and so every binding of the page, for good. */
export function containEffects(onThrow: (error: unknown) => void): void {
  const { effect, reactive, release, raw } = Alpine;
  function containedEffect(run: () => unknown): unknown {
    let isQueued = false;
    const reference = effect(() => {
      try {
        return run();
      } catch (error) {
        if (!isQueued) throw error;
        return onThrow(error);
      }
    });
    isQueued = true;
    return reference;
  }
  Alpine.setReactivityEngine({ effect: containedEffect as typeof effect, reactive, release, raw });
}

export function onDestroy(element: Element, cleanup: () => void): void {
  Alpine.onElRemoved(element as HTMLElement, cleanup);
}

export function destroy(element: Element): void {
  Alpine.destroyTree(element as HTMLElement);
}
