"""The body of an MCP request, read before the SDK sees it so that the right limit can be applied."""

from pydantic_core import from_json
from starlette.requests import Request
from starlette.types import Message, Receive

MAX_BODY_BYTES = 1 << 20
_MAX_HANDSHAKE_BYTES = 64 << 10  # a larger body is not parsed until a limit has let it through
_HANDSHAKE_METHODS = (
    "initialize",
    "server/discover",
    "ping",
    "logging/setLevel",
    "subscriptions/listen",
    "tools/list",
    "prompts/list",
    "resources/list",
    "resources/templates/list",
)


async def read_body(request: Request) -> bytes | None:
    """None if it is too large."""
    announced = request.headers.get("content-length", "")
    if announced.isdecimal() and int(announced) > MAX_BODY_BYTES:
        return None
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY_BYTES:
            return None
    return bytes(body)


def is_handshake(body: bytes) -> bool:
    """Whether it is one handshake, list, ping or notification. Anything else, a batch included, may be work."""
    try:
        # The SDK's own parser, so that both read the same method from a body that names two.
        message = from_json(body) if len(body) <= _MAX_HANDSHAKE_BYTES else None
    except ValueError:
        return False
    method = message.get("method") if isinstance(message, dict) else None
    return isinstance(method, str) and (method in _HANDSHAKE_METHODS or method.startswith("notifications/"))


def replaying(body: bytes, receive: Receive) -> Receive:
    """Gives the body again, and then whatever follows it, such as a disconnect."""
    unread: list[Message] = [{"type": "http.request", "body": body, "more_body": False}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay
