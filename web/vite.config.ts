import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { compression } from "vite-plugin-compression2";

export default defineConfig({
  plugins: [
    react(),
    // The server sends these copies to a browser that accepts them. It writes a nonce into index.html, so that has none.
    compression({ include: /\.(js|css|svg)$/, algorithms: ["gzip", "brotliCompress"] }),
  ],
  build: {
    // The Content-Security-Policy allows no `data:` font.
    assetsInlineLimit: 0,
    // One style sheet is small, and its rules keep their order whichever part is loaded first.
    cssCodeSplit: false,
    modulePreload: { polyfill: false },
    chunkSizeWarningLimit: 1100,
    reportCompressedSize: false,
    rolldownOptions: {
      output: {
        // What every page needs is one file, which compresses better than the pieces that later parts share with it.
        codeSplitting: { groups: [{ name: "app", tags: ["$initial"] }] },
      },
    },
  },
  server: {
    // The server refuses a write whose Origin differs from its Host, so the proxy keeps both.
    proxy: { "/api": { target: process.env.HUSHPOST_URL ?? "http://127.0.0.1:7700", changeOrigin: false } },
  },
});
