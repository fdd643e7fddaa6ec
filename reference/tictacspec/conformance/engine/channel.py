"""A line out and a line back, and what can go wrong on the way."""

import json
import traceback
from typing import Protocol

from tictacspec.protocol.serving import Handler

LOG_BYTES = 2_000


class AdapterError(Exception):
    """The adapter gave no valid reply. `kind` is crash, timeout, bad-reply or error."""

    def __init__(self, kind: str, cause: str, log: str = "", fatal: bool = False) -> None:
        super().__init__(f"{cause}\nThe end of its log:\n{log}" if log else cause)
        self.kind = kind
        self.fatal = fatal  # starting it again would be no use


class Interrupted(Exception):
    """The run was told to stop."""


class Channel(Protocol):
    def send(self, request: bytes) -> None:
        """Returns at once. Whatever goes wrong is raised by `receive`."""

    def receive(self, timeout: float) -> bytes: ...

    def log(self) -> str: ...

    def hang_up(self) -> None:
        """End the input, which asks the adapter to exit."""

    def close(self, deadline: float = 0) -> None:
        """Wait until `time.monotonic()` reaches the deadline at most, then end all by force."""


class Function:
    """An engine in this process. It still goes through JSON, so that it is judged the same."""

    def __init__(self, handler: Handler) -> None:
        self._handler = handler
        self._request = b""
        self._log = ""

    def send(self, request: bytes) -> None:
        self._request = request

    def receive(self, timeout: float) -> bytes:
        try:
            reply = self._handler(json.loads(self._request))
        except (Exception, SystemExit) as error:
            self._log = traceback.format_exc()[-LOG_BYTES:].strip()
            raise AdapterError("crash", f"the engine raised {type(error).__name__}") from None
        try:
            return json.dumps(reply).encode()
        except (TypeError, ValueError, RecursionError) as error:
            raise AdapterError("bad-reply", f"the reply is not JSON: {error}") from None

    def log(self) -> str:
        return self._log

    def hang_up(self) -> None:
        pass

    def close(self, deadline: float = 0) -> None:
        pass
