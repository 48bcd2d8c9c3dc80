import { currentAgent } from "./agents.js";
import { findModel } from "./api.js";
import { approval } from "./approval.js";
import { chat, clear, refresh, retry, send, stop } from "./chat.js";
import { skillsFor } from "./skills.js";

const MAX_SUGGESTIONS = 8;
/** Within this of the end, the log follows what is added. */
const FOLLOW_PX = 48;

/** Once a frame, however fast the words arrive. */
const pendingRenders = new Map();

function renderPending() {
  for (const [element, text] of pendingRenders) {
    const root = space.utils.markdown.render(text, element, { textOnly: true });
    // A link that left the page would end the run.
    for (const link of root.querySelectorAll("a[href]:not([href^='#'])"))
      Object.assign(link, { target: "_blank", rel: "noreferrer" });
  }
  pendingRenders.clear();
}

Alpine.data("onscreenAgentChat", () => ({
  chat,
  approval,
  view: "chat",
  draft: "",
  commands: [],
  /** What `findModel` gave. */
  connection: undefined,
  retry,
  stop,

  init() {
    this.sync();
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
    this.isFollowing = true;
    const { kind } = await send(text);
    if (kind === "refused") this.draft ||= text;
  },

  onEnter(event) {
    if (event.shiftKey || event.isComposing) return;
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
    // Sending names the cause of a failure.
    if (this.draft.startsWith("/"))
      this.commands = await currentAgent().then(
        (agent) => skillsFor(agent).commands(),
        () => [],
      );
  },

  complete({ name }) {
    this.draft = `/${name} `;
    this.$refs.draft.focus();
  },

  render(element, text) {
    if (pendingRenders.size === 0) requestAnimationFrame(renderPending);
    pendingRenders.set(element, text);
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

  isFollowing: true,

  /** Keeps the end in view, unless the person has scrolled away from it. */
  follow(log) {
    const observer = new ResizeObserver(() => this.isFollowing && log.scrollTo(0, log.scrollHeight));
    for (const element of [log, log.firstElementChild]) observer.observe(element);
    let lastTop = 0;
    log.addEventListener("scroll", () => {
      const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < FOLLOW_PX;
      this.isFollowing = isAtEnd || (this.isFollowing && log.scrollTop >= lastTop);
      lastTop = log.scrollTop;
    });
  },
}));
