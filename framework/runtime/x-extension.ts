import { remember } from "../core/collections.ts";
import { toAddress } from "../core/paths.ts";
import { Alpine, destroy, markStarted } from "./alpine.ts";
import { followGates } from "./gates.ts";
import { lookUpSeam } from "./lookup.ts";
import { filledSeams } from "./manifest.ts";
import type { Mount, Pending } from "./mount.ts";
import { registry } from "./registry.ts";
import { adopt, type SlotKind, slots } from "./slot.ts";
import { markupOf } from "./x-component.ts";

export const READY_ATTRIBUTE = "data-space-extension-ready";

export const wrappersById = new Map<string, DocumentFragment>();

export const extension: SlotKind = {
  tag: "x-extension",
  attribute: "id",
  resolve: (id, owner) => ({ key: id, file: owner }),
  fill,
  setReady({ element }, isReady) {
    if (isReady) element.setAttribute(READY_ATTRIBUTE, "true");
    else element.removeAttribute(READY_ATTRIBUTE);
  },
};

function fill(mount: Mount, fallback: Node[]): Pending {
  const id = mount.key;
  if (!filledSeams.has(id)) return mount.show(fallback);

  const contributions = registry.seams.get(id);
  if (!contributions) {
    return mount.persist(`The seam "${id}"`, () => lookUpSeam(id))?.then(() => mount.isLive && fill(mount, fallback));
  }
  const isGated = registry.gates.size > 0 && contributions.some((path) => registry.gates.has(path));
  const shown = isGated ? followGates(mount, refill) : contributions;
  if (shown.length === 0) return mount.show(fallback);

  const create = (): DocumentFragment => createWrappers(shown);
  const wrappers = isGated ? create() : remember(wrappersById, id, create).cloneNode(true);
  for (let wrapper = wrappers.firstChild; wrapper; wrapper = wrapper.nextSibling) {
    adoptWrapper(wrapper as Element, mount);
  }
  mount.insert([wrappers]);
  return mount.startInner();
}

/** Removes, adds and moves wrappers, so that the contributions that stay keep their state. */
export function refill(mount: Mount, contributions: string[]): void {
  const children = [...mount.element.children].filter((child) => slots.get(child)?.mount?.parent === mount);
  const wrappers = new Map(children.map((child) => [slots.get(child)?.mount?.key, child]));
  // Otherwise it shows its fallback, or is still waiting for its list.
  if (!contributions.some((path) => wrappers.has(path))) {
    slots.get(mount.element)?.update(true);
    return;
  }

  Alpine.mutateDom(() => {
    const kept = new Set<unknown>(contributions);
    for (const [path, wrapper] of wrappers) {
      if (kept.has(path)) continue;
      destroy(wrapper);
      wrapper.remove();
    }
    let previous: Element | undefined;
    for (const path of contributions) {
      const wrapper = wrappers.get(path) ?? adoptWrapper(createWrapper(path), mount);
      const next = previous ? previous.nextElementSibling : mount.element.firstElementChild;
      if (wrapper !== next) mount.element.insertBefore(wrapper, next);
      previous = wrapper;
    }
  });
  mount.startInner();
}

function createWrappers(contributions: string[]): DocumentFragment {
  const fragment = document.createDocumentFragment();
  for (const path of contributions) fragment.append(createWrapper(path));
  return fragment;
}

function createWrapper(path: string): Element {
  const wrapper = document.createElement("x-component");
  wrapper.setAttribute("path", toAddress(path));
  // Where nothing has to be waited for, a seam is then one clone and one insertion, however many fill it.
  const packed = registry.components.get(path);
  if (packed && !packed.scripts && !packed.classic && !packed.styles) wrapper.append(markupOf(packed));
  return wrapper;
}

/** A wrapper has no directives, so Alpine is spared a walk over it. */
function adoptWrapper(wrapper: Element, seam: Mount): Element {
  markStarted(wrapper);
  adopt(wrapper as HTMLElement, seam, true);
  return wrapper;
}
