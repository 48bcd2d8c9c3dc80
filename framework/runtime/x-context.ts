import { Alpine } from "./alpine.ts";
import { getTags } from "./context.ts";
import { manifest } from "./manifest.ts";
import { reportError } from "./report.ts";

type Subscriber = (tags: string[]) => void;

/** Each subscriber, with the tags that it last knew. */
const subscribers = new Map<Subscriber, string>();
let isQueued = false;
let revision: { value: number } | undefined;
let cachedTags: string[] | undefined;

/** As `getTags`, for callers that ask once for each row of a list. */
export function currentTags(): string[] {
  cachedTags ??= getTags();
  return cachedTags;
}

/** Calls `subscriber` after each change of the tags, until the returned function is called. */
export function subscribe(subscriber: Subscriber): () => void {
  subscribers.set(subscriber, currentTags().join());
  return () => void subscribers.delete(subscriber);
}

function queueNotice(): void {
  cachedTags = undefined;
  if (isQueued || subscribers.size === 0) return;
  isQueued = true;
  queueMicrotask(notify);
}

function notify(): void {
  isQueued = false;
  for (const [subscriber, known] of subscribers) {
    // One subscriber may change the tags for the next.
    const tags = currentTags();
    const current = tags.join();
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
