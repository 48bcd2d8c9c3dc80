// From the home's include files to sections of the prompt.

const MAX_FILE_KB = 32;
const MAX_PLACEMENT_KB = 128;
const INCLUDE = /\.(system|transient)\.include\.md$/;
const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Gives `{system, transient}`, each a list of texts in the order of their paths. */
export async function readIncludes() {
  let files;
  try {
    const { paths } = await space.api.fileList({ path: "~", recursive: true, endsWith: ".include.md" });
    const includes = paths.filter((path) => INCLUDE.test(path));
    files = [...(await space.api.fileReadEach(includes, "bytes")).values()];
  } catch (error) {
    return { system: [], transient: [leftOut("~/", `its memory files cannot be read: ${error.message}`)] };
  }
  const placedIn = (placement) => files.filter(({ path }) => INCLUDE.exec(path)[1] === placement);
  return { system: sectionsOf(placedIn("system")), transient: sectionsOf(placedIn("transient")) };
}

/** Each placement has its own room, so that a transient file never changes the system prompt. */
function sectionsOf(files) {
  let room = MAX_PLACEMENT_KB * 1024;
  return files.flatMap(({ path, content, error }) => {
    if (error) return leftOut(path, `it cannot be read: ${error}`);
    if (content.length > MAX_FILE_KB * 1024) return leftOut(path, `it is over ${MAX_FILE_KB} kB. Shorten it.`);
    if (content.length > room) return leftOut(path, `files of its kind may hold ${MAX_PLACEMENT_KB} kB in all.`);
    const text = textOf(content);
    if (text === undefined) return leftOut(path, "it is not UTF-8 text.");
    room -= content.length;
    return text ? labelled(path, text) : [];
  });
}

function textOf(bytes) {
  try {
    return bytes.includes(0) ? undefined : utf8.decode(bytes).trim();
  } catch {
    return undefined;
  }
}

function labelled(path, text) {
  return `<memory path=${JSON.stringify(path)}>\n${text}\n</memory>`;
}

function leftOut(path, reason) {
  space.report({ severity: "warning", file: path, message: `is left out of the agent's prompt: ${reason}` });
  return labelled(path, `(Left out: ${reason})`);
}
