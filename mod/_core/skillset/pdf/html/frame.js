// Lays the given HTML out in a frame of its own, where no script runs and no style reaches the app.
import { readBlob, readDataUrl } from "../../common/blobs.js";
import { embedInCss, embedPictures, makeWellFormed, rulesIn, textOfSheet } from "../../common/standalone.js";

// In a layer, so that any given rule wins.
const DEFAULTS = `@layer defaults {
  html { font: 14px/1.5 system-ui, sans-serif; color: #1f2328; overflow-wrap: break-word }
  body { margin: 0 }
  img, svg { max-width: 100% }
  pre { white-space: pre-wrap }
  table { border-collapse: collapse }
  th, td { padding: 4px 8px; vertical-align: top }
  h1, h2, h3, h4, h5, h6, caption { break-after: avoid }
  tr, figure { break-inside: avoid }
}`;
// Animations are shown as they end, so that what fades in is there.
const STILL = `*, ::before, ::after {
  animation-duration: 0s !important; animation-delay: 0s !important; transition: none !important
}`;
const NOT_DRAWN = "iframe, frame, object, embed, video, audio, canvas";
const MAX_SHRINK = 3;

/** Gives the frame, which the caller removes. It is `width` by `height`, or larger in proportion if the content is wider. */
export async function openFrame(source, width, height) {
  const parsed = await prepare(source);
  const frame = document.createElement("iframe");
  frame.sandbox = "allow-same-origin";
  frame.inert = true;
  frame.style.cssText = "all: initial; position: fixed; top: 0; left: 0; opacity: 0; color-scheme: light";
  frame.setAttribute("scrolling", "no");
  frame.setAttribute("data-html2canvas-ignore", "");
  // Only for the doctype. The content is moved in, since parsing it again could change it.
  frame.srcdoc = "<!doctype html>";
  const resize = (zoom) => {
    Object.assign(frame.style, { width: `${Math.floor(width * zoom)}px`, height: `${Math.floor(height * zoom)}px` });
  };
  resize(1);
  await new Promise((resolve) => {
    frame.onload = resolve;
    document.documentElement.append(frame);
  });
  try {
    const page = frame.contentDocument;
    page.documentElement.replaceWith(parsed.documentElement);
    for (const style of page.querySelectorAll("style")) await settleSheet(style, frame.contentWindow);
    await Promise.all([...page.images].filter((image) => image.src).map(checkPicture));
    unfoldScrollers(page);
    await page.fonts.ready;
    fitWidth(page, width, resize);
    return frame;
  } catch (error) {
    frame.remove();
    throw error;
  }
}

/** Parses where nothing loads or runs, and embeds what the markup refers to. */
async function prepare({ html, css }) {
  const parsed = new DOMParser().parseFromString(`<!doctype html>${html}`, "text/html");
  const refused = parsed.querySelector(NOT_DRAWN);
  if (refused) throw new Error(`A PDF cannot show <${refused.localName}>. Use an <img> or an <svg>.`);
  const styleOf = (text) => Object.assign(parsed.createElement("style"), { textContent: text });
  for (const link of parsed.querySelectorAll("link[rel~=stylesheet][href]")) {
    const style = styleOf(await (await readBlob(link.getAttribute("href"))).text());
    link.replaceWith(Object.assign(style, { media: link.media }));
    style.dataset.from = link.getAttribute("href");
  }
  for (const element of parsed.querySelectorAll("script, link, meta, base")) element.remove();
  parsed.head.prepend(styleOf(DEFAULTS));
  parsed.head.append(styleOf(css), styleOf(STILL));
  makeWellFormed(parsed.documentElement);
  await embedPictures(parsed.documentElement, readDataUrl);
  return parsed;
}

/** Rewrites a sheet so that it means in a picture what it means here, with this frame as a white printed page. */
async function settleSheet(style, view) {
  function decide(media) {
    const query = media
      .replace(/\b(print|screen)\b/g, (type) => (type === "print" ? "all" : "print"))
      .replace(/prefers-color-scheme:\s*(\w+)/g, (_, scheme) => (scheme === "light" ? "width > 0" : "width < 0"));
    return view.matchMedia(query).matches ? "all" : "not all";
  }
  if (!style.sheet) return;
  if ([...style.sheet.cssRules].some((rule) => rule.type === CSSRule.IMPORT_RULE)) {
    throw new Error("A PDF cannot follow @import. Use a <link>, or put those rules in the CSS.");
  }
  for (const rule of rulesIn(style.sheet)) {
    if (rule.media) rule.media.mediaText = decide(rule.media.mediaText);
    // The root of the picture is its <svg>.
    if (rule.selectorText?.includes(":root")) rule.selectorText = rule.selectorText.replaceAll(":root", "html");
  }
  const { from } = style.dataset;
  const resolve = (url) => (from && !/^[~/]|^\w+:/.test(url) ? from.replace(/[^/]*$/, "") + url : url);
  const text = textOfSheet(style.sheet);
  style.textContent = await embedInCss(text, (url) => readDataUrl(resolve(url)));
  if (style.media) style.media = decide(style.media);
}

async function checkPicture(image, index) {
  await image.decode().catch(() => {
    if (image.naturalWidth === 0) throw new Error(`Picture ${index + 1} is not one that this browser can read.`);
  });
}

/** Paper cannot scroll. */
function unfoldScrollers(page) {
  const isScroller = (element) => /auto|scroll/.test(getComputedStyle(element).overflow);
  for (const element of [page.documentElement, page.body, ...[...page.body.querySelectorAll("*")].filter(isScroller)]) {
    element.style.setProperty("overflow", "visible", "important");
    if (element.scrollHeight <= element.clientHeight) continue;
    element.style.setProperty("height", "auto", "important");
    element.style.setProperty("max-height", "none", "important");
  }
}

function fitWidth(page, width, resize) {
  const root = page.documentElement;
  const isTooWide = () => root.scrollWidth > root.clientWidth;
  // A long word in a table or a flex row widens it. Splitting the word is better than tiny type.
  if (root.scrollWidth > width * 1.5) page.body.style.overflowWrap = "anywhere";
  if (!isTooWide()) return;
  if (root.scrollWidth > width * MAX_SHRINK) {
    throw new RangeError(
      `The content is ${root.scrollWidth} px wide, and a page ${Math.floor(width)} px. Let it wrap.`,
    );
  }
  resize((root.scrollWidth + 1) / width);
}
