/** Serves the console. Its files hold no data, so they need no token, and each is read only when it is asked for. */
import { readFile } from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import { createRequire } from "node:module";

const TYPES: Record<string, string> = {
  html: "text/html; charset=utf-8",
  js: "text/javascript; charset=utf-8",
  css: "text/css; charset=utf-8",
  svg: "image/svg+xml",
  txt: "text/plain; charset=utf-8",
};

/** No inline script or style, nothing from elsewhere, no text turned into markup, and no other page's frame. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join("; ");

/** Tells whether the request was for one of the console's files, and so has been answered. */
export async function serveConsole(request: IncomingMessage, response: ServerResponse): Promise<boolean> {
  const [path = ""] = request.url?.split("?") ?? [];
  const [, name, extension = ""] =
    /^\/console\/([a-z]+\.([a-z]+))$/.exec(path === "/" ? "/console/index.html" : path) ?? [];
  const isRead = request.method === "GET" || request.method === "HEAD";
  const content = name && isRead ? await read(name).catch(() => undefined) : undefined;
  if (!content) return false;
  response.writeHead(200, {
    "content-type": TYPES[extension] ?? "application/octet-stream",
    "content-security-policy": POLICY,
    "x-content-type-options": "nosniff",
    "cache-control": "no-cache",
  });
  response.end(content);
  return true;
}

async function read(name: string): Promise<Buffer> {
  return readFile(createRequire(import.meta.url).resolve(`#console/${name}`));
}
