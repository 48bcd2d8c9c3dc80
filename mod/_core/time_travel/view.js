import { showToast } from "/mod/_core/visual/chrome/toast.js";
import { closeDialog, openDialog } from "/mod/_core/visual/forms/dialog.js";
import { diffFile } from "./diff.js";
import { HISTORY, ORDER, SIZES } from "./format.js";
import { namesIn } from "./notices.js";
import { MAX_MEGABYTES, MAX_STEPS } from "./prune.js";
import { readSteps } from "./steps.js";
import { applyUndo, filesWithin, planUndo } from "./undo.js";

const VERBS = { created: "Created", changed: "Changed", deleted: "Deleted", moved: "Moved to", folder: "Made" };
const LINE_CLASSES = { "+": "is-added", "-": "is-removed", "@": "is-note", "\\": "is-note" };
const times = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

Alpine.data("timeTravel", () => ({
  bound: `${MAX_STEPS} steps or ${MAX_MEGABYTES} MB`,
  steps: undefined,
  failure: "",
  filter: "",
  shownSteps: 30,
  isBusy: false,
  question: { paths: [] },
  isReading: false,
  isOutdated: false,
  watching: undefined,

  init() {
    const onChange = (paths) => paths.some((path) => path !== SIZES && path !== ORDER) && this.refresh();
    // If watching fails, so does the reading, which says why.
    this.watching = space.api.fileWatch(onChange).catch(() => {});
    this.refresh();
  },

  destroy() {
    this.watching.then((stop) => stop?.());
  },

  /** A burst of changes costs one more reading, and not one each. */
  async refresh() {
    this.isOutdated = true;
    if (this.isReading) return;
    this.isReading = true;
    while (this.isOutdated) {
      this.isOutdated = false;
      try {
        // Frozen, so that Alpine leaves their thousands of files alone.
        this.steps = (await readSteps()).map(Object.freeze);
        this.failure = "";
      } catch (error) {
        this.failure = error.message;
      }
    }
    this.isReading = false;
  },

  get matchingSteps() {
    return (this.steps ?? []).filter((step) => !this.filter.trim() || this.matchingFiles(step).length > 0);
  },

  matchingFiles({ files }) {
    const wanted = this.filter.trim().toLowerCase();
    return files.filter(({ path, fromPath = "" }) => `${path}\n${fromPath}`.toLowerCase().includes(wanted));
  },

  verbOf: (file) => VERBS[file.kind],
  timeOf: (step) => times.format(new Date(step.at)),

  titleOf({ files, undoes }) {
    if (files.length === 0) return "A step that cannot be read";
    const verb = files.every(({ kind }) => kind === files[0].kind) ? VERBS[files[0].kind] : "Changed";
    return `${verb} ${namesIn(files)}${undoes ? ", by an undo" : ""}`;
  },

  async diffOf(step, file) {
    const { patch, summary } = await diffFile(step, file);
    // The first two lines name the file.
    const lines = patch?.split("\n").slice(2, -1) ?? [];
    return Object.freeze({ summary, lines: lines.map((text) => ({ text, className: LINE_CLASSES[text[0]] })) });
  },

  undo(step, path) {
    return this.attempt(async () => {
      const plan = await planUndo(step, filesWithin(step, path));
      const apply = async () => {
        const { paths } = await applyUndo(step, plan);
        showToast(paths.length > 0 ? "Restored. That is a step too, and can be undone." : "There is nothing to undo.");
      };
      if (plan.changedSince.length === 0) return apply();
      const text = "Undoing this step also takes back the later changes to these files. You can undo that in turn.";
      this.ask({ title: "Changed again since", text, paths: plan.changedSince, verb: "Overwrite", act: apply });
    });
  },

  clear() {
    const text = "Your files stay as they are. Earlier versions and deleted files are gone for good.";
    const act = () => space.api.fileDelete({ path: HISTORY, ifPresent: true });
    this.ask({ title: "Clear the history?", text, paths: [], verb: "Clear", act });
  },

  ask(question) {
    this.question = question;
    openDialog(document.getElementById("time-travel-question"));
  },

  answer(isYes) {
    closeDialog(document.getElementById("time-travel-question"));
    if (isYes) this.attempt(this.question.act);
  },

  async attempt(work) {
    if (this.isBusy) return;
    this.isBusy = true;
    await work().catch((error) => showToast(error.message, { tone: "error", durationMs: 0 }));
    this.isBusy = false;
  },
}));
