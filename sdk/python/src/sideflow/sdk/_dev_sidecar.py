"""A real sidecar with a devnet, for an application's tests."""

import atexit
import os
import re
import subprocess
import threading
from collections.abc import Iterable, Sequence
from pathlib import Path

_READY_LINE = re.compile(r"Sideflow is ready: grpc=(\S+)(?: http=(\S+))?")
_FLAGS = ("--grpc=127.0.0.1:0", "--http=127.0.0.1:0", "--block-interval=100ms", "--shutdown-grace=1s")
_START_TIMEOUT_SECONDS = 60
_STOP_TIMEOUT_SECONDS = 5


class DevSidecar:
    """Starts `sideflow dev` with its store in memory, and returns once it is ready. Use it with `with`.

    Args:
        fund: Addresses that start with a million ada each.
        args: Further flags. They win over the helper's own: free ports, and a block every 100 ms.
        command: How to run `sideflow`.

    Attributes:
        address: For a client or a host.
        http_address: The `HOST:PORT` of the console and the HTTP API.
    """

    def __init__(
        self, *, fund: Iterable[str] = (), args: Iterable[str] = (), command: Sequence[str | Path] = ("sideflow",)
    ) -> None:
        if any(isinstance(given, str) for given in (fund, args, command)):
            raise TypeError("fund, args and command each take a list, not one string")
        self._process = _spawn([*command, "dev", *_FLAGS, *(f"--fund={address}" for address in fund), *args])
        atexit.register(self.stop)
        self._log_lines: list[str] = []
        # A full pipe would stall the sidecar.
        self._logging = threading.Thread(target=self._log_lines.extend, args=[self._process.stderr], daemon=True)
        self._logging.start()
        ready = self._read_ready_line()
        if ready is None:
            self.stop()
            raise RuntimeError(f"sideflow dev did not start: {self.log().strip() or 'it printed nothing'}")
        self.address: str = ready[1]
        self.http_address: str = ready[2] or ""

    def __enter__(self) -> "DevSidecar":
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def log(self) -> str:
        """What the sidecar has logged so far."""
        return "".join(self._log_lines)

    def stop(self) -> None:
        """Returns once the process has ended."""
        atexit.unregister(self.stop)
        self._process.terminate()
        try:
            self._process.wait(_STOP_TIMEOUT_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
        self._logging.join(_STOP_TIMEOUT_SECONDS)
        # Leaving the block closes the pipes.
        with self._process:
            pass

    def _read_ready_line(self) -> re.Match[str] | None:
        """Gives nothing if the process ends first, or takes too long."""
        watchdog = threading.Timer(_START_TIMEOUT_SECONDS, self._process.kill)
        watchdog.start()
        try:
            return next(filter(None, map(_READY_LINE.match, self._process.stdout or ())), None)
        finally:
            watchdog.cancel()


def _spawn(command: Sequence[str | Path]) -> "subprocess.Popen[str]":
    # A developer's own settings could point a test at a real store.
    env = {name: value for name, value in os.environ.items() if not name.startswith("SIDEFLOW_")}
    try:
        return subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8")
    except FileNotFoundError as error:
        raise RuntimeError(
            f"There is no command {command[0]}. Install sideflow, or give the argument command"
        ) from error
