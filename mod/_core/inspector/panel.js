import { measureSeams } from "./outlines.js";
import css from "./panel.css?inline";
import html from "./panel.html?raw";

/** Holds the open tab, so that the panel comes back after a reload. */
const STORAGE_KEY = "seamwork:inspector";
const REFRESH_MS = 500;
const MAX_ROWS = 200;
const TOPICS = ["seams", "hooks", "injections", "tags", "skills", "overrides", "modules", "diagnostics"];
const ESSENTIAL = ["/mod/_core/framework", "/mod/_core/inspector"];

let host;

function createState() {
  let timer;
  return {
    topics: TOPICS,
    topic: sessionStorage.getItem(STORAGE_KEY) ?? "seams",
    filter: "",
    showsOutlines: true,
    showsEmpty: false,
    outlines: [],
    explanation: undefined,
    notice: "",
    close: togglePanel,

    init() {
      this.choose(this.topic);
      this.refresh();
      this.$nextTick(() => this.$refs.filter.focus());
      timer = setInterval(() => this.refresh(), REFRESH_MS);
    },

    destroy() {
      clearInterval(timer);
    },

    async refresh() {
      this.measure();
      try {
        this.explanation = await space.explain(this.filter.trim());
      } catch (error) {
        this.notice = error.message;
      }
    },

    measure() {
      const isWanted = (seam) => (this.showsEmpty || seam.firstElementChild) && seam.id.includes(this.filter.trim());
      this.outlines = this.showsOutlines && this.topic === "seams" ? measureSeams(isWanted) : [];
    },

    choose(topic) {
      this.topic = topic;
      this.notice = "";
      sessionStorage.setItem(STORAGE_KEY, topic);
      this.measure();
    },

    /** The app's own come first. Then what is at work, but for injections and skills, where one looks for the others. */
    get rows() {
      const answers = this.explanation?.[this.topic] ?? [];
      const direction = { seams: -1, hooks: -1, injections: 1, skills: 1 }[this.topic] ?? 0;
      const isFirstParty = ({ name }) => /^(\/mod\/)?(_core|page|body)\//.test(name);
      return answers
        .toSorted((a, b) => isFirstParty(a) - isFirstParty(b) || direction * (a.isActive - b.isActive))
        .slice(0, MAX_ROWS);
    },

    countOf(topic) {
      return this.explanation?.[topic].length ?? "";
    },

    isEssential: (name) => ESSENTIAL.includes(name),

    async open({ path, line }) {
      this.notice = (await space.inspect.openInEditor(path, line))
        ? ""
        : `${path} is not a file that can be opened from here.`;
    },
  };
}

export function togglePanel() {
  if (host) {
    Alpine.destroyTree(host.shadowRoot.lastElementChild);
    host.remove();
    host = undefined;
    sessionStorage.removeItem(STORAGE_KEY);
    return;
  }

  Alpine.data("seamworkInspector", createState);
  // In a shadow root, where the styles of the page that it inspects cannot reach.
  host = document.createElement("seamwork-inspector");
  const root = host.attachShadow({ mode: "open" });
  root.innerHTML = html;
  root.prepend(Object.assign(document.createElement("style"), { textContent: css }));
  document.documentElement.append(host);
  Alpine.initTree(root.lastElementChild);
}
