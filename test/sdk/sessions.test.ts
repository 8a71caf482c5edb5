import { once } from "node:events";
import { createServer } from "node:http2";
import { expect, it, onTestFinished } from "vitest";
import { Sessions } from "../../sdk/ts/src/sessions.js";
import { startProcess } from "../support/process.js";

/** Opens a stream just as the only other one closes, on a connection that is due for a ping. */
const PROGRAM = `
import { once } from "node:events";
import { Sessions } from "./sdk/ts/dist/sdk/ts/src/sessions.js";

const sessions = new Sessions(process.argv[1], { pingIntervalMs: 60_000, pingTimeoutMs: 60_000 });
const first = await sessions.request("POST", "/", {}, {});
await once(first, "response");
const { now } = Date;
Date.now = () => now() + 120_000;
const opening = sessions.request("POST", "/", {}, {});
first.destroy();
(await opening).on("error", () => {});
console.log("opened");
sessions.abort();
`;

it("keeps the process alive while a call waits for the connection to answer a ping", async () => {
  const server = createServer().on("stream", (stream) => stream.on("error", () => {}).respond());
  onTestFinished(() => void server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const { ended } = startProcess(process.execPath, ["--input-type=module", "--eval", PROGRAM, url]);
  expect(await ended).toMatchObject({ status: 0, stdout: "opened\n" });
});

it("lets a sidecar send a full message of callbacks without waiting to be asked for more", async () => {
  const server = createServer().on("stream", (stream) => stream.on("error", () => {}).respond());
  onTestFinished(() => void server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const sessions = new Sessions(`http://127.0.0.1:${server.address().port}`);
  onTestFinished(() => sessions.abort());
  const [[stream], call] = await Promise.all([once(server, "stream"), sessions.request("POST", "/", {}, {})]);
  call.on("error", () => {});
  // Its answer follows whatever the client has said before.
  await new Promise((resolve) => stream.session.ping(resolve));
  const { remoteSettings, state } = stream.session;
  expect(Math.min(remoteSettings.initialWindowSize, state.remoteWindowSize)).toBeGreaterThan(512 * 1024);
});
