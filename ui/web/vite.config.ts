import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

// The server's content security policy allows no `data:` addresses.
const build = {
  assetsInlineLimit: 0,
  // Not in a dot-folder, which a wheel would leave out.
  license: { fileName: "licenses.md" },
};

// Left to be split by what lazy screens share with it, the first screen's styles change their order.
const app = {
  build: {
    ...build,
    rolldownOptions: {
      output: { codeSplitting: { groups: [{ name: "first", tags: ["$initial" as const] }] } },
    },
    chunkSizeWarningLimit: 700,
  },
};

// The frame that runs a world's code is built apart, into the one folder that it may read.
const frame = {
  root: "src/frame",
  base: "/frame/app/",
  build: {
    ...build,
    outDir: "../../dist/frame/app",
    emptyOutDir: true,
    // For older ones `light-dark()` is rewritten, and then ignores a world's own `color-scheme`.
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
    // It holds every icon, a compiler and Tailwind.
    chunkSizeWarningLimit: 2000,
    // That polyfill fetches, which the frame may not.
    modulePreload: { polyfill: false },
  },
};

export default defineConfig(({ mode }) => ({
  plugins: [react()],
  ...(mode === "frame" ? frame : app),
}));
