import { Alpine, destroy, forwardedEvents, onDestroy, surviveRemoval, teleportFrom, withRendered } from "./alpine.ts";
import { reportError } from "./report.ts";
import { ownerOf, watchAttributes } from "./slot.ts";
import { READY_ATTRIBUTE } from "./x-extension.ts";

/** The DOM method that puts content in its place, named from the target. */
export type Position = "before" | "after" | "append";

/** The injections that lie in each element, which must leave it before it is destroyed. */
const guests = new WeakMap<Element, Set<Injection>>();

/** The content of one `<template x-inject>`, which lives as long as the template does. */
export class Injection {
  readonly template: HTMLTemplateElement;
  readonly selector: string;
  readonly #position: Position;
  /** Set for `#a` and `[id="a/b"]`, which are by far the commonest, and need no search. */
  readonly #id: string | undefined;
  #roots: Element[] | undefined;
  #target: Element | undefined;
  #host: Element | undefined;
  /** Set where the target matches only without the content in it, as with `:empty`. */
  #spoilsSelector = false;

  constructor(template: HTMLTemplateElement, selector: string, position: Position) {
    this.template = template;
    this.selector = selector;
    this.#position = position;
    const [, plainId, , quotedId] = /^(?:#([\w-]+)|\[id=(['"])([^\\'"]*)\2\])$/.exec(selector) ?? [];
    this.#id = plainId ?? quotedId;
  }

  get isPlaced(): boolean {
    return this.#target !== undefined;
  }

  /** Brings the content to where the selector points now. */
  follow(): void {
    if (this.#isInPlace()) {
      this.#protect();
      return;
    }
    const previous = this.#target?.matches(this.selector) ? undefined : this.#target;
    this.#park();
    if (this.#id !== undefined && !document.getElementById(this.#id)) return;
    const target = [...document.querySelectorAll(this.selector)].find((match) => this.#accepts(match));
    this.#spoilsSelector = target === previous;
    if (target) this.#place(target);
  }

  end(): void {
    this.#park();
    this.#discard();
  }

  #accepts(target: Element): boolean {
    const isUnreadySeam = target.localName === "x-extension" && !target.hasAttribute(READY_ATTRIBUTE);
    return !isUnreadySeam && !this.#roots?.some((root) => root.contains(target));
  }

  #hostFor(target: Element): Element | null {
    return this.#position === "append" ? target : target.parentElement;
  }

  #isInPlace(): boolean {
    const target = this.#target;
    if (!target?.isConnected || !this.#roots) return false;
    const isTarget = this.#spoilsSelector || target.matches(this.selector);
    const host = this.#hostFor(target);
    return isTarget && this.#accepts(target) && this.#roots.every((root) => root.parentElement === host);
  }

  #place(target: Element): void {
    const host = this.#hostFor(target);
    if (!host) return;
    const isNew = !this.#roots;
    this.#roots ??= this.#createRoots();
    this.#target = target;
    this.#enter(host);
    Alpine.mutateDom(() => target[this.#position](...this.#nodes()));
    if (isNew) this.#start(this.#roots);
    this.#protect();
  }

  #enter(host: Element): void {
    this.#host = host;
    if (!guests.has(host)) {
      guests.set(host, new Set());
      // Alpine destroys an element before it walks on to its children.
      onDestroy(host, () => {
        for (const guest of guests.get(host) ?? []) guest.#park();
        guests.delete(host);
      });
    }
    guests.get(host)?.add(this);
  }

  /** Takes the content out of the document, alive. */
  #park(): void {
    if (!this.#host) return;
    guests.get(this.#host)?.delete(this);
    this.#host = undefined;
    this.#target = undefined;
    // In a fragment, so that an `x-if` among the roots still has a place beside it.
    const fragment = document.createDocumentFragment();
    Alpine.mutateDom(() => fragment.append(...this.#nodes()));
    watchAttributes(fragment);
  }

  #nodes(): Element[] {
    return this.#roots?.flatMap(withRendered) ?? [];
  }

  /** What an `x-if` or `x-for` among the roots renders comes and goes, so this is done after every change. */
  #protect(): void {
    for (const node of this.#nodes()) {
      teleportFrom(this.template, node);
      surviveRemoval(node);
    }
  }

  #createRoots(): Element[] {
    const roots = [...document.importNode(this.template.content, true).children];
    for (const root of roots) {
      teleportFrom(this.template, root);
      Alpine.addScopeToNode(root, {}, this.template);
      for (const type of forwardedEvents(this.template)) root.addEventListener(type, (event) => this.#forward(event));
    }
    return roots;
  }

  #forward(event: Event): void {
    event.stopPropagation();
    const copy = new (event.constructor as typeof Event)(event.type, event);
    if (!this.template.dispatchEvent(copy)) event.preventDefault();
  }

  #start(roots: Element[]): void {
    for (const root of roots) {
      try {
        Alpine.initTree(root as HTMLElement);
      } catch (error) {
        reportError(ownerOf(this.template), "has injected markup that could not start.", error);
      }
      // `x-html` on the target destroys its children outright. The next `follow` makes them anew.
      onDestroy(root, () => queueMicrotask(() => this.#roots === roots && this.#discard()));
    }
  }

  #discard(): void {
    const roots = this.#roots ?? [];
    this.#roots = undefined;
    Alpine.mutateDom(() => {
      for (const root of roots) {
        destroy(root);
        root.remove();
      }
    });
  }
}
