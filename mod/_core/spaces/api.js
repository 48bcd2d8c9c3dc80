// `space.spaces` and `space.current`. Each is made for one call, with the id that the address held at that moment.
import { arrangeWidgets } from "./arrange.js";
import { createSpace, openSpace, removeSpace, updateSpace } from "./spaces.js";
import { listSpaces } from "./stored/list-spaces.js";
import { whenShown } from "./when-shown.js";
import { patchWidget, readWidget } from "./widget-source.js";
import { listWidgets, removeWidget, upsertWidget } from "./widgets.js";

export function spaces(routedId) {
  const idOr = async (spaceId) => spaceId ?? (await whenShown(routedId)).id;
  return {
    listSpaces,
    createSpace,
    openSpace,
    updateSpace,
    removeSpace,
    listWidgets: async (spaceId) => listWidgets(await idOr(spaceId)),
    upsertWidget: async (widget) => upsertWidget({ ...widget, spaceId: await idOr(widget?.spaceId) }),
    removeWidget: async (widget) => removeWidget({ ...widget, spaceId: await idOr(widget?.spaceId) }),
  };
}

export function current(routedId) {
  const openId = async () => (await whenShown(routedId)).id;
  return {
    renderWidget: async (widget) => upsertWidget({ ...widget, spaceId: await openId() }),
    readWidget: async (id) => readWidget(await openId(), id),
    patchWidget: async (id, patch) => patchWidget({ spaceId: await openId(), id, edits: patch?.edits }),
    removeWidget: async (id) => removeWidget({ spaceId: await openId(), id }),
    listWidgets: async () => listWidgets(await openId()),

    async arrangeWidgets(moves) {
      await arrangeWidgets({ spaceId: await openId(), moves });
      return listWidgets(routedId);
    },
  };
}
