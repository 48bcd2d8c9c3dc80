// Users, groups and tokens, for pages and for the agent. Each change opens a dialog that asks for the person's password.
import { change, showToken } from "./dialog/dialog.js";
import { account } from "./login.js";
import { at, request } from "./request.js";

export { logOut } from "./login.js";

const NEW_PASSWORD = { name: "newPassword", label: "New password", type: "password", minLength: 8, isRequired: true };
const FULL_NAME = { name: "fullName", label: "Full name" };
const DELETE_FILES = { name: "deleteFiles", label: "Delete the files too, for good", type: "checkbox" };
const KEEP_TOKENS = { name: "keepTokens", label: "Keep the tokens", type: "checkbox" };

export const getMe = () => request("GET", "me");
export const listUsers = async () => (await request("GET", "users")).users;
export const listGroups = async () => (await request("GET", "groups")).groups;
export const getGroup = async (group) => request("GET", at`groups/${group}`);

const ownName = async () => (account.me ?? (await getMe())).username;

/** An owner is `{user}` or `{group}`, and with neither the person who is logged in. */
async function locate(owner = {}) {
  if (typeof owner !== "object" || Object.keys(owner).some((key) => !["user", "group"].includes(key)))
    throw new TypeError(`Expected {user} or {group}, and got ${JSON.stringify(owner)}.`);
  if (owner.group !== undefined) return { path: at`groups/${owner.group}`, whom: `the group ${owner.group}` };
  const user = owner.user ?? (await ownName());
  return { path: at`users/${user}`, whom: user };
}

export async function addUser(values = {}) {
  return change("POST", "users", {
    title: "Add a user",
    verb: "Add user",
    fields: [
      { name: "username", label: "Username", isRequired: true },
      FULL_NAME,
      NEW_PASSWORD,
      { name: "groups", label: "Groups, with commas between", type: "list" },
      { name: "isAdmin", label: "Admin", type: "checkbox" },
    ],
    values,
  });
}

export async function setFullName(user, fullName) {
  const wording = { title: `Change the full name of ${user}`, verb: "Save" };
  return change("PUT", at`users/${user}`, { ...wording, fields: [FULL_NAME], values: { fullName } });
}

export async function setAdmin(user, isAdmin = true) {
  const wording = isAdmin
    ? { title: `Make ${user} an admin`, text: "An admin can manage, and act as, every user.", verb: "Make admin" }
    : { title: `Make ${user} an ordinary user`, verb: "Remove admin rights" };
  return change("PUT", at`users/${user}`, { ...wording, fixed: { isAdmin } });
}

export async function removeUser(user, values = {}) {
  return change("DELETE", at`users/${user}`, {
    title: `Remove the user ${user}`,
    text: "Their logins and tokens end at once. Their files are kept in the data folder, unless you delete them.",
    verb: "Remove user",
    fields: [DELETE_FILES],
    values,
  });
}

/** The new password is only ever typed into the dialog. */
export async function setPassword(user) {
  const username = await ownName();
  const isOwn = user === undefined || String(user).toLowerCase() === username;
  return change("PUT", at`users/${user ?? username}/password`, {
    title: isOwn ? "Change your password" : `Set a new password for ${user}`,
    text: isOwn ? "Your other logins and your tokens end." : "Their logins and tokens end.",
    verb: "Change password",
    fields: [
      NEW_PASSWORD,
      { ...NEW_PASSWORD, name: "repeated", label: "Repeat it", repeats: "newPassword" },
      KEEP_TOKENS,
    ],
  });
}

export async function listTokens(owner) {
  return (await request("GET", `${(await locate(owner)).path}/tokens`)).tokens;
}

/** The token is shown to the person, and is not returned: an agent would send it to its model. */
export async function addToken(label, owner) {
  const { path, whom } = await locate(owner);
  const { token, ...info } = await change("POST", `${path}/tokens`, {
    title: `Make a token for ${whom}`,
    text: `Whoever has it can do all that ${whom} can, until it is revoked.`,
    verb: "Make token",
    fields: [{ name: "label", label: "What it is for" }],
    values: { label },
  });
  await showToken(token);
  return info;
}

export async function revokeToken(id, owner) {
  const { path, whom } = await locate(owner);
  const label = (await listTokens(owner)).find((token) => token.id === id)?.label;
  return change("DELETE", path + at`/tokens/${id}`, {
    title: `Revoke a token of ${whom}`,
    text: `What uses the token ${label ? `"${label}"` : id} stops working at once.`,
    verb: "Revoke token",
  });
}

export async function listModules(owner) {
  return (await request("GET", `${(await locate(owner)).path}/modules`)).modules;
}

export async function switchModule(name, isOn, owner) {
  const [author, repo, ...rest] = String(name).split("/");
  if (!repo || rest.length > 0) throw new TypeError(`A module's name is as acme/notes, and this is "${name}".`);
  const { path, whom } = await locate(owner);
  const verb = isOn ? "Switch on" : "Switch off";
  return change("PUT", path + at`/modules/${author}/${repo}`, {
    title: `${verb} ${name} for ${whom}`,
    text: "Its files stay as they are. A page that is open follows when it is reloaded.",
    verb,
    fixed: { isOn },
  });
}

export async function addGroup(name) {
  const fields = [{ name: "name", label: "Name", isRequired: true }];
  return change("POST", "groups", { title: "Add a group", verb: "Add group", fields, values: { name } });
}

export async function removeGroup(group, values = {}) {
  return change("DELETE", at`groups/${group}`, {
    title: `Remove the group ${group}`,
    text: "Its members lose its modules. Its files are kept in the data folder, unless you delete them.",
    verb: "Remove group",
    fields: [DELETE_FILES],
    values,
  });
}

/** Without `isManager`, a member stays what they were. */
export async function setMember(group, user, { isManager } = {}) {
  const role = isManager ? "a manager" : isManager === false ? "an ordinary member" : "a member";
  return change("PUT", at`groups/${group}/members/${user}`, {
    title: `Make ${user} ${role} of ${group}`,
    text: isManager ? "A manager writes the group's modules, which run with each member's rights." : "",
    verb: "Confirm",
    fixed: { isManager },
  });
}

export async function removeMember(group, user) {
  const wording = { title: `Take ${user} out of ${group}`, verb: "Remove member" };
  return change("DELETE", at`groups/${group}/members/${user}`, wording);
}
