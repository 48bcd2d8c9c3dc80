export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export function round(value) {
  return Number(value.toPrecision(3));
}

export function verdict(target, isMet) {
  return `${target} ${isMet ? "met" : "MISSED"}`;
}
