import { listSpaces } from "./stored/list-spaces.js";
import { SPACES_FOLDER, touches } from "./stored/paths.js";

Alpine.data("spacesList", () => {
  let watching;
  let latestLoad = 0;
  return {
    spaces: null,
    problem: "",
    dialog: null,

    init() {
      const onChange = (paths) => touches(paths, SPACES_FOLDER) && this.load();
      // If watching fails, so does the load, which says why.
      watching = space.api.fileWatch(onChange).catch(() => {});
      this.load();
    },

    destroy() {
      watching.then((stop) => stop?.());
    },

    async load() {
      const thisLoad = ++latestLoad;
      const outcome = await listSpaces().then(
        (spaces) => ({ spaces, problem: "" }),
        (error) => ({ problem: `The spaces could not be listed. ${error.message}` }),
      );
      if (thisLoad === latestLoad) Object.assign(this, outcome);
    },
  };
});
