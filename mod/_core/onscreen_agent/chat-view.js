import { currentAgent } from "./agents.js";
import { findModel } from "./api.js";
import { approval } from "./approval.js";
import { chat, clear, refresh, retry, send, stop } from "./chat.js";
import { followEnd, renderReply } from "./log.js";
import { skillsFor } from "./skills.js";

const MAX_SUGGESTIONS = 8;
/** Safari ends a composition before it tells of the Enter that ended it. Only this code then shows what that was. */
const COMPOSING_KEY_CODE = 229;

Alpine.data("onscreenAgentChat", () => ({
  chat,
  approval,
  view: "chat",
  draft: "",
  commands: [],
  /** What `findModel` gave. */
  connection: undefined,
  following: undefined,
  retry,
  stop,
  renderReply,

  init() {
    this.sync();
  },

  follow(log) {
    this.following = followEnd(log);
  },

  destroy() {
    this.following?.stop();
  },

  async sync() {
    if (!chat.isRunning) await refresh();
    this.connection = await findModel().catch(() => this.connection);
  },

  close() {
    this.overlay.toggle(false);
    this.$nextTick(() => this.$refs.launcher.focus());
  },

  async submit() {
    const text = this.draft;
    if (chat.isRunning || !text.trim()) return;
    this.draft = "";
    this.following.resume();
    const { kind } = await send(text);
    if (kind === "refused") this.draft ||= text;
  },

  onEnter(event) {
    if (event.shiftKey || event.isComposing || event.keyCode === COMPOSING_KEY_CODE) return;
    event.preventDefault();
    this.submit();
  },

  async startAnew() {
    if (confirm("Delete this chat, and start a new one?")) await clear();
  },

  /** The commands that the draft may be the start of. */
  get suggestions() {
    const typed = /^\/(\S*)$/.exec(this.draft)?.[1].toLowerCase();
    if (typed === undefined) return [];
    return this.commands.filter(({ name }) => name.toLowerCase().includes(typed)).slice(0, MAX_SUGGESTIONS);
  },

  async loadCommands() {
    if (!this.draft.startsWith("/")) return;
    try {
      this.commands = await skillsFor(await currentAgent()).commands();
    } catch {
      // Sending names the cause.
      this.commands = [];
    }
  },

  complete({ name }) {
    this.draft = `/${name} `;
    this.$refs.draft.focus();
  },

  titleOf({ name, input, result, isError }) {
    const titles = {
      run_javascript: "Code",
      load_skill: `Skill ${input?.name}`,
      search_skills: `Search for “${input?.query}”`,
    };
    const title = Object.hasOwn(titles, name) && typeof input === "object" ? titles[name] : name;
    if (result === undefined) return `${title}: ${chat.isRunning ? "waiting" : "interrupted"}`;
    return isError ? `${title}: failed` : title;
  },

  inputOf({ input }) {
    return typeof input === "string" ? input : (input?.code ?? JSON.stringify(input, null, 2));
  },
}));
