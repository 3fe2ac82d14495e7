"""What a check has to say about a request."""

from collections.abc import Iterable, Sequence
from typing import Literal

from app.errors import BadInput
from app.training.values import value


@value
class Finding:
    level: Literal["refuse", "warn", "note"]
    code: str
    item: str
    message: str
    fix: str | None = None


def refusal(code: str, item: str, message: str, fix: str | None = None) -> Finding:
    return Finding(level="refuse", code=code, item=item, message=message, fix=fix)


def warning(code: str, item: str, message: str, fix: str) -> Finding:
    return Finding(level="warn", code=code, item=item, message=message, fix=fix)


class Refused(BadInput):
    """A request failed its checks. It carries every finding, so that one more try can fix them all."""

    def __init__(self, findings: Sequence[Finding]) -> None:
        super().__init__("Refused, and nothing was changed. Fix every finding at level 'refuse' and call again.")
        self.findings = tuple(findings)


def raise_if_refused(findings: Sequence[Finding]) -> tuple[Finding, ...]:
    """The warnings and notes of a request that may go ahead."""
    if any(finding.level == "refuse" for finding in findings):
        raise Refused(findings)
    return tuple(findings)


def refused(findings: Iterable[Finding]) -> list[Finding]:
    return [each for each in findings if each.level == "refuse"]
