import { showToast } from "/mod/_core/visual/chrome/toast.js";
import { changesIn, dropDraft, isChanged, newScript, openDraft, wholeOf } from "./drafts.js";
import { server } from "./server.js";

const CHANGED_ELSEWHERE = 412;

Alpine.data("skillsEditor", (opened) => ({
  languages: { python: "Python", javascript: "JavaScript", typescript: "TypeScript", bash: "Bash", ruby: "Ruby" },
  draft: openDraft(opened),
  refusal: undefined,
  isSaving: false,

  get form() {
    return this.draft.form;
  },

  get hasChanges() {
    return isChanged(this.draft);
  },

  get isChangedElsewhere() {
    return this.refusal?.status === CHANGED_ELSEWHERE;
  },

  isAtFault(field) {
    return this.refusal?.field === field;
  },

  addScript() {
    this.form.scripts.push(newScript());
  },

  async discard() {
    const { id } = this.draft.skill;
    if (id) await this.refresh();
    this.startFrom(this.skill, id);
  },

  startFrom(skill, draftId) {
    dropDraft(draftId);
    this.draft = openDraft(skill);
    this.refusal = undefined;
  },

  async save({ overwrite = false } = {}) {
    if (this.isSaving) return;
    const { id, etag } = this.draft.skill;
    this.isSaving = true;
    try {
      const saved = await (id
        ? server.update(id, changesIn(this.draft), overwrite ? undefined : etag)
        : server.create(wholeOf(this.draft)));
      this.startFrom(saved, id);
      this.skill = saved;
      this.noteChange();
      showToast("Saved.", { tone: "success" });
      if (!id && this.isNew) space.router.replaceTo("skills", { params: { id: saved.id } });
    } catch (error) {
      this.refusal = { message: error.message, field: error.field, status: error.status };
    }
    this.isSaving = false;
  },
}));
