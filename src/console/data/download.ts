/** The browser reads the file after the click has returned. */
const KEPT_MS = 60_000;

/** Has the browser save these texts, joined, as one file. */
export function saveFile(name: string, parts: string[], type = "application/octet-stream"): void {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(new Blob(parts, { type })),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_MS);
}
