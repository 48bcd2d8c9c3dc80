// The ids of new spaces and widgets, which must be file names on any system.
import { refusal } from "../errors.js";

const ID = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]{0,59}$/u;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)$/i;
const MAX_SLUG_LENGTH = 48;

export function assertNewId(id) {
  const rule = 'Use up to 60 letters, digits, "-" and "_", starting with a letter or digit.';
  if (typeof id !== "string" || !ID.test(id))
    throw refusal("invalid", `${JSON.stringify(id)} cannot be an id. ${rule}`);
  if (WINDOWS_DEVICE.test(id)) throw refusal("invalid", `"${id}" cannot be an id, since Windows reserves that name.`);
}

/** Some disks do not tell letter cases apart. */
export function findTwin(ids, id) {
  return ids.find((other) => other.toLowerCase() === id.toLowerCase());
}

/** Empty for a text without letters or digits. */
function slugOf(text) {
  const unaccented = text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
  const words = unaccented.toLowerCase().match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? [];
  const characters = [...words.join("-").normalize("NFC")];
  return characters.slice(0, MAX_SLUG_LENGTH).join("").replace(/-$/, "");
}

export function freeId(title, takenIds) {
  const slug = slugOf(title) || "space";
  let id = slug;
  for (let number = 2; findTwin(takenIds, id) || WINDOWS_DEVICE.test(id); number++) id = `${slug}-${number}`;
  return id;
}
