import { accountAddress } from "../../devnet/accounts.js";
import { EXIT, type ExitStatus, type Invocation, Misuse } from "../io.js";

export function devnetAddress({ output }: Invocation, name: string): ExitStatus {
  if (!/^(?:(?:account|wallet):\/\/\S+|[^\s:]+)$/.test(name)) {
    throw new Misuse(`${JSON.stringify(name)} has no address; write NAME, account://NAME or wallet://NAME`);
  }
  const address = accountAddress(name);
  output.result(address, [address]);
  return EXIT.success;
}
