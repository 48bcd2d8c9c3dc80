import { read } from "./documentation.js";
import { groups } from "./map.js";
import { hrefOf, renderPage } from "./render.js";

Alpine.data("documentation", () => ({
  groups,
  hrefOf,
  failure: "",
  query: "",
  /** The outcome of the search for `query`, while there is one. */
  found: undefined,

  get page() {
    return this.$router.getParam("page");
  },

  init() {
    this.$watch("page", () => this.show({ takesFocus: true }));
    this.$watch("query", () => this.search());
    this.$nextTick(() => this.show());
  },

  async show({ takesFocus = false } = {}) {
    const { page } = this;
    const { article } = this.$refs;
    let content = "";
    let failure = "";
    try {
      if (page) content = renderPage(page, await read(page));
    } catch (error) {
      failure = error.message;
    }
    if (page !== this.page || !article?.isConnected) return;
    this.failure = failure;
    article.replaceChildren(content);
    if (takesFocus) article.focus({ preventScroll: true });
    await this.$nextTick();
    this.scrollToAnchor();
  },

  /** The router has looked for it already, but in the page that was showing then. */
  scrollToAnchor() {
    const anchor = location.hash.split("#")[2];
    const headings = [...(this.$refs.article?.querySelectorAll("[id]") ?? [])];
    headings.find(({ id }) => encodeURIComponent(id) === anchor)?.scrollIntoView();
  },

  async search() {
    const { query } = this;
    let found;
    try {
      if (query.trim()) found = await (await import("./search.js")).search(query);
    } catch (error) {
      found = { results: [], unread: [`any page (${error.message})`] };
    }
    if (query === this.query) this.found = found;
  },

  /** A link to the address that is open causes no navigation. */
  noteClick({ target }) {
    if (target.closest("a")?.href === location.href) this.leaveSearch();
  },

  /** A result may lie in the page that is open, and hidden behind the results. */
  async leaveSearch() {
    if (!this.found) return;
    this.query = "";
    this.found = undefined;
    await this.$nextTick();
    this.$refs.article?.focus({ preventScroll: true });
    this.scrollToAnchor();
  },
}));
