// What html2canvas's copy of a page lacks before it looks like the page.
import { readDataUrl } from "../common/blobs.js";
import { createContext } from "../common/canvas.js";
import { embedInCss, embedPictures, makeWellFormed, rulesIn } from "../common/standalone.js";
import { align } from "./align.js";

const OWN_PATH = "/mod/_core/skillset/screenshots/repair.js";
const GREY = `data:image/svg+xml,${encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg" style="background:#ccc"/>')}`;
const TRANSPARENT = "rgba(0, 0, 0, 0)";

function leftOut(what, reason) {
  space.report({ severity: "warning", file: OWN_PATH, message: `left ${what} out of a screenshot. ${reason}` });
  return GREY;
}

const readOrReport = (url) => readDataUrl(url).catch((error) => leftOut("a file", error.message));

/**
 * Takes the colours that lie behind the whole page off the copy, and gives them, lowest first. html2canvas parses those
 * of the root and the body, and throws on `oklch()` and its like.
 */
export function takeBackground(copy) {
  const { documentElement: root, body } = copy;
  const probe = root.appendChild(copy.createElement("div"));
  probe.style.color = "Canvas";
  const base = getComputedStyle(probe).color;
  probe.remove();

  const owner = root.style.backgroundColor === TRANSPARENT && body ? body : root;
  const colour = owner.style.backgroundColor;
  owner.style.backgroundColor = TRANSPARENT;
  if (body) body.style.backgroundColor = toRgba(body.style.backgroundColor);
  return [base, colour];
}

function toRgba(colour) {
  const context = createContext(1, 1);
  context.fillStyle = colour;
  context.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = context.getImageData(0, 0, 1, 1).data;
  return `rgba(${red}, ${green}, ${blue}, ${alpha / 255})`;
}

export async function repairClone(copy, pairs, { page, element, region, drawFrame }) {
  const root = copy.documentElement;
  for (const pair of pairs) copyState(pair);
  if (element) isolate(root, pairs.find(({ original }) => original === element)?.clone);
  else for (const pair of pairs) liftTopLayer(root, pair, region);

  await Promise.all(pairs.map((pair) => drawEmbed(pair, drawFrame)));
  await Promise.all([embedPictures(root, readOrReport), embedFonts(page, copy)]);
  makeWellFormed(root);
  await copy.fonts.ready;
  align(copy, pairs, region);
}

/** Only markup reaches the picture, so what the person has entered must become markup. */
function copyState({ original, clone }) {
  if (original.matches(":placeholder-shown")) {
    clone.style.webkitTextFillColor = getComputedStyle(original, "::placeholder").color;
  }
  if (original.localName === "input") {
    clone.toggleAttribute("checked", original.checked);
    clone.setAttribute("value", original.value);
  } else if (original.localName === "textarea") clone.textContent = original.value;
  else if (original.localName === "option") clone.toggleAttribute("selected", original.selected);
  // A shape for <use> takes its colours from where it is used.
  else if (original.closest("symbol")) clone.style.cssText = original.style.cssText;
}

/** Nothing may cover or clip the target. Its ancestors still give it their backgrounds. */
function isolate(root, target) {
  if (!target) throw new Error("The target is not shown in the page.");
  for (const other of root.querySelectorAll("*")) {
    if (target.contains(other) || other.closest("symbol, defs")) continue;
    if (other.contains(target)) Object.assign(other.style, { overflow: "visible", clipPath: "none", contain: "none" });
    else other.style.visibility = "hidden";
  }
}

/** A copy of a modal dialog or a popover is an ordinary element, without its backdrop. */
function liftTopLayer(root, { original, clone }, { width, height }) {
  if (!original.matches(":modal, :popover-open")) return;
  const backdrop = root.ownerDocument.createElement("div");
  backdrop.style.cssText = `position: fixed; left: 0; top: 0; width: ${width}px; height: ${height}px`;
  backdrop.style.background = getComputedStyle(original, "::backdrop").background;
  for (const layer of [backdrop, clone]) root.appendChild(layer).style.zIndex = 2 ** 31 - 1;
}

async function drawEmbed({ original, clone, styles, box }, drawFrame) {
  if (original.localName === "video" || (original.localName === "canvas" && clone.localName === "canvas")) {
    clone.style.background = `url("${pixelsOf(original, clone)}") 0 0 / 100% 100%`;
    clone.style.display = clone.style.display.replace(/^inline$/, "inline-block");
  } else if (styles && box?.width && box.height) {
    const inner = original.contentDocument;
    const reason = "A page can draw only frames of its own origin.";
    clone.src = inner?.body ? (await drawFrame(inner)).toDataURL() : leftOut(`an <${original.localName}>`, reason);
  }
}

function pixelsOf(original, clone) {
  try {
    return clone.toDataURL();
  } catch {
    return leftOut(`a <${original.localName}>`, "It shows content of another origin.");
  }
}

async function embedFonts(page, copy) {
  const unquoted = (family) => family.replace(/^["']|["']$/g, "");
  const used = new Set([...page.fonts].filter((font) => font.status === "loaded").map((font) => unquoted(font.family)));
  if (used.size === 0) return;
  const faces = [...page.styleSheets, ...page.adoptedStyleSheets]
    .flatMap(readableRules)
    .filter((rule) => rule.type === CSSRule.FONT_FACE_RULE && used.has(unquoted(rule.style.fontFamily)));
  const embed = (rule) =>
    embedInCss(rule.cssText, (url) => readOrReport(new URL(url, rule.parentStyleSheet.href ?? page.baseURI).href));
  const style = copy.documentElement.appendChild(copy.createElement("style"));
  style.textContent = (await Promise.all(faces.map(embed))).join("\n");
}

function readableRules(sheet) {
  try {
    return [...rulesIn(sheet)];
  } catch {
    leftOut(`any fonts of ${sheet.href ?? "an imported style sheet"}`, "It is of another origin.");
    return [];
  }
}
