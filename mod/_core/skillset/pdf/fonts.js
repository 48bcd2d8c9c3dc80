import { fetchBlob, toDataUrl } from "../common/blobs.js";
import { onceEach } from "../common/once-each.js";

const FILES = { regular: "DejaVuSans", bold: "DejaVuSans-Bold", mono: "DejaVuSansMono" };

async function fetchFont(face) {
  const name = FILES[face];
  const { blob } = await fetchBlob(`/mod/_core/skillset/vendor/${name}.ttf`);
  // For canvases, under a name that no page uses. Emoji are left to the system, which has them in colour.
  const family = `Seamwork PDF ${face}`;
  const font = new FontFace(family, await blob.arrayBuffer(), { unicodeRange: "U+0-FFFF" });
  document.fonts.add(await font.load());
  const dataUrl = await toDataUrl(blob);
  return { face, name, family, base64: dataUrl.slice(dataUrl.indexOf(",") + 1) };
}

/** Takes `regular`, `bold` or `mono`. */
export const loadFont = onceEach(fetchFont);
