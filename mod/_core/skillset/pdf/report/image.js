import { readDataUrl, toDataUrl } from "../../common/blobs.js";
import { createContext, loadImage } from "../../common/canvas.js";
import { paragraphStrips, STYLES } from "./text.js";

const POINTS_PER_PIXEL = 0.75;
const PIXELS_PER_POINT = 3;
// The rest is room for a heading and a caption.
const SHARE_OF_PAGE = 0.75;

/** `place` names the block, for errors. */
export async function imageStrips(pen, { src, caption, width: wanted }, { doc, area }, place) {
  let image;
  try {
    image = await loadImage(await (src instanceof Blob ? toDataUrl(src) : readDataUrl(src)));
  } catch (cause) {
    throw new Error(`No PDF was made.\n${place}.src: ${cause.message}`, { cause });
  }
  const ratio = image.height / image.width;
  const width = Math.min(wanted ?? image.width * POINTS_PER_PIXEL, area.width, (area.height * SHARE_OF_PAGE) / ratio);
  const height = width * ratio;

  function draw(y) {
    // Through a canvas, since jsPDF reads few formats and turns no photo upright.
    const isVector = image.src.startsWith("data:image/svg");
    const pixels = Math.min(width * PIXELS_PER_POINT, isVector ? Infinity : image.width);
    const context = createContext(pixels, pixels * ratio);
    context.imageSmoothingQuality = "high";
    context.drawImage(image, 0, 0, context.canvas.width, context.canvas.height);
    const format = /^data:[^,]*,\/9j\//.test(image.src) ? "JPEG" : "PNG";
    const data = context.canvas.toDataURL(`image/${format}`, 0.92);
    doc.addImage(data, format, area.left + (area.width - width) / 2, y, width, height, place, "FAST");
  }

  const below = caption ? paragraphStrips(pen, caption, STYLES.caption, area, "center") : [];
  return [{ height, draw, gap: 10, keepWithNext: below.length > 0 }, ...below];
}
