export const BLANK = "about:blank";

/** The full address for `url`. It throws for one that no window may open. */
export function resolveAddress(url) {
  const text = url instanceof URL ? url.href : url;
  if (typeof text !== "string" || text.trim() === "") throw new Error("An address must be text, and not empty.");
  // A module file's address lies under the app's base, as it does in an import.
  const address = URL.parse(text.replace(/^\/mod\//, "mod/"), location.origin + space.app.base);
  if (!address) throw new Error(`${JSON.stringify(text)} is not an address.`);
  if (address.href !== BLANK && !["http:", "https:"].includes(address.protocol)) {
    throw new Error(`A window opens only http, https and ${BLANK}, and not "${address.protocol}" addresses.`);
  }
  if (address.username || address.password) throw new Error("A window opens no address with a name or password in it.");
  return address.href;
}

/** People leave out the scheme. To them `example.org/a` is a site, and `page.html` is still a page of the app. */
export function completeTyped(typed) {
  const text = typed.trim();
  const [start] = text.split(/[/?#]/);
  if (/^(localhost|\d+(\.\d+){3})(:\d+)?$/i.test(start)) return `http://${text}`;
  const isHost = /^[^\s.:]+(\.[^\s.:]+)+(:\d+)?$/.test(start) && !/\.html?$/i.test(start);
  return isHost ? `https://${text}` : text;
}
