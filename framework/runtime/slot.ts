import { Alpine, addDirective, destroy, isBound, onDestroy, parentOf, removeDirective } from "./alpine.ts";
import { manifest } from "./manifest.ts";
import { Mount, ownChildren, type Pending, walking } from "./mount.ts";
import { isEndless } from "./recursion.ts";
import { reportError } from "./report.ts";

/** Deeper mounts continue in a microtask, so that recursion cannot overflow the stack. */
const MAX_STACKED_MOUNTS = 48;
const SWEEP_DELAY_MS = 100;
const MOUNT_DIRECTIVE = "x-space-mount";

/** What tells `<x-extension>` from `<x-component>`. */
export interface SlotKind {
  tag: string;
  /** The attribute that says what to show. */
  attribute: string;
  /** What the attribute names, and the file that answers for it. `owner` is the enclosing file. */
  resolve(value: string, owner: string): { key: string; file: string };
  /** Shows the mount's content, or else `fallback`. */
  fill(mount: Mount, fallback: Node[]): Pending;
  /** Called with `false` when a mount ends, and with `true` when the next is in place. */
  setReady(mount: Mount, isReady: boolean): void;
}

const kinds = new Map<string, SlotKind>();
export const slots = new Map<Element, Slot>();
let stackedMounts = 0;

// Observers, and not custom elements: upgrading those costs a long list a tenth of its time.
const attributeObserver = new MutationObserver((records) => {
  for (const { target } of records) {
    const slot = slots.get(target as Element);
    if (slot?.mount) slot.update();
  }
});
const removalObserver = new MutationObserver(() => {
  removalObserver.disconnect();
  setTimeout(sweep, SWEEP_DELAY_MS);
});

/** Controls one `<x-extension>` or `<x-component>` for as long as Alpine has it started. */
class Slot {
  mount: Mount | undefined;
  readonly #element: HTMLElement;
  readonly #kind: SlotKind;
  /** The mount whose markup holds this element outright. */
  readonly #holder: Mount | undefined;
  readonly #fallback: ChildNode[] = [];
  /** A seam's wrapper has no fallback. Any children that it comes with are its component's markup. */
  readonly #isWrapper: boolean;

  constructor(element: HTMLElement, kind: SlotKind, holder: Mount | undefined, isWrapper: boolean) {
    this.#element = element;
    this.#isWrapper = isWrapper;
    this.#kind = kind;
    this.#holder = holder;
    if (isWrapper || !element.firstChild) return;
    // Taken out before Alpine walks into it, so that a fallback that is not needed never starts.
    this.#fallback = ownChildren(element);
    Alpine.mutateDom(() => {
      for (const node of this.#fallback) node.remove();
    });
  }

  /** Does nothing if a directive before it has had the element removed. */
  start(): Pending {
    return slots.get(this.#element) === this ? this.update() : undefined;
  }

  update(force = false): Pending {
    const element = this.#element;
    const kind = this.#kind;
    const parent = this.mount ? this.mount.parent : (this.#holder ?? closestMount(parentOf(element)));
    const { key, file } = kind.resolve(element.getAttribute(kind.attribute) ?? "", parent?.file ?? manifest.page);
    if (key === this.mount?.key && !force) return undefined;

    this.#endMount();
    const isUnconditional = Boolean(this.#holder) && !isBound(element, kind.attribute);
    const mount = new Mount(element, key, file, parent, isUnconditional);
    mount.hasMarkup = this.#isWrapper && element.hasChildNodes();
    this.mount = mount;

    const isStopped = key !== "" && isEndless(mount);
    if (isStopped) mount.clear();
    const pending = isStopped ? undefined : this.#fill(mount);
    return pending ? pending.then(() => this.#finish(mount)) : this.#finish(mount);
  }

  #finish(mount: Mount): undefined {
    mount.isReady = true;
    if (mount.isLive) this.#kind.setReady(mount, true);
  }

  /** Leaves the element as it was written, so that it can be started again. */
  stop(): void {
    slots.delete(this.#element);
    this.#endMount();
    this.mount = undefined;
    if (this.#fallback.length > 0) Alpine.mutateDom(() => this.#element.prepend(...this.#fallback));
  }

  #fill(mount: Mount): Pending {
    if (stackedMounts >= MAX_STACKED_MOUNTS) return Promise.resolve().then(() => mount.isLive && this.#fill(mount));
    stackedMounts++;
    try {
      return this.#kind.fill(mount, this.#fallback)?.catch((error) => this.#fail(mount, error));
    } catch (error) {
      return this.#fail(mount, error);
    } finally {
      stackedMounts--;
    }
  }

  #fail(mount: Mount, error: unknown): Pending {
    reportError(
      mount.file,
      mount.file === mount.key ? "is not shown." : `lacks the seam "${mount.key}".`,
      error ?? String(error),
    );
    if (!mount.isLive) return undefined;
    mount.clear();
    return mount.show(this.#fallback);
  }

  #endMount(): void {
    if (!this.mount) return;
    this.#kind.setReady(this.mount, false);
    this.mount.end();
  }
}

function closestMount(start: Element | null): Mount | undefined {
  for (let element = start; element; element = parentOf(element)) {
    const mount = slots.get(element)?.mount;
    if (mount) return mount;
  }
  return undefined;
}

/** The component, or else the page, whose markup holds `element`. */
export function ownerOf(element: Element | undefined): string {
  return closestMount(element ? parentOf(element) : null)?.file ?? manifest.page;
}

/** Has the seams and components within `root` follow their attributes. Of several changes, the last one mounts. */
export function watchAttributes(root: Node): void {
  attributeObserver.observe(root, {
    subtree: true,
    attributeFilter: [...kinds.values()].map((kind) => kind.attribute),
  });
}

/** Alpine misses a removal when an element is moved into a new one, which is removed in the same task. */
function sweep(): void {
  removalObserver.observe(document, { subtree: true, childList: true });
  for (const element of slots.keys()) {
    // Injected content may be out of the document while its template is in it.
    if (!element.isConnected && !Alpine.findClosest(element, (ancestor) => ancestor.isConnected)) destroy(element);
  }
}

/** Takes charge of an element if it is a seam or a component. It must start after the directives around and on it. */
export function adopt(element: HTMLElement, holder: Mount | undefined, isWrapper = false): void {
  const kind = kinds.get(element.localName);
  if (!kind || slots.has(element)) return;
  const slot = new Slot(element, kind, holder, isWrapper);
  slots.set(element, slot);
  onDestroy(element, () => slot.stop());

  if (holder) {
    holder.inner ??= [];
    holder.inner.push(slot);
  } else addDirective(element, MOUNT_DIRECTIVE);
}

export function installSlots(slotKinds: SlotKind[]): void {
  for (const kind of slotKinds) kinds.set(kind.tag, kind);
  watchAttributes(document);
  setTimeout(sweep, SWEEP_DELAY_MS);

  Alpine.interceptInit((element) => adopt(element, walking));
  const start: Alpine.DirectiveCallback = (element) => void slots.get(element)?.start();
  start.inline = (element) => removeDirective(element, MOUNT_DIRECTIVE);
  Alpine.directive("space-mount", start);
}
