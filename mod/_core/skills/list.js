import { latestOnly, source } from "./source.js";

const PAGE_SIZE = 50;

Alpine.data("skillsList", () => ({
  skills: undefined,
  total: 0,
  failure: "",
  load: latestOnly(source.list),
  unsubscribe: undefined,

  init() {
    this.unsubscribe = space.context.subscribe(() => this.refresh());
    for (const filter of ["page.search", "page.visibility"]) this.$watch(filter, () => this.turnTo(0));
    this.refresh();
  },

  destroy() {
    this.unsubscribe();
  },

  async refresh() {
    const { search, visibility, offset } = this.page;
    const outcome = await this.load({ search, visibility, offset, limit: PAGE_SIZE });
    if (!outcome) return;
    this.failure = outcome.failure;
    if (!outcome.value) return;
    this.skills = outcome.value.skills;
    this.total = outcome.value.total;
    // The last page has lost its last skill.
    if (offset > 0 && this.skills.length === 0) this.turn(-1);
  },

  get hasNext() {
    return this.page.offset + PAGE_SIZE < this.total;
  },

  get count() {
    const { offset } = this.page;
    if (this.total > PAGE_SIZE)
      return `${offset + 1} to ${Math.min(offset + PAGE_SIZE, this.total)} of ${this.total} skills`;
    return ["No skill matches.", "1 skill"][this.total] ?? `${this.total} skills`;
  },

  turn(pages) {
    this.turnTo(Math.max(0, this.page.offset + pages * PAGE_SIZE));
    scrollTo(0, 0);
  },

  turnTo(offset) {
    this.page.offset = offset;
    this.refresh();
  },
}));
