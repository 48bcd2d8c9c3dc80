import { remember } from "../core/collections.ts";
import type { PackedStyle } from "../core/wire.ts";
import { registry } from "./registry.ts";
import { reportError } from "./report.ts";
import { batchSoon, unbatch } from "./style-batches.ts";
import { PATIENCE_MS, waitAtMost } from "./timing.ts";

interface LiveStyle {
  element: HTMLElement;
  users: number;
  /** Present until the style applies, or has been given up on. */
  loading?: Promise<void>;
}

const live = new Map<string, LiveStyle>();

/** Keeps a style in the document until its last user releases it. */
export function retainStyle(key: string, owner: string): Promise<void> | undefined {
  const style = remember(live, key, () => insert(registry.styles.get(key) as PackedStyle, owner));
  style.users++;
  return style.loading;
}

export function releaseStyle(key: string): void {
  const style = live.get(key) as LiveStyle;
  if (--style.users > 0) return;
  unbatch(style.element);
  style.element.remove();
  live.delete(key);
}

/** Keeps every style in its place in the cascade while its users remount, until the returned function is called. */
export function holdStyles(): () => void {
  const keys = [...live.keys()];
  for (const style of live.values()) style.users++;
  return () => keys.forEach(releaseStyle);
}

/** Gives a style that is in use its new text, in its old place in the cascade. */
export function refreshStyle(key: string): void {
  const element = live.get(key)?.element;
  const css = registry.styles.get(key)?.css;
  if (!element || css === undefined || element.textContent === css) return;
  unbatch(element);
  element.textContent = css;
}

function insert({ css, attributes = [], loads }: PackedStyle, owner: string): LiveStyle {
  const element = document.createElement(css === undefined ? "link" : "style");
  for (const [name, value] of attributes) element.setAttribute(name, value);
  element.textContent = css ?? "";
  const style: LiveStyle = { element, users: 0 };

  if (loads) {
    const complain = (): void => {
      const name = element.getAttribute("href") ?? "that it imports";
      if (element.isConnected) reportError(owner, `is shown without the stylesheet ${name}, which did not load.`);
    };
    const settled = new Promise<void>((resolve) => {
      element.onload = () => resolve();
      element.onerror = () => resolve(complain());
    });
    style.loading = waitAtMost(PATIENCE_MS, settled, complain).then(() => {
      style.loading = undefined;
    });
  }
  document.head.append(element);
  if (!loads && attributes.length === 0) batchSoon(element as HTMLStyleElement);
  return style;
}
