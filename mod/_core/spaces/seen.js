// The source of each widget as this page last read or wrote it, by path. Line numbers refer to that.
export const seenSources = new Map();
