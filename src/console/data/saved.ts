/** What the browser keeps between page loads. */
interface Saved {
  read(): string;
  write(text: string): void;
}

function saved(storage: () => Storage, key: string): Saved {
  return { read: () => storage().getItem(key) ?? "", write: (text) => storage().setItem(key, text) };
}

/** Kept for this tab alone, and never in a cookie, so no other site's page can have it sent. */
export const savedToken = saved(() => sessionStorage, "sideflow.token");

export const savedActor = saved(() => localStorage, "sideflow.actor");
