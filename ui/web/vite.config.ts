import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  // The server's content security policy allows no `data:` addresses.
  build: { assetsInlineLimit: 0 },
});
