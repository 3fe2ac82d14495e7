"""The elements of a TCX or GPX file, one at a time, so that no tree is built."""

from collections.abc import Iterator, Mapping
from io import BytesIO
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from app.providers.files.activities.formats import LEADING_SPACE, Unreadable

_MAX_DEPTH = 32
_BROKEN = "Its XML is damaged or cut short. Export it again."


class Node(NamedTuple):
    """An element that has just ended. Its children came before it."""

    path: tuple[str, ...]  # from the root, in lower case and without prefixes, which vary
    attributes: Mapping[str, str]
    text: str


def nodes(data: bytes) -> Iterator[Node]:
    file = BytesIO(LEADING_SPACE.sub(b"", data, count=1))
    path: tuple[str, ...] = ()
    parents: list[Element] = []
    try:
        for event, element in iterparse(file, ("start", "end"), forbid_dtd=True):
            if event == "start":
                path = (*path, element.tag.rpartition("}")[2].lower())
                parents.append(element)
                if len(path) > _MAX_DEPTH:
                    raise Unreadable(_BROKEN)
            else:
                yield Node(path, element.attrib, (element.text or "").strip())
                path = path[:-1]
                parents.pop()
                if parents:
                    del parents[-1][:]
    except DefusedXmlException:
        raise Unreadable("It has a DOCTYPE, which no watch writes and which is not safe to read.") from None
    except (ParseError, LookupError, ValueError):  # the last two for an unknown encoding
        raise Unreadable(_BROKEN) from None
