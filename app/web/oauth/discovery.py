"""The two documents that lead a client from a 401 to the sign-in.

Both are under the address's own path. A link's client also looks at the root, and demands OAuth if it finds any there.
"""

from typing import get_args

from starlette.responses import JSONResponse
from starlette.routing import Route

from app.coach.account.grants import MCP_PATH, RESOURCE_METADATA_PATH, mcp_address
from app.engine.person import Services
from app.web.oauth import endpoints
from app.web.oauth.clients import GRANT_TYPES, AuthMethod
from app.web.visits import CONSENT_PATH


def routes(services: Services) -> list[Route]:
    address, base = mcp_address(services), services.public_url
    resource = {
        "resource": address,
        "authorization_servers": [address],
        "resource_name": "Spotter",
        "scopes_supported": ["read", "write"],
        "bearer_methods_supported": ["header"],
    }
    # Without client_id_metadata_document_supported, which would mean fetching addresses that strangers choose.
    server = {
        "issuer": address,
        "authorization_endpoint": base + CONSENT_PATH,
        "token_endpoint": base + endpoints.TOKEN_PATH,
        "registration_endpoint": base + endpoints.REGISTER_PATH,
        "revocation_endpoint": base + endpoints.REVOKE_PATH,
        "response_types_supported": ["code"],
        "grant_types_supported": GRANT_TYPES,
        "code_challenge_methods_supported": ["S256"],
        "scopes_supported": ["read", "write", "offline_access"],
        "token_endpoint_auth_methods_supported": get_args(AuthMethod),
        "authorization_response_iss_parameter_supported": True,
    }
    return [
        Route(RESOURCE_METADATA_PATH, JSONResponse(resource), methods=["GET"]),
        Route(f"/.well-known/oauth-authorization-server{MCP_PATH}", JSONResponse(server), methods=["GET"]),
    ]
