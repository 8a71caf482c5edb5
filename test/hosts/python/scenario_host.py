"""The Python kit's scenario host. ../README.md says what it must do."""

import asyncio
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.request import urlopen

import grpc
from printing import say
from service_calls import call_services, cosign

from sideflow import sdk
from sideflow.sdk import Action, JsonObject, Resolution, Result
from sideflow.v1.chain_provider_pb2 import ChainAnswer, ChainCallback, ChainQuery
from sideflow.v1.host_pb2 import SignCallback
from sideflow.v1.workflow_engine_pb2 import StartInstanceRequest

host = sdk.Host("python", max_concurrent=4)
thrown: list[BaseException] = []


@host.executor("echo")
async def echo(action: Action) -> Result:
    return sdk.completed(action.inputs)


@host.executor("identify")
def identify(action: Action) -> Result:
    ids = {"nodeId": action.node["id"], "runId": action.run_id, "visitId": action.visit_id}
    return sdk.completed({**ids, "attempt": action.attempt, "idempotencyKey": action.idempotency_key})


@host.executor("throw")
def throw(_: Action) -> Result:
    middle = OSError("middle")
    middle.__cause__ = ValueError("inner")
    thrown.append(RuntimeError("outer"))
    raise thrown[-1] from middle


@host.executor("fatal")
def fatal(_: Action) -> Result:
    raise MemoryError("out of luck")


@host.executor("hold")
def hold(action: Action) -> Result:
    say("holding", action.idempotency_key)
    while not Path(action.inputs["gate"]).exists():
        if sdk.is_withdrawn():
            say("withdrawn", action.idempotency_key)
            raise RuntimeError("withdrawn")
        time.sleep(0.02)
    say("released", action.idempotency_key)
    return sdk.completed()


host.executor("fail")(lambda _: sdk.failed())
host.executor("pend")(lambda _: sdk.pending())
host.executor("malformed")(lambda _: Result(status=None))
host.executor("inflate")(lambda action: sdk.completed({"text": "x" * action.inputs["bytes"]}))


@host.provider
def provide(action_type: str) -> sdk.Executor | None:
    if action_type == "unprovidable":
        raise LookupError("lookup broke")
    return echo if action_type == "provided" else None


def describe(exception: BaseException | None) -> str | None:
    if exception is None:
        return None
    if thrown and exception is thrown[-1]:
        return "same"
    return "workflow-error" if isinstance(exception, sdk.WorkflowError) else "other"


@host.error_handler("structured")
async def structured(failure: sdk.Failure) -> Resolution:
    error, result = failure.error, failure.result
    say("handled", error.phase, error.node_id, error.field, result and result.status, describe(error.__cause__))
    return Resolution("TRANSITION", "repair")


@host.error_handler("throwing")
def throwing(_: sdk.Failure) -> Resolution:
    raise RuntimeError("handler broke")


class LegacyHandler(sdk.DefaultErrorHandler):
    def handle_node_error(
        self, instance: JsonObject, node: JsonObject, result: Result | None, exception: BaseException | None
    ) -> Resolution:
        say("node-error", node["id"], result and result.status, describe(exception))
        return Resolution("TRANSITION", "repair")

    async def handle_no_matching_edge(self, instance: JsonObject, node: JsonObject) -> Resolution:
        say("no-edge", node["id"])
        return Resolution("FAIL")


class BrokenListener(sdk.Listener):
    async def on_workflow_started(self, instance: JsonObject) -> None:
        say("first")
        raise RuntimeError("listener broke")


class PrintingListener(sdk.Listener):
    def on_workflow_started(self, instance: JsonObject) -> None:
        say("started")

    def on_node_entered(self, instance: JsonObject, node: JsonObject) -> None:
        say("entered", node["id"])

    def on_node_completed(self, instance: JsonObject, node: JsonObject, result: Result) -> None:
        say("left", node["id"], result.status)

    def on_edge_followed(self, instance: JsonObject, edge: JsonObject) -> None:
        say("followed", edge["id"])

    def on_workflow_completed(self, instance: JsonObject) -> None:
        say("completed")

    def on_workflow_failed(self, instance: JsonObject, error: sdk.WorkflowError | None) -> None:
        say("failed", error and error.phase)

    def on_workflow_cancelled(self, instance: JsonObject) -> None:
        say("cancelled")


host.add_error_handler("legacy", LegacyHandler())
host.add_listener(BrokenListener())
host.add_listener(PrintingListener())


def approve(request: SignCallback) -> bool:
    say("signing", request.run_id, request.step_id, request.tx_hash)
    return True


def refuse(_: SignCallback) -> bool:
    raise sdk.RefusedError("over the limit")


async def ponder(request: SignCallback) -> bool:
    say("pondering", request.tx_hash)
    with suppress(asyncio.CancelledError):
        await asyncio.Event().wait()
    say("withdrawn", request.tx_hash)
    return True


class WatchedKey:
    def __init__(self, key: sdk.SigningKey) -> None:
        self._key = key
        self.public_key = key.public_key

    def sign(self, tx_hash: bytes) -> Any:
        say("key-used")
        return self._key.sign(tx_hash)


def offer_keys(folder: Path) -> None:
    for name, file, hook in (
        ("plain", "plain", approve),
        ("extended", "extended", approve),
        ("refusing", "plain", refuse),
    ):
        key = sdk.read_key_file(folder / f"{file}.skey")
        host.add_resource(f"account://{name}", sdk.Signer(network="testnet", keys={"payment": key}, approve=hook))
    watched = WatchedKey(sdk.read_key_file(folder / "extended.skey"))
    host.add_resource("account://pondering", sdk.Signer(network="testnet", keys={"payment": watched}, approve=ponder))

    @host.secret("secret://*")
    def resolve(ref: str) -> str:
        say("resolving", ref)
        return (folder / "secret.txt").read_text()


class RelayedChain:
    def __init__(self, url: str) -> None:
        self._url = url

    def __getattr__(self, question: str) -> Any:
        def relay(query: Any = None) -> Any:
            request: dict[str, Any] = {question: ChainQuery() if query is None else query}
            with urlopen(self._url, ChainCallback(**request).SerializeToString()) as response:
                return getattr(ChainAnswer.FromString(response.read()), question)

        return relay


async def use_client(mode: str, address: str, arguments: list[str]) -> None:
    async with sdk.Client(address) as client:
        match [mode, *arguments]:
            case ["stateless", keys, document, handler]:
                offer_keys(Path(keys))
                text = await asyncio.to_thread(Path(document).read_text)
                async with host.attach(client) as attachment:
                    request = StartInstanceRequest(document=text, host=await attachment.for_call(handler))
                    say("instance", (await client.engine.StartInstance(request)).instance_json)
            case ["follow-run", run_id, after_sequence, delay_ms]:
                async for event in client.follow_run(run_id, after_sequence=int(after_sequence)):
                    say("event", event.run_id, event.sequence)
                    await asyncio.sleep(int(delay_ms) / 1000)
                say("end")
            case ["follow-all", cursor]:
                async for batch in client.follow_all_runs(cursor="" if cursor == "-" else cursor):
                    for event in batch.events:
                        say("event", event.run_id, event.sequence)
                    say("cursor", batch.cursor)
            case ["cosign", keys, run_id]:
                await cosign(client, Path(keys), run_id)
            case ["services", to, run_id]:
                await call_services(client, to, run_id)
            case _:
                raise ValueError(f"Wrong arguments for {mode}")


def main(mode: str, address: str, *arguments: str) -> None:
    if mode == "host":
        offer_keys(Path(arguments[0]))
        for chain_url in arguments[1:]:
            host.set_chain_provider(RelayedChain(chain_url))
        host.run(address)
        return
    try:
        asyncio.run(use_client(mode, address, list(arguments)))
    except grpc.RpcError as error:
        detail = sdk.error_detail(error)
        say("error", detail.code if detail else error)
        sys.exit(1)


if __name__ == "__main__":
    main(*sys.argv[1:])
