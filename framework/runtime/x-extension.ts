import { remember } from "../core/collections.ts";
import { toAddress } from "../core/paths.ts";
import { markStarted } from "./alpine.ts";
import { lookUpSeam } from "./lookup.ts";
import { filledSeams } from "./manifest.ts";
import type { Mount, Pending } from "./mount.ts";
import { registry } from "./registry.ts";
import { adopt, type SlotKind } from "./slot.ts";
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
  if (contributions.length === 0) return mount.show(fallback);

  const wrappers = remember(wrappersById, id, () => createWrappers(contributions)).cloneNode(true) as DocumentFragment;
  for (let wrapper = wrappers.firstElementChild; wrapper; wrapper = wrapper.nextElementSibling) {
    adoptWrapper(wrapper, mount);
  }
  mount.insert([wrappers]);
  return mount.startInner();
}

function createWrappers(contributions: string[]): DocumentFragment {
  const fragment = document.createDocumentFragment();
  for (const path of contributions) fragment.append(createWrapper(path));
  return fragment;
}

export function createWrapper(path: string): Element {
  const wrapper = document.createElement("x-component");
  wrapper.setAttribute("path", toAddress(path));
  // Where nothing has to be waited for, a seam is then one clone and one insertion, however many fill it.
  const packed = registry.components.get(path);
  if (packed && !packed.scripts && !packed.classic && !packed.styles) wrapper.append(markupOf(packed));
  return wrapper;
}

/** A wrapper has no directives, so Alpine is spared a walk over it. */
export function adoptWrapper(wrapper: Element, seam: Mount): Element {
  markStarted(wrapper);
  adopt(wrapper as HTMLElement, seam, true);
  return wrapper;
}
