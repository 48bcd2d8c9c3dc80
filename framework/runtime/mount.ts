import { Alpine, destroy, isTeleported } from "./alpine.ts";
import { Unreachable } from "./network.ts";
import { reportError } from "./report.ts";
import { backOff, PATIENCE_MS, waitAtMost } from "./timing.ts";

const FIRST_RETRY_MS = 2000;
const LAST_RETRY_MS = 30_000;

/** Work that is done already, or a promise of it. What is cached mounts with no pause. */
export type Pending = Promise<unknown> | undefined;

/** The mount whose own markup Alpine is walking right now. */
export let walking: Mount | undefined;

/** One showing of a seam or component in an element, from the first request to the teardown. */
export class Mount {
  readonly element: HTMLElement;
  /** A seam's id or a component's path. */
  readonly key: string;
  /** The component whose file answers for what goes wrong here. */
  readonly file: string;
  readonly parent: Mount | undefined;
  /** Whether the parent's markup always holds this, with no `x-if`, `x-for` or binding between. */
  readonly isUnconditional: boolean;
  readonly isInHead: boolean;
  isLive = true;
  /** Set where the seam around it has brought its markup along. */
  hasMarkup = false;
  isReady = false;
  /** The seams and components that were met in the markup, and start when the rest of it has. */
  inner: { start(): Pending }[] | undefined;
  #cleanups: (() => void)[] | undefined;

  constructor(element: HTMLElement, key: string, file: string, parent: Mount | undefined, isUnconditional: boolean) {
    this.element = element;
    this.key = key;
    this.file = file;
    this.parent = parent;
    this.isUnconditional = isUnconditional;
    this.isInHead = parent?.isInHead ?? element.parentElement === document.head;
  }

  insert(nodes: Node[]): void {
    Alpine.mutateDom(() => this.element.prepend(...nodes));
  }

  /** Starts the markup in a walk of its own, so that a directive that throws stops only this file. */
  start(): Pending {
    try {
      // With a walker of our own, Alpine uses the first argument only to search upwards for `x-ignore`, as it has before.
      Alpine.initTree(document.documentElement, (_, visit) => {
        walking = this;
        for (let child = this.element.firstElementChild; child; child = child.nextElementSibling) {
          Alpine.walk(child as HTMLElement, visit);
        }
        walking = undefined;
      });
    } catch (error) {
      walking = undefined;
      reportError(this.file, "has markup that could not start. Check its directives.", error);
    }
    return this.startInner();
  }

  startInner(): Pending {
    if (!this.inner) return undefined;
    let waits: Promise<unknown>[] | undefined;
    for (const slot of this.inner.splice(0)) {
      const pending = slot.start();
      if (!pending) continue;
      waits ??= [];
      waits.push(pending);
    }
    // One slow file must not keep the seams around it from being ready.
    return waits && waitAtMost(PATIENCE_MS, Promise.all(waits));
  }

  show(nodes: Node[]): Pending {
    if (nodes.length === 0) return undefined;
    this.insert(nodes);
    return this.start();
  }

  /** Runs `load` until the network lets it through, or nobody wants the result any more. */
  persist(subject: string, load: () => Pending, delay = FIRST_RETRY_MS): Pending {
    return load()?.catch(async (error) => {
      if (!(error instanceof Unreachable)) throw error;
      reportError(subject, "is not shown yet, and will be tried again.", error);
      await backOff(delay);
      if (this.isLive) await this.persist(subject, load, Math.min(delay * 2, LAST_RETRY_MS));
    });
  }

  onEnd(cleanup: () => void): void {
    this.#cleanups ??= [];
    this.#cleanups.push(cleanup);
  }

  end(): void {
    this.isLive = false;
    this.clear();
    for (const cleanup of this.#cleanups ?? []) cleanup();
  }

  clear(): void {
    if (this.element.firstChild) Alpine.mutateDom(() => this.#removeChildren());
  }

  #removeChildren(): void {
    for (const node of ownChildren(this.element)) {
      try {
        if (node instanceof Element) destroy(node);
      } catch (error) {
        reportError(this.file, "threw while it was being removed.", error);
      }
      node.remove();
    }
  }
}

/** An element's children, less those that others have injected. */
export function ownChildren(element: Element): ChildNode[] {
  return [...element.childNodes].filter((node) => !isTeleported(node));
}
