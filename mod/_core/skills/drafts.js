// What a person has typed. It outlasts a failed save and a visit to another route, and the tab warns before it is lost.

/** By the skill's id, which for a new one is empty. */
const drafts = new Map();
const BLANK = { id: "", name: "", description: "", content: "", tags: [], is_public: false, scripts: [] };
let lastKey = 0;

addEventListener("beforeunload", (event) => {
  if ([...drafts.values()].some(isChanged)) event.preventDefault();
});

export function newScript(script = { name: "", description: "", language: "python", code: "" }) {
  return { ...script, key: ++lastKey };
}

function formOf({ name, description, content, tags, is_public, scripts }) {
  return { name, description, content, tags: tags.join(", "), is_public, scripts: scripts.map(newScript) };
}

function bodyOf({ tags, scripts, ...fields }) {
  const labels = tags.split(",").map((tag) => tag.trim());
  return { ...fields, tags: labels.filter(Boolean), scripts: scripts.map(({ key: _, ...script }) => script) };
}

export function openDraft(skill = BLANK) {
  const kept = drafts.get(skill.id);
  if (!kept || !isChanged(kept)) drafts.set(skill.id, { skill, form: formOf(skill) });
  return drafts.get(skill.id);
}

export function dropDraft(id) {
  drafts.delete(id);
}

/** For a skill that exists, only the fields that were edited. A form cannot hold every text exactly. */
export function changesIn({ skill, form }) {
  const before = bodyOf(formOf(skill));
  const isEdited = ([field, value]) => JSON.stringify(value) !== JSON.stringify(before[field]);
  return Object.fromEntries(Object.entries(bodyOf(form)).filter(isEdited));
}

export function wholeOf({ form }) {
  return bodyOf(form);
}

export function isChanged(draft) {
  return Object.keys(changesIn(draft)).length > 0;
}
