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
const texts = new Set([...markup, ...components.flatMap(([, { html }]) => html ?? [])]);
const headStart: HeadStart = { manifest, templates: new Map([...texts].map((html) => [html, parseMarkup(html)])) };
Object.assign(element, { headStart });
