import { Board } from "./board/board.js";
import { isRouted, routedSpaceId, shown } from "./shown.js";

Alpine.data("spacesRoute", () => ({
  get showsList() {
    return isRouted() && !routedSpaceId();
  },

  /** None or one. As the key of an `x-for`, it gives each space a view of its own. */
  get routedIds() {
    return [routedSpaceId()].filter(Boolean);
  },
}));

Alpine.data("spaceView", (id) => {
  // Outside the data, since Alpine's proxies cannot reach private fields.
  let board;
  return {
    state: {},
    dialog: null,

    start(element) {
      board = new Board(id, element, ({ id: widgetId, name }) => {
        this.dialog = { kind: "remove", name, spaceId: id, widgetId };
      });
      shown.board = board;
      this.state = board.state;
    },

    destroy() {
      board?.destroy();
      if (shown.board === board) shown.board = undefined;
    },

    refresh: () => board.refresh(),

    /** A space or comma in a folder's name would split the tag, and switch others on. */
    get idForTag() {
      return id.replace(/[\s,]/g, encodeURIComponent);
    },
  };
});
