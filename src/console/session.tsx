/** Who is signed in. The sidecar enforces roles; the console only declines to offer what would be refused. */
import { create, type DescMethod } from "@bufbuild/protobuf";
import { type ComponentChildren, createContext, type VNode } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import { type GetAccessResponse, GetAccessResponseSchema } from "../../gen/ts/sideflow/v1/access_pb.js";
import { api, type Failure, isTokenRefusal } from "./data/api.js";
import { followChanges } from "./data/changes.js";
import { useLive } from "./data/live.js";
import { forgetPerson, savedToken } from "./data/saved.js";
import { Alert, focus, Loaded, Title } from "./parts/layout.js";

const Session = createContext(create(GetAccessResponseSchema));

export const useSession = (): GetAccessResponse => useContext(Session);

/** Why the caller may not call a method, or nothing if it may. */
export function useDenial({ parent, name }: DescMethod): string | undefined {
  const { allowedMethods, role } = useSession();
  return allowedMethods.includes(`${parent.name}/${name}`) ? undefined : `The role ${role} does not allow this.`;
}

export const useMay = (method: DescMethod): boolean => useDenial(method) === undefined;

export function SignedIn({ children }: { children: ComponentChildren }): VNode {
  const [tries, setTries] = useState(0);
  // Tokens change only when the sidecar restarts, and everything is read again after that.
  const live = useLive(String(tries), (signal) => api.access.getAccess({}, { signal }), null);
  const { value, failure } = live;
  const isAdmitted = value !== undefined && !isTokenRefusal(failure);
  useEffect(() => {
    const stop = new AbortController();
    if (isAdmitted) void followChanges(stop.signal);
    return () => stop.abort();
  }, [isAdmitted]);
  if (isTokenRefusal(failure)) {
    return <SignIn failure={savedToken.read() ? failure : undefined} onToken={() => setTries(tries + 1)} />;
  }
  if (value) return <Session.Provider value={value}>{children}</Session.Provider>;
  return (
    <main>
      <Loaded live={live}>{() => null}</Loaded>
    </main>
  );
}

/** Loading the page again leaves nothing in memory of what the token could see. */
export function signOut(): void {
  forgetPerson();
  history.replaceState(null, "", location.pathname);
  location.reload();
}

function SignIn({ failure, onToken }: { failure?: Failure; onToken(): void }): VNode {
  function signIn(event: Event & { currentTarget: HTMLFormElement }): void {
    event.preventDefault();
    forgetPerson();
    savedToken.write(String(new FormData(event.currentTarget).get("token")).trim());
    onToken();
  }
  return (
    <main>
      <form class="card sign-in" onSubmit={signIn}>
        <Title>Sign in</Title>
        <p class="meta">This Sideflow sidecar needs a token. It is kept in this tab only.</p>
        <label class="field">
          <span>Token</span>
          <input name="token" type="password" required autocomplete="off" pattern="\s*[!-~]+\s*" ref={focus} />
        </label>
        {failure && <Alert failure={failure} />}
        <button type="submit" class="primary">
          Sign in
        </button>
      </form>
    </main>
  );
}
