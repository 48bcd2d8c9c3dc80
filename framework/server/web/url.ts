const MAX_CHARACTERS = 8000;

/** The address that a model means. It throws for one that no web tool opens. */
export function parseWebUrl(written: string): URL {
  const text = written.trim();
  // In `example.org:8080/a`, what comes before the colon is no scheme.
  const hasScheme = /^[a-z][a-z\d+.-]*:(?!\d+([/?#]|$))/i.test(text);
  const url = URL.parse(hasScheme ? text : `https://${text}`);
  if (!url || /^[/.]/.test(text)) {
    throw new Error(`${JSON.stringify(text.slice(0, 200))} is not an address. Give one such as https://example.org/.`);
  }
  return checkWebUrl(url);
}

export function checkWebUrl(url: URL): URL {
  if (!isHttp(url)) throw new Error(`Only http and https addresses are opened, and not "${url.protocol}" ones.`);
  if (url.username || url.password) throw new Error("An address with a name or password in it is not opened.");
  if (url.href.length > MAX_CHARACTERS) throw new Error(`An address has at most ${MAX_CHARACTERS} characters.`);
  return url;
}

function isHttp(url: URL): boolean {
  return url.protocol === "http:" || url.protocol === "https:";
}
