import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "@sideflow/sdk";
import { expect, it, onTestFinished } from "vitest";

it("fails each call, and does not end the application, where the server speaks another protocol", async () => {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const client = connect(`127.0.0.1:${server.address().port}`);
  // Each call lets go of the connection before it, which has yet to report its error.
  for (let calls = 0; calls < 3; calls++) await expect(client.store.getStoreStatus({})).rejects.toThrow();
  client.close();
});
