import { createContext } from "../common/canvas.js";
import { loadHtml2canvas } from "../common/libraries.js";
import { checkOptions } from "../common/options.js";
import { createOriginals } from "./originals.js";
import { chooseScale, findTarget, regionOf } from "./region.js";
import { repairClone, takeBackground } from "./repair.js";

/** Gives `{blob, width, height}`. */
export async function capture(options = {}) {
  checkOptions(options, ["target", "fullPage", "scale"]);
  const { target, fullPage = false, scale } = options;
  if (typeof fullPage !== "boolean") throw new TypeError("fullPage must be true or false.");
  if (target !== undefined && fullPage) throw new TypeError("Give a target or fullPage, but not both.");
  if (scale !== undefined && !(Number.isFinite(scale) && scale >= 0.1 && scale <= 4)) {
    throw new RangeError("The scale must be a number from 0.1 to 4.");
  }
  const element = target === undefined ? undefined : findTarget(target);
  const canvas = await drawPage(element?.ownerDocument ?? document, { element, fullPage, scale });
  const blob = await new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
  if (!blob) throw new Error("The browser has no memory for this screenshot. Give a lower scale.");
  return { blob, width: canvas.width, height: canvas.height };
}

async function drawPage(page, { element, fullPage, scale: wanted }) {
  const [html2canvas] = await Promise.all([loadHtml2canvas(), page.fonts.ready]);
  const view = page.defaultView;
  const { scrollX, scrollY } = view;
  // Fixed and sticky parts belong at the top of a whole page. The way back is taken before anything is painted.
  if (fullPage) view.scrollTo({ left: 0, top: 0, behavior: "instant" });
  try {
    const region = regionOf(page, { element, fullPage });
    return render(html2canvas, page, { element, region, scale: chooseScale(region, wanted) });
  } finally {
    if (fullPage) view.scrollTo({ left: scrollX, top: scrollY, behavior: "instant" });
  }
}

/**
 * html2canvas's own painter knows no modern CSS, so it hands its copy of the page to the browser as an SVG picture.
 * It makes that copy before it first waits.
 */
async function render(html2canvas, page, { element, region, scale }) {
  const originals = createOriginals(page, region);
  const { width, height } = region;
  let background;
  let frame;
  try {
    const picture = await html2canvas(page.documentElement, {
      foreignObjectRendering: true,
      logging: false,
      backgroundColor: null,
      ignoreElements: originals.leaveOut,
      ...geometry(region, scale),
      async onclone(copy) {
        frame = copy.defaultView.frameElement;
        const pairs = originals.pairWith(copy);
        background = takeBackground(copy);
        const drawFrame = (inner) => drawPage(inner, {});
        await repairClone(copy, pairs, { page, element, region, drawFrame });
      },
    });
    const context = createContext(width * scale, height * scale);
    for (const colour of background) {
      context.fillStyle = colour;
      context.fillRect(0, 0, context.canvas.width, context.canvas.height);
    }
    const ratio = Math.min(1, scale);
    context.imageSmoothingQuality = "high";
    context.drawImage(picture, 0, 0, picture.width * ratio, picture.height * ratio);
    return context.canvas;
  } catch (cause) {
    throw cause instanceof Error ? cause : new Error("The browser could not draw this page.", { cause });
  } finally {
    frame?.remove();
  }
}

/**
 * Version 1.4.1 sets the page `scale` pixels in from the corner, and then moves it back by `x + x * scale`. Below a
 * scale of 1 it crops, so such a picture is made smaller afterwards.
 */
function geometry({ width, height }, wanted) {
  const scale = Math.max(1, wanted);
  const shift = scale / (1 + scale);
  return { scale, x: shift, y: shift, width: width + 1, height: height + 1 };
}
