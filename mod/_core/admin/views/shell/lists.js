// What list.html shows of the users and of the groups. `textOf` gives what a search looks in.
import { addGroup, addUser } from "/mod/_core/account/api.js";

const users = {
  section: "users",
  title: "Users",
  searchHint: "Search by name or group",
  addLabel: "Add user",
  add: addUser,
  textOf: ({ username, fullName, groups, isAdmin }) => `${username} ${fullName} ${groups} ${isAdmin ? "admin" : ""}`,
  rowOf({ username, fullName, groups, isAdmin }) {
    const notes = [fullName !== username && fullName, groups.join(", ")];
    return { name: username, note: notes.filter(Boolean).join(" · "), isAdmin };
  },
};

const groups = {
  section: "groups",
  title: "Groups",
  searchHint: "Search by name",
  addLabel: "Add group",
  add: addGroup,
  textOf: ({ name }) => name,
  rowOf: ({ name, members }) => ({ name, note: members.length === 1 ? "1 member" : `${members.length} members` }),
};

export const LISTS = [users, groups];
