// Where happy-dom differs from a browser in ways that ordinary modules meet.
import { type DefaultTreeAdapterTypes as Ast, parseFragment } from "parse5";

const mended = new WeakSet<object>();

/** Builds markup as a browser parses it. happy-dom's own parser moves a `<template>` out of a table. */
export function parseMarkup(html: string): DocumentFragment {
  const fragment = document.createDocumentFragment();
  appendAll(fragment, parseFragment(html).childNodes);
  return fragment;
}

function appendAll(parent: Node, nodes: Ast.ChildNode[]): void {
  for (const node of nodes) {
    if ("tagName" in node) parent.appendChild(createElement(node));
    else if ("value" in node) parent.appendChild(document.createTextNode(node.value));
  }
}

function createElement(node: Ast.Element): Element {
  const element = document.createElementNS(node.namespaceURI, node.tagName);
  // Unlike `setAttribute`, this takes a name such as `@click`.
  for (const { name, value } of node.attrs)
    element.setAttributeNode(Object.assign(document.createAttribute(name), { value }));
  if ("content" in node) appendAll((element as HTMLTemplateElement).content, (node as Ast.Template).content.childNodes);
  else appendAll(element, node.childNodes);
  return element;
}

function redefine(prototype: object, name: string, change: (original: PropertyDescriptor) => PropertyDescriptor): void {
  const original = Object.getOwnPropertyDescriptor(prototype, name) ?? {};
  Object.defineProperty(prototype, name, { ...original, ...change(original) });
}

/** Call it with a window in place. Its classes are shared by all windows. */
export function mendHappyDom(): void {
  if (mended.has(Element.prototype)) return;
  mended.add(Element.prototype);

  // It shows nothing for 0, which is what `x-text` sets for a count of zero.
  redefine(Element.prototype, "textContent", ({ set }) => ({
    set(value) {
      set?.call(this, String(value ?? ""));
    },
  }));
  redefine(HTMLTemplateElement.prototype, "innerHTML", () => ({
    set(this: HTMLTemplateElement, html) {
      this.content.replaceChildren(parseMarkup(html));
    },
  }));
  // DOMPurify asks `Node`'s own getter, which here leaves the answer to each subclass.
  redefine(Node.prototype, "nodeName", () => ({
    get(this: Node) {
      return this instanceof Element
        ? this.tagName
        : ({ 3: "#text", 8: "#comment", 9: "#document" }[this.nodeType] ?? "#document-fragment");
    },
  }));
  HTMLElement.prototype.showPopover ??= () => {};
  HTMLElement.prototype.hidePopover ??= () => {};
}
