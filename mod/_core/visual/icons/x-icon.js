import { shardOf } from "./shard.js";

const SVG = "http://www.w3.org/2000/svg";
const OWN_PATH = "/mod/_core/visual/icons/x-icon.js";

const shards = new Map();

async function fetchShard(file) {
  const response = await fetch(new URL(`./shards/${file}`, import.meta.url));
  if (!response.ok) throw new Error(`status ${response.status}`);
  return new Map(Object.entries(await response.json()));
}

/** The outlines of a symbol, or `undefined` if there is none of that name. */
async function loadPaths(name) {
  const file = shardOf(name);
  if (!shards.has(file)) shards.set(file, fetchShard(file));
  try {
    return (await shards.get(file)).get(name);
  } catch (error) {
    shards.delete(file);
    throw error;
  }
}

function createSvgElement(tag, attributes) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** Shows the Material Symbol named by `name` or by its text. It is drawn in a shadow root, so the text can change. */
class IconElement extends HTMLElement {
  #svg = createSvgElement("svg", { viewBox: "0 0 24 24", width: "1em", height: "1em", fill: "currentColor" });
  #redraw = () => this.#draw();
  #observer = new MutationObserver(this.#redraw);
  #name = "";

  constructor() {
    super();
    this.#svg.ariaHidden = "true";
    this.attachShadow({ mode: "open" }).append(this.#svg);
  }

  connectedCallback() {
    if (this.hasAttribute("aria-label")) this.role ??= "img";
    this.#observer.observe(this, { attributeFilter: ["name"], childList: true, characterData: true, subtree: true });
    this.#draw();
  }

  disconnectedCallback() {
    this.#observer.disconnect();
    removeEventListener("online", this.#redraw);
  }

  async #draw() {
    const name = (this.getAttribute("name") || this.textContent)
      .trim()
      .toLowerCase()
      .replace(/[\s-]+/g, "_");
    if (name === this.#name) return;
    this.#name = name;
    try {
      const paths = name ? await loadPaths(name) : [];
      if (!paths) this.#warn(`shows nothing for the icon "${name}", which is not the name of a Material Symbol.`);
      if (name === this.#name) this.#svg.replaceChildren(...(paths ?? []).map((d) => createSvgElement("path", { d })));
    } catch (error) {
      this.#warn(`could not fetch the icon "${name}" (${error.message}).`);
      if (name !== this.#name) return;
      this.#name = undefined;
      if (this.isConnected) addEventListener("online", this.#redraw, { once: true });
    }
  }

  #warn(message) {
    const component = Alpine.findClosest(this, (element) => element.localName === "x-component");
    space.report({ severity: "warning", file: component?.getAttribute("path") ?? OWN_PATH, message });
  }
}

customElements.define("x-icon", IconElement);
