import { Alpine } from "./alpine.ts";
import { getTags } from "./context.ts";
import { manifest } from "./manifest.ts";
import { reportError } from "./report.ts";

type Subscriber = (tags: string[]) => void;

/** Each subscriber, with the tags that it last knew. */
const subscribers = new Map<Subscriber, string>();
let isQueued = false;
let revision: { value: number } | undefined;

/** Calls `subscriber` after each change of the tags, until the returned function is called. */
export function subscribe(subscriber: Subscriber): () => void {
  subscribers.set(subscriber, getTags().join());
  return () => void subscribers.delete(subscriber);
}

function queueNotice(): void {
  if (isQueued || subscribers.size === 0) return;
  isQueued = true;
  queueMicrotask(notify);
}

function notify(): void {
  isQueued = false;
  const tags = getTags();
  const current = tags.join();
  for (const [subscriber, known] of subscribers) {
    if (known === current) continue;
    subscribers.set(subscriber, current);
    try {
      subscriber([...tags]);
    } catch (error) {
      reportError(manifest.page, "has a space.context subscriber that threw.", error);
    }
  }
}

function reactiveTags(): string[] {
  if (!revision) {
    const counter = Alpine.reactive({ value: 0 });
    revision = counter;
    subscribe(() => counter.value++);
  }
  // Reading the revision is what makes Alpine run the expression again.
  void revision.value;
  return getTags();
}

class ContextElement extends HTMLElement {
  static observedAttributes = ["data-tags"];

  connectedCallback(): void {
    queueNotice();
  }

  disconnectedCallback(): void {
    queueNotice();
  }

  attributeChangedCallback(): void {
    queueNotice();
  }
}

export function installContext(): void {
  customElements.define("x-context", ContextElement);
  Alpine.magic("tags", reactiveTags);

  const isApp = Reflect.get(globalThis, "spaceDesktop") || matchMedia("(display-mode: standalone)").matches;
  const runtime = isApp ? "app" : "browser";
  const element = document.createElement("x-context");
  Object.assign(element.dataset, { runtime, tags: `runtime-${runtime}` });
  document.head.append(element);
}
