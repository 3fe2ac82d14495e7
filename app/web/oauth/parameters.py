"""What the consent page and the token endpoint both ask of a request's parameters."""

from collections.abc import Collection, Iterable

from app.coach.account.grants import MCP_PATH, mcp_address
from app.engine.person import Services
from app.web.refusals import Refusal


class OAuthError(Refusal):
    """`code` is OAuth's word for the fault. The message never quotes the request."""

    def __init__(self, code: str, message: str, status: int = 400, headers: dict[str, str] | None = None) -> None:
        super().__init__(status, message, headers)
        self.code = code


class Parameters(dict[str, str]):
    """The known ones of a request. An empty one counts as not given, and `[]` refuses a request that lacks it."""

    def __init__(self, pairs: Iterable[tuple[str, str]], known: Collection[str]) -> None:
        for name, given in pairs:
            if name in self:
                raise OAuthError("invalid_request", f"The request has {name} more than once. Send it once.")
            if name in known and given:
                self[name] = given

    def __missing__(self, name: str) -> str:
        raise OAuthError("invalid_request", f"The request has no {name}, which is required.")

    def check_resource(self, services: Services) -> None:
        """Old clients name none."""
        resource = self.get("resource", mcp_address(services)).removesuffix("/")
        if not (resource.endswith(MCP_PATH) and resource.lower() == mcp_address(services)):
            raise OAuthError("invalid_target", f"The only resource here is {mcp_address(services)}")
