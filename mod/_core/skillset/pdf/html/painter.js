import { createContext, loadImage } from "../../common/canvas.js";
import { mayDependOnViewport, pinViewportLengths } from "./viewport.js";

const PIXELS_PER_POINT = 2.75;
/** Each picture lays the whole document out again, so it holds many pages. */
const PAGES_PER_PICTURE = 16;

/**
 * Gives a function that draws a page's spans, one below the other, on a canvas of that page's size. The browser does the
 * drawing, from an SVG picture as wide as the frame, so that all of CSS means what it meant there.
 */
export function createPainter(frame, area) {
  const page = frame.contentDocument;
  const root = page.documentElement;
  const { clientWidth: width, clientHeight: height } = frame;
  const { fontSize, backgroundColor } = getComputedStyle(root);
  const paper = backgroundColor === "rgba(0, 0, 0, 0)" ? getComputedStyle(page.body).backgroundColor : backgroundColor;
  // In the picture, `rem` is measured on the <svg>.
  root.style.setProperty("font-size", fontSize, "important");
  pinViewportLengths(frame);
  const xml = new XMLSerializer().serializeToString(root);
  const markup = encodeURIComponent(xml);
  const reach = mayDependOnViewport(xml) ? height : height * PAGES_PER_PICTURE;
  const scale = Math.max(1, Math.round((area.width * PIXELS_PER_POINT) / width));

  function pictureFrom(top) {
    // `all` undoes the document's own rules for `svg` and `*`.
    const open = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${reach}"
      style="all: initial !important; font-size: ${fontSize} !important"><foreignObject
      style="all: initial !important; display: block !important; width: ${width}px !important;
      height: ${height}px !important; transform: translateY(${-top}px) !important">`;
    return loadImage(`data:image/svg+xml,${encodeURIComponent(open)}${markup}%3C/foreignObject%3E%3C/svg%3E`);
  }

  /** Those of the page before. */
  let pictures = [];
  async function pictureOf({ top, bottom }) {
    const known = pictures.find((each) => each.top <= top && bottom <= each.top + reach);
    return known ?? { top, image: await pictureFrom(top) };
  }

  return async function paint(spans) {
    const context = createContext(width * scale, height * scale);
    context.scale(scale, scale);
    for (const colour of ["#ffffff", paper]) {
      context.fillStyle = colour;
      context.fillRect(0, 0, width, height);
    }
    let y = 0;
    pictures = await Promise.all(spans.map(pictureOf));
    for (const [index, { top, bottom }] of spans.entries()) {
      const picture = pictures[index];
      context.drawImage(picture.image, 0, top - picture.top, width, bottom - top, 0, y, width, bottom - top);
      y += bottom - top;
    }
    return context.canvas;
  };
}
