const TIME_LIMIT_MS = 60_000;

/** The address of a file of the app, with its base. Any other address stays as it is. */
function withBase(url) {
  return url.startsWith("/mod/") ? space.app.base + url.slice(1) : url;
}

/** Gives the body and the response, or throws an error that names the address and the cause. */
export async function fetchBlob(url) {
  const address = URL.parse(withBase(String(url)), document.baseURI);
  const name = String(url).slice(0, 200);
  if (!["http:", "https:", "blob:", "data:"].includes(address?.protocol)) {
    throw new Error(`"${name}" is not an http, https, blob or data address.`);
  }
  let response;
  try {
    response = await fetchInTime(address);
    if (response.ok) return { blob: await response.blob(), response };
  } catch (cause) {
    const isForeign = address.protocol.startsWith("http") && address.origin !== location.origin;
    const reason = isForeign ? "It did not answer, or does not allow this origin to read it (CORS)" : cause.message;
    throw new Error(`${name} could not be fetched. ${reason}.`, { cause });
  }
  throw new Error(`${name} could not be fetched: status ${response.status}.`);
}

/** The limit is on the start of the answer, since a large body may take any time. */
function fetchInTime(address) {
  const controller = new AbortController();
  const giveUp = () => controller.abort(new Error(`It did not answer within ${TIME_LIMIT_MS / 1000} s`));
  const timer = setTimeout(giveUp, TIME_LIMIT_MS);
  return fetch(address, { signal: controller.signal }).finally(() => clearTimeout(timer));
}

/** The content of a home file (`~/...`) or of an address. */
export async function readBlob(source) {
  if (!source.startsWith("~/")) return (await fetchBlob(source)).blob;
  const { content } = await space.api.fileRead(source, "bytes");
  // Browsers recognise every other kind of picture by its bytes.
  return new Blob([content], { type: /\.svg$/i.test(source) ? "image/svg+xml" : "" });
}

export function toDataUrl(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

export async function readDataUrl(source) {
  return source.startsWith("data:") ? source : toDataUrl(await readBlob(source));
}
