/** At most `size` characters from `start`. It ends on a whole one, since providers refuse a request with half an emoji. */
export function excerpt(text: string, start: number, size: number): string {
  return text.slice(start, start + size).replace(/\p{Cs}$/u, "");
}
