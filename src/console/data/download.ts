/** Has the browser save these texts, joined, as one file. */
export function saveFile(name: string, parts: string[], type = "application/octet-stream"): void {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(new Blob(parts, { type })),
    download: name,
  });
  link.click();
  URL.revokeObjectURL(link.href);
}
