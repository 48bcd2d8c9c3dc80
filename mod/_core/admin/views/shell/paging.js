const PAGE_SIZE = 25;

/** A list with a search and pages. `list()` gives the items, and `textOf(item)` what is searched in. */
Alpine.data("adminPaging", (list, textOf) => ({
  search: "",
  wantedPage: 0,

  get matches() {
    const words = this.search.toLowerCase().split(/\s+/);
    return (list() ?? []).filter((item) => {
      const text = textOf(item).toLowerCase();
      return words.every((word) => text.includes(word));
    });
  },

  get lastPage() {
    return Math.max(Math.ceil(this.matches.length / PAGE_SIZE) - 1, 0);
  },

  /** A removal can take the last page away. */
  get page() {
    return Math.min(this.wantedPage, this.lastPage);
  },

  get shown() {
    const start = this.page * PAGE_SIZE;
    return this.matches.slice(start, start + PAGE_SIZE);
  },

  get summary() {
    const { length } = this.matches;
    if (list() === undefined) return "Loading…";
    if (length === 0) return this.search ? "Nothing matches." : "None yet.";
    const start = this.page * PAGE_SIZE;
    return `${start + 1}–${Math.min(start + PAGE_SIZE, length)} of ${length.toLocaleString("en")}`;
  },
}));
