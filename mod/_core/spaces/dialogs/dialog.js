import { closeDialog, openDialog } from "/mod/_core/visual/forms/dialog.js";

const WORDS = {
  create: { heading: "New space", action: "Create" },
  rename: { heading: "Rename space", action: "Save" },
  settings: { heading: "Space settings", action: "Save" },
};

function wordsForRemoval(name, widgetId) {
  const consequence = widgetId ? "This deletes the widget's file." : "This deletes the space with all its widgets.";
  return { heading: `Remove ${name}?`, action: "Remove", consequence };
}

/** `saved` is the space to rename or set up. What is to be removed has a `name`, a `spaceId` and maybe a `widgetId`. */
Alpine.data("spacesDialog", ({ kind, saved, name, spaceId, widgetId }) => {
  const opening = { title: "", ...saved };
  let was = opening;
  let isBusy = false;

  async function save(fields) {
    // Only what the person has changed, so that another tab's change of another setting stays.
    const changes = Object.fromEntries(Object.entries(fields).filter(([key, value]) => value !== opening[key]));
    try {
      await space.spaces.updateSpace(opening.id, changes, { was });
    } catch (error) {
      if (error.code !== "stale") throw error;
      was = (await space.spaces.listSpaces()).find(({ id }) => id === opening.id);
      throw new Error(`${error.message} Save again to replace that.`);
    }
  }

  function act(fields) {
    if (kind === "create") return space.spaces.createSpace(fields);
    if (kind !== "remove") return save(fields);
    return widgetId ? space.spaces.removeWidget({ spaceId, id: widgetId }) : space.spaces.removeSpace(spaceId);
  }

  return {
    kind,
    ...(WORDS[kind] ?? wordsForRemoval(name, widgetId)),
    fields: { ...opening },
    failure: "",

    init() {
      // Once the fields are there, so that the first gets the focus.
      this.$nextTick(() => this.$root.isConnected && openDialog(this.$root));
    },

    async submit() {
      if (isBusy) return;
      isBusy = true;
      const element = this.$root;
      try {
        await act({ ...this.fields });
        closeDialog(element);
      } catch (error) {
        this.failure = error.message;
      }
      isBusy = false;
    },
  };
});
