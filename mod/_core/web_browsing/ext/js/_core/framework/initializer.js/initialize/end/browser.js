const METHODS = "open close list raise navigate back forward reload read dom waitFor click type select submit scroll";

export default function installBrowser() {
  const stubs = METHODS.split(" ").map((name) => [
    name,
    async (...args) => (await import("/mod/_core/web_browsing/browser.js"))[name](...args),
  ]);
  space.browser = Object.fromEntries(stubs);
}
