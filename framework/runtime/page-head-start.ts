// Lies inline in a page of many components. It parses their markup while the runtime is still on its way.
import { MANIFEST_ID, type Manifest } from "../core/wire.ts";
import { parseMarkup } from "./markup.ts";

/** What it leaves on the manifest's element. */
export interface HeadStart {
  manifest: Manifest;
  templates: Map<string, DocumentFragment>;
}

const element = document.getElementById(MANIFEST_ID) as HTMLElement;
const manifest: Manifest = JSON.parse(element.textContent);
const { components = [], markup = [] } = manifest.pack;
const texts = [...markup, ...components.flatMap(([, { html }]) => html ?? [])];

// In one go, since setting up a parser costs more than a component's markup does.
const together = parseMarkup(texts.map((html, index) => `<template id=${index}>${html}</template>`).join(""));
const parsed = [...together.childNodes] as HTMLTemplateElement[];
// Markup that leaves a comment or a template open has run into the next. The runtime then parses each by itself.
const isIntact = parsed.length === texts.length && parsed.every(({ id }, index) => id === String(index));
const templates = new Map(isIntact ? parsed.map(({ content }, index) => [texts[index] as string, content]) : []);
Object.assign(element, { headStart: { manifest, templates } satisfies HeadStart });
