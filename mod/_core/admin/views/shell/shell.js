// The scope of the whole page: all users and groups, and the place in the address, `#/<section>/<name>`.
import { loading } from "/mod/_core/account/parts/scope.js";
import { LISTS } from "./lists.js";
import "./paging.js";

async function loadAll(api) {
  const [users, groups] = await Promise.all([api.listUsers(), api.listGroups()]);
  // Frozen, so that Alpine makes no proxy for each of a thousand users.
  return Object.freeze({ users, groups });
}

function readPlace() {
  const [, section = "users", name = ""] = /^#\/([^/?#]+)(?:\/([^?#]*))?/.exec(location.hash) ?? [];
  return { section, name: name.replaceAll("%40", "@").toLowerCase() };
}

Alpine.data("adminShell", () => ({
  ...loading(loadAll),
  ...readPlace(),
  lists: LISTS,
  notice: "",

  follow() {
    const place = readPlace();
    if (place.section === this.section && place.name === this.name) return;
    Object.assign(this, place, { notice: "" });
    this.$refs.main.focus({ preventScroll: true });
    scrollTo(0, 0);
  },

  /** These two hold one or none. As keyed lists, they give each user and group a view of its own. */
  get chosenUsers() {
    return (this.section === "users" && this.data?.users.filter(({ username }) => username === this.name)) || [];
  },

  get chosenGroups() {
    return (this.section === "groups" && this.data?.groups.filter(({ name }) => name === this.name)) || [];
  },

  get isMissing() {
    const isChosen = this.name !== "" && ["users", "groups"].includes(this.section);
    return isChosen && this.data !== undefined && this.chosenUsers.length + this.chosenGroups.length === 0;
  },

  async add(change) {
    const added = await this.act(change);
    await this.refresh();
    if (added) location.hash = `#/${this.section}/${added.username ?? added.name}`;
  },

  async remove(change) {
    const { section, name } = this;
    const removed = await this.act(change);
    if (!removed) return;
    location.replace(`#/${section}`);
    this.follow();
    this.notice = `Removed ${name}.${removed.keptIn ? ` The files are in ${removed.keptIn}, in the data folder.` : ""}`;
  },
}));
