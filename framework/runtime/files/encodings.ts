import { FileError } from "../../home/errors.ts";
import type { Bytes } from "../../home/volume.ts";
import type { Encoding } from "./types.ts";

// A byte-order mark is kept, so that a file which is read and written back stays as it was.
const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

function checked(encoding: unknown): Encoding {
  const name = String(encoding ?? "utf8")
    .toLowerCase()
    .replace("-", "");
  if (name === "utf8" || name === "base64" || name === "bytes") return name;
  throw new FileError("invalid", `"${encoding}" is not an encoding. Use utf8, base64 or bytes.`);
}

export function fromBytes(path: string, bytes: Bytes, encoding: unknown): string | Bytes {
  const name = checked(encoding);
  if (name === "bytes") return bytes.slice();
  if (name === "base64") return bytes.toBase64();
  try {
    return utf8.decode(bytes);
  } catch {
    throw new FileError("invalid", `${path} is not UTF-8 text. Read it as base64 or bytes.`);
  }
}

export function toBytes(path: string, content: unknown, encoding: unknown): Bytes | Promise<Bytes> {
  const name = checked(encoding);
  if (content instanceof Blob) return content.arrayBuffer().then((buffer) => new Uint8Array(buffer));
  if (content instanceof ArrayBuffer) return new Uint8Array(content).slice();
  if (ArrayBuffer.isView(content))
    return new Uint8Array(content.buffer, content.byteOffset, content.byteLength).slice();
  if (typeof content !== "string")
    throw new FileError("invalid", `The content for ${path} must be a string, bytes or a Blob.`);
  if (name !== "base64") return new TextEncoder().encode(content);
  try {
    return Uint8Array.fromBase64(content);
  } catch {
    throw new FileError("invalid", `The content for ${path} is not base64.`);
  }
}
