"""What can go wrong between Spotter and a provider, put in front of any stand-in."""

import asyncio
import json
import zlib
from functools import cache

from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse

from app.providers.http import MAX_REPLY_BYTES

_MEBIBYTE = b" " * (1 << 20)


class Line:
    """Passes requests on to the stand-in, or while `fault` is set to `fault(stand-in, scope, receive, send)`."""

    def __init__(self, app):
        self.app, self.fault, self.struck = app, None, 0

    async def __call__(self, scope, receive, send):
        if self.fault and scope["type"] == "http":
            self.struck += 1
            await self.fault(self.app, scope, receive, send)
        else:
            await self.app(scope, receive, send)


def answering(make):
    return lambda _, *exchange: make()(*exchange)


def reshaping(change):
    """The true reply, with its JSON passed through `change`."""

    async def fault(app, scope, receive, send):
        status, body = await _true_reply(app, scope, receive)
        if body.startswith((b"{", b"[")):
            body = json.dumps(change(json.loads(body)))
        await Response(body, status, media_type="application/json")(scope, receive, send)

    return fault


def bomb(encoding, mebibytes):
    headers = {"Content-Encoding": encoding}
    return answering(lambda: Response(_packed(encoding.count("gzip"), mebibytes), 200, headers, "application/json"))


async def hanging(_, scope, receive, send):
    while (await receive())["type"] != "http.disconnect":
        pass


async def cut_off(app, scope, receive, send):
    status, body = await _true_reply(app, scope, receive)
    await send({"type": "http.response.start", "status": status, "headers": [(b"content-length", b"%d" % len(body))]})
    await send({"type": "http.response.body", "body": body[: len(body) // 2], "more_body": True})


async def half_sent(app, scope, receive, send):
    """Cut off by a proxy, which then calls it whole."""
    status, body = await _true_reply(app, scope, receive)
    await Response(body[: len(body) // 2], status, media_type="application/json")(scope, receive, send)


async def _true_reply(app, scope, receive):
    messages = []

    async def keep(message):
        messages.append(message)

    await app(scope, receive, keep)
    return messages[0]["status"], b"".join(each["body"] for each in messages[1:])


async def _trickle():
    while True:
        yield b" "
        await asyncio.sleep(0.02)


async def _flood():
    for _ in range((MAX_REPLY_BYTES >> 20) * 64):
        yield _MEBIBYTE
        await asyncio.sleep(0)


@cache
def _packed(layers, mebibytes):
    packer = zlib.compressobj(wbits=31)
    packed = b"".join(packer.compress(_MEBIBYTE) for _ in range(mebibytes)) + packer.flush()
    for _ in range(layers - 1):
        packed = zlib.compress(packed, wbits=31)
    return packed


def _renamed(node):
    if isinstance(node, dict):
        return {f"{key}_v2": _renamed(each) for key, each in node.items()}
    return [_renamed(each) for each in node] if isinstance(node, list) else node


def _below(depth, change):
    """The envelope stays as it was, and whatever lies so deep in it changes."""

    def reshape(node):
        if depth == 0:
            return change(node)
        inner = _below(depth - 1, change)
        if isinstance(node, dict):
            return {key: inner(each) for key, each in node.items()}
        return [inner(each) for each in node] if isinstance(node, list) else node

    return reshape


def _wrapped(node):
    return {"items": node} if isinstance(node, list) else node


WAITS = {"slow": answering(lambda: StreamingResponse(_trickle(), media_type="application/json")), "hanging": hanging}
FAILURES = {
    "cut off": cut_off,
    "half sent": half_sent,
    "huge": answering(lambda: StreamingResponse(_flood(), media_type="application/json")),
    "bomb": bomb("gzip", 40),
    "429": answering(lambda: JSONResponse({}, 429, {"Retry-After": "1"})),
    "500": answering(lambda: JSONResponse({}, 500)),
    "503": answering(lambda: HTMLResponse("<h1>Back soon</h1>", 503)),
    "HTML": answering(lambda: HTMLResponse("<h1>Sign in to this network</h1>")),
    "nested without end": answering(lambda: Response("[" * 100_000, media_type="application/json")),
}
SHAPES = {
    "null": reshaping(lambda _: None),
    "empty object": reshaping(lambda _: {}),
    "empty list": reshaping(lambda _: []),
    "new envelope": reshaping(lambda reply: {"result": reply}),
    **{f"renamed below {depth}": reshaping(_below(depth, _renamed)) for depth in range(6)},
    **{f"lists wrapped at {depth}": reshaping(_below(depth, _wrapped)) for depth in range(1, 6)},
}
