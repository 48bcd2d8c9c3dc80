// Making, opening, changing and removing spaces.
import { refusal } from "./errors.js";
import { routedSpaceId } from "./shown.js";
import { Draft } from "./stored/draft.js";
import { listPaths } from "./stored/files.js";
import { SPACE_SCHEMA, settingsOf } from "./stored/formats.js";
import { assertNewId, findTwin, freeId } from "./stored/ids.js";
import { SPACES_FOLDER, spaceFolder, spacePath } from "./stored/paths.js";
import { noSuchSpace } from "./stored/read-space.js";
import { editSpace, transact } from "./stored/transact.js";
import { whenShown } from "./when-shown.js";

const MAX_LENGTHS = { title: 200, icon: 100, icon_color: 100, agent_instructions: 20_000 };

function checkedSettings(settings) {
  const known = Object.keys(MAX_LENGTHS).join(", ");
  if (typeof settings !== "object" || !settings) throw refusal("invalid", `Settings are an object of ${known}.`);
  const entries = Object.entries(settings).filter(([, value]) => value !== undefined);
  for (const [key, value] of entries) {
    if (!Object.hasOwn(MAX_LENGTHS, key)) throw refusal("invalid", `"${key}" is not one of the settings: ${known}.`);
    if (typeof value !== "string" || value.length > MAX_LENGTHS[key])
      throw refusal("invalid", `"${key}" must be a text of at most ${MAX_LENGTHS[key]} characters.`);
    if (key === "title" && !value.trim()) throw refusal("invalid", "A title cannot be empty.");
    if (key === "icon_color" && value && !CSS.supports("color", value))
      throw refusal("invalid", `"${value}" is not a CSS colour, such as #0b6b5f.`);
  }
  return Object.fromEntries(entries);
}

async function assertExists(id) {
  await space.api.fileInfo(spacePath(id)).catch((error) => {
    throw error.code === "not-found" ? noSuchSpace(id) : error;
  });
}

/** A folder without files is free. To undo the making of a space leaves one. */
async function takenSpaceIds() {
  const paths = await listPaths({ path: SPACES_FOLDER, recursive: true });
  return paths.filter((path) => !path.endsWith("/")).map((path) => path.slice(SPACES_FOLDER.length).split("/")[0]);
}

export const openSpace = space.extend(import.meta, async function openSpace(id) {
  await assertExists(id);
  space.router.goTo("spaces", { params: { id } });
  return { ...(await whenShown(id)).state.space };
});

export const createSpace = space.extend(import.meta, async function createSpace(request = {}) {
  if (typeof request !== "object" || !request)
    throw refusal("invalid", 'createSpace takes an object, as in {title: "Trip"}.');
  const { id: wantedId, open = true, title = "Untitled space", ...others } = request;
  const settings = checkedSettings({ title, ...others });
  if (wantedId !== undefined) assertNewId(wantedId);

  let id;
  await transact(async () => {
    const takenIds = await takenSpaceIds();
    if (wantedId && findTwin(takenIds, wantedId)) throw refusal("exists", `${spaceFolder(wantedId)} exists already.`);
    id = wantedId ?? freeId(title, takenIds);
    const draft = Draft.ofNewFile(spacePath(id), SPACE_SCHEMA);
    for (const [key, value] of Object.entries(settings)) draft.set(key, value);
    return draft.changes();
  });
  return open ? openSpace(id) : { id, ...settingsOf(id, settings) };
});

/** `was` holds the settings as the caller saw them. One that has been changed since is not overwritten. */
export const updateSpace = space.extend(import.meta, async function updateSpace(id, changes, { was } = {}) {
  const settings = checkedSettings(changes);
  let updated;
  await editSpace(id, (draft) => {
    const stored = settingsOf(id, draft.data);
    for (const [key, value] of Object.entries(settings)) {
      if (was && key in was && stored[key] !== was[key] && stored[key] !== value)
        throw refusal("stale", `The ${key.replace("_", " ")} was changed elsewhere, to "${stored[key]}".`);
      draft.set(key, value);
    }
    updated = { id, ...settingsOf(id, { ...stored, ...settings }) };
  });
  return updated;
});

export const removeSpace = space.extend(import.meta, async function removeSpace(id) {
  await transact(async () => {
    await assertExists(id);
    return [{ operation: "delete", path: spaceFolder(id) }];
  });
  if (routedSpaceId() === id) space.router.replaceTo("dashboard");
  return { id };
});
