import { seamwork } from "seamwork/vite";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [seamwork()],
  // `dist` holds the package itself.
  build: { outDir: "build" },
});
