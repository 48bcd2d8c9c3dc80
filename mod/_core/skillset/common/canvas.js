/** A new canvas, as its 2D context. */
export function createContext(width, height) {
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.round(width));
  canvas.height = Math.max(1, Math.round(height));
  return canvas.getContext("2d", { willReadFrequently: true });
}

export async function loadImage(src) {
  const image = new Image();
  // decode() refuses large pictures that draw well.
  await new Promise((resolve, reject) => {
    image.onload = resolve;
    image.onerror = () => reject(new Error("It is not a picture that this browser can read."));
    image.src = src;
  });
  return image;
}
