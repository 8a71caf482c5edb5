/** What the browser keeps between page loads. */
interface Saved {
  read(): string;
  write(text: string): void;
}

const [TOKEN, ACTOR] = ["sideflow.token", "sideflow.actor"];

function saved(storage: () => Storage, key: string): Saved {
  return { read: () => storage().getItem(key) ?? "", write: (text) => storage().setItem(key, text) };
}

/** Kept for this tab alone, and never in a cookie, so no other site's page can have it sent. */
export const savedToken = saved(() => sessionStorage, TOKEN);

/** A name that goes with a token is kept only as long, or the next person to sign in would answer under it. */
export const savedActor = saved(() => (savedToken.read() ? sessionStorage : localStorage), ACTOR);

export function forgetPerson(): void {
  for (const storage of [sessionStorage, localStorage]) for (const key of [TOKEN, ACTOR]) storage.removeItem(key);
}
