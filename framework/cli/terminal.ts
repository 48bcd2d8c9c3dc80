/** A cloned folder's text must not be able to steer the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");
}

export function say(line: string): void {
  console.log(`[seamwork] ${printable(line)}`);
}

export function warn(line: string): void {
  console.error(`[seamwork] ${printable(line)}`);
}

export function write(output: string | Uint8Array): void {
  // A reader such as `head` may have left.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
  process.stdout.write(output);
}

export function inColumns(rows: string[][]): string[] {
  const widthOf = (column: number): number => rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0);
  const widths = rows[0]?.map((_, column) => widthOf(column)) ?? [];
  const pad = (cell: string, column: number): string => cell.padEnd(widths[column] ?? 0);
  return rows.map((row) => row.map(pad).join("  ").trimEnd());
}
