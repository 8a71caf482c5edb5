"""What the asyncio client and the blocking one both need to reach a sidecar."""

import re
from dataclasses import dataclass
from pathlib import Path

from ._reconnect import FIRST_DELAY_MS, MAX_DELAY_MS

DEFAULT_ADDRESS = "127.0.0.1:7410"
# The sidecar's own limit, in either direction.
MAX_MESSAGE_BYTES = 16 * 1024 * 1024

CHANNEL_OPTIONS: tuple[tuple[str, int | str], ...] = (
    ("grpc.max_send_message_length", MAX_MESSAGE_BYTES),
    ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
    ("grpc.keepalive_time_ms", 2000),
    ("grpc.keepalive_timeout_ms", 10_000),
    ("grpc.http2.ping_timeout_ms", 10_000),
    ("grpc.http2.max_pings_without_data", 0),
    ("grpc.initial_reconnect_backoff_ms", FIRST_DELAY_MS),
    ("grpc.max_reconnect_backoff_ms", MAX_DELAY_MS),
)
"""The limits and keepalive that agree with the sidecar's, for a channel of your own."""


@dataclass(frozen=True)
class Tls:
    """Paths of PEM files. Without `ca`, gRPC's default roots are trusted."""

    ca: Path | str | None = None
    certificate: Path | str | None = None
    """Give it with its `key` if the server asks clients for one."""
    key: Path | str | None = None

    def __post_init__(self) -> None:
        if (self.certificate is None) != (self.key is None):
            raise ValueError("Give a client certificate together with its key, or neither")


def options_for(address: str) -> list[tuple[str, int | str]]:
    if not re.fullmatch(r"unix:.+|[^/@]+:\d+", address):
        raise ValueError(f"{address!r} is not an address; write HOST:PORT or unix:PATH")
    options = list(CHANNEL_OPTIONS)
    if address.startswith("unix:"):
        # The default is the socket's path, which no certificate names.
        options.append(("grpc.default_authority", "localhost"))
    return options


def read_pems(tls: Tls) -> list[bytes | None]:
    """The arguments of `grpc.ssl_channel_credentials`."""
    return [Path(path).read_bytes() if path else None for path in (tls.ca, tls.key, tls.certificate)]
