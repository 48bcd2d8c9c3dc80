// Files reach a sandbox as a tar stream on its input, so no copy of them ever lies on the host's disk.

const BLOCK = 512;
const MAX_NAME_BYTES = 100;

export interface StagedFile {
  content: Buffer;
  isExecutable?: boolean;
}

function entry(name: Buffer, type: string, { content, isExecutable }: StagedFile): Buffer[] {
  const header = Buffer.alloc(BLOCK);
  const octal = (value: number, offset: number, digits: number): number =>
    header.write(value.toString(8).padStart(digits, "0"), offset);
  name.copy(header, 0, 0, MAX_NAME_BYTES);
  octal(isExecutable ? 0o755 : 0o644, 100, 7);
  octal(content.length, 124, 11);
  header.write(type, 156);
  header.write("ustar  ", 257);
  // The checksum counts its own field as spaces.
  header.fill(" ", 148, 156);
  const checksum = header.reduce((sum, byte) => sum + byte, 0);
  octal(checksum, 148, 7);
  return [header, content, Buffer.alloc(-content.length & (BLOCK - 1))];
}

/** In GNU's format, where a long name is an entry of its own. */
export function archiveOf(files: Map<string, StagedFile>): Buffer[] {
  const entries = [...files].flatMap(([path, file]) => {
    const name = Buffer.from(path.replace(/^\//, ""));
    const isLong = name.length > MAX_NAME_BYTES;
    const longName = isLong ? entry(Buffer.from("././@LongLink"), "L", { content: Buffer.from(`${name}\0`) }) : [];
    return [...longName, ...entry(name, "0", file)];
  });
  return [...entries, Buffer.alloc(2 * BLOCK)];
}
