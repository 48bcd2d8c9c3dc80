import { showToast } from "/mod/_core/visual/chrome/toast.js";
import { closeDialog, openDialog } from "/mod/_core/visual/forms/dialog.js";
import { dropDraft } from "./drafts.js";
import { server } from "./server.js";
import { latestOnly, source } from "./source.js";

Alpine.data("skillsDetail", (id) => ({
  skill: undefined,
  failure: "",
  copyName: "",
  dialogFailure: "",
  load: latestOnly(source.get),
  unsubscribe: undefined,

  init() {
    if (!id) return;
    this.unsubscribe = space.context.subscribe(() => this.refresh());
    this.refresh();
  },

  destroy() {
    this.unsubscribe?.();
  },

  async refresh() {
    const outcome = await this.load(id);
    if (!outcome) return;
    this.failure = outcome.failure;
    this.skill = outcome.value ?? this.skill;
  },

  get isEditable() {
    return this.skill?.visibility === "own" && this.skill.state !== "unreadable";
  },

  ask(dialog) {
    this.copyName = this.skill.visibility === "public" ? this.skill.name : `${this.skill.name} copy`;
    this.dialogFailure = "";
    openDialog(dialog);
  },

  remove() {
    return this.answer(this.$refs.removal, async () => {
      await server.delete(id);
      dropDraft(id);
      showToast("Deleted.");
      return {};
    });
  },

  copy() {
    return this.answer(this.$refs.copying, async () => ({ id: (await server.copy(id, this.copyName)).id }));
  },

  /** `act` gives the parameters of the view to go on to. */
  async answer(dialog, act) {
    try {
      const params = await act();
      closeDialog(dialog);
      this.noteChange();
      space.router.goTo("skills", { params });
    } catch (error) {
      this.dialogFailure = error.message;
    }
  },
}));
