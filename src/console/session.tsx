/** Who is signed in. The sidecar enforces roles; the console only declines to offer what would be refused. */
import { create, type DescMethod } from "@bufbuild/protobuf";
import { type ComponentChildren, createContext, type VNode } from "preact";
import { useContext, useState } from "preact/hooks";
import { type GetAccessResponse, GetAccessResponseSchema } from "../../gen/ts/sideflow/v1/access_pb.js";
import { api, type Failure } from "./data/api.js";
import { useLive } from "./data/live.js";
import { savedToken } from "./data/saved.js";
import { Alert, focus, Loaded, Title } from "./parts/layout.js";

/** How soon a token that was withdrawn, or given another role, is noticed. */
const ACCESS_PAUSE_MS = 15_000;

const Session = createContext(create(GetAccessResponseSchema));

export const useSession = (): GetAccessResponse => useContext(Session);

/** Why the caller may not call a method, or nothing if it may. */
export function useDenial({ parent, name }: DescMethod): string | undefined {
  const { allowedMethods, role } = useSession();
  return allowedMethods.includes(`${parent.name}/${name}`) ? undefined : `The role ${role} does not allow this.`;
}

export function SignedIn({ children }: { children: ComponentChildren }): VNode {
  const [tries, setTries] = useState(0);
  const live = useLive(String(tries), (signal) => api.access.getAccess({}, { signal }), ACCESS_PAUSE_MS);
  const { value, failure } = live;
  if (failure?.code === "TOKEN_REQUIRED" || failure?.code === "TOKEN_UNKNOWN") {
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
  savedToken.write("");
  location.reload();
}

function SignIn({ failure, onToken }: { failure?: Failure; onToken(): void }): VNode {
  function signIn(event: Event & { currentTarget: HTMLFormElement }): void {
    event.preventDefault();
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
          <input name="token" type="password" required pattern="\s*[!-~]+\s*" ref={focus} />
        </label>
        {failure && <Alert failure={failure} />}
        <button type="submit" class="primary">
          Sign in
        </button>
      </form>
    </main>
  );
}
