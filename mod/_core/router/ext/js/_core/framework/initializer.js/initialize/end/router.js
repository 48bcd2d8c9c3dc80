import { router } from "/mod/_core/router/router.js";

// First, so that other modules' boot hooks can use the router.
export const order = -1000;

export default function installRouter() {
  space.router = router;
  Alpine.magic("router", () => router);
}
