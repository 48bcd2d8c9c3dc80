import { hasService } from "./source.js";

const STATES = {
  listed: "Active",
  nested: "Loads on request",
  gated: "Not active here",
  shadowed: "Shadowed",
  conflict: "In conflict",
  unreadable: "Unreadable",
  public: "Not in your catalog",
};
const WHOSE = { own: "Yours", group: "Your group's", system: "System" };

/** It outlasts the view, as does the page's version of the tree. */
const page = Alpine.reactive({ isBehind: false, search: "", visibility: "", offset: 0 });

Alpine.data("skillsPage", () => ({
  hasService,
  page,

  get openId() {
    return space.router.current.params.id ?? "";
  },

  get isNew() {
    return hasService && "new" in space.router.current.params;
  },

  hrefOf: (params) => space.router.createHref("skills", { params }),
  stateOf: ({ state }) => STATES[state],
  isActive: ({ state }) => state === "listed" || state === "nested",

  whoseIs({ visibility, owner, is_public: isPublic }) {
    if (owner) return `Shared by ${owner}`;
    return isPublic ? "Yours, public" : WHOSE[visibility];
  },

  /** In `dev` the change reaches this page by itself. */
  noteChange() {
    page.isBehind = !import.meta.env?.DEV;
  },
}));
