import { Alpine } from "./alpine.ts";

export function installLifecycle(): void {
  const create: Alpine.DirectiveCallback = (_, { expression }, { evaluate }) => {
    if (expression.trim()) evaluate(expression);
  };
  const destroy: Alpine.DirectiveCallback = (_, { expression }, { evaluateLater, cleanup }) => {
    if (!expression.trim()) return;
    // Bound to its scope now: by the time that it runs, the element has left that scope.
    const evaluate = evaluateLater(expression);
    cleanup(() => evaluate(() => {}));
  };
  Alpine.directive("create", Alpine.skipDuringClone(create));
  Alpine.directive("destroy", Alpine.skipDuringClone(destroy));
}
