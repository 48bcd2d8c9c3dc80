// The scope of the menu's items, which may call `openRoute` and set `isOpen`.
Alpine.data("onscreenMenu", () => ({
  isOpen: false,

  openRoute(path, options) {
    this.closeAndReturn();
    space.router.goTo(path, options);
  },

  closeAndReturn() {
    this.isOpen = false;
    this.$refs.toggle.focus({ preventScroll: true });
  },

  closeIfLeft({ currentTarget, relatedTarget }) {
    if (relatedTarget && !currentTarget.contains(relatedTarget)) this.isOpen = false;
  },

  /** Moves the focus through the items, and round from the last to the first. */
  async step(direction) {
    this.isOpen = true;
    await this.$nextTick();
    const items = [...this.$refs.items.querySelectorAll("a[href], button:enabled")].filter((item) => item.offsetParent);
    const position = items.indexOf(document.activeElement);
    const next = position < 0 ? Math.min(direction, 0) : (position + direction) % items.length;
    items.at(next)?.focus();
  },
}));
