import { openBoard, routedSpaceId } from "/mod/_core/spaces/shown.js";

const SPACES = "listSpaces createSpace openSpace updateSpace removeSpace listWidgets upsertWidget removeWidget";
const CURRENT = "renderWidget readWidget patchWidget removeWidget listWidgets arrangeWidgets";

/** The code arrives on first use. A call concerns the space that was open when it was made. */
function stubs(group, names) {
  const stub =
    (name) =>
    async (...args) => {
      const spaceId = routedSpaceId();
      const api = await import("/mod/_core/spaces/api.js");
      return api[group](spaceId)[name](...args);
    };
  return Object.fromEntries(names.split(" ").map((name) => [name, stub(name)]));
}

export default function installSpaces() {
  space.spaces = stubs("spaces", SPACES);
  space.current = {
    ...stubs("current", CURRENT),
    get id() {
      return openBoard()?.id;
    },
  };
}
