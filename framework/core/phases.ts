const PHASE = /\/(start|end)$/;

/** Whether a point is the start or end of a function, as opposed to a plain event. */
export function hasPhase(point: string): boolean {
  return PHASE.test(point);
}

export function withoutPhase(point: string): string {
  return point.replace(PHASE, "");
}
