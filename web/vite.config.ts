import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  build: {
    // The Content-Security-Policy allows no `data:` font.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1200,
    reportCompressedSize: false,
  },
  server: {
    // The server refuses a write whose Origin differs from its Host, so the proxy keeps both.
    proxy: { "/api": { target: process.env.HUSHPOST_URL ?? "http://127.0.0.1:7700", changeOrigin: false } },
  },
});
