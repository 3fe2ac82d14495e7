"""All of Spotter's cryptography. SECURITY.md explains the scheme."""

import hashlib
import hmac
import os
import secrets
from base64 import urlsafe_b64encode

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

_NONCE_BYTES = 12


class BrokenSeal(Exception):
    """The ciphertext was changed, or belongs to another key or place."""


def new_credential() -> str:
    return secrets.token_urlsafe(32)


def digest(credential: str) -> str:
    """What the database keeps in order to find a credential. They are random, so a fast hash is enough."""
    return hashlib.sha256(credential.encode(errors="replace")).hexdigest()


def derived_credential(credential: str, salt: bytes, purpose: str) -> str:
    """As good as a random one to whoever lacks either the credential or the salt."""
    return base64url(hmac.digest(credential.encode(), salt + purpose.encode(), "sha256"))


def code_challenge(verifier: str) -> str:
    """PKCE's S256."""
    return base64url(hashlib.sha256(verifier.encode()).digest())


def base64url(raw: bytes) -> str:
    return urlsafe_b64encode(raw).decode().rstrip("=")


def seal_with(secret: str, plaintext: bytes, place: str) -> bytes:
    """For what only the holder of this secret may open, and no other credential of the same person."""
    return _seal(_derive(secret.encode(), "keeping"), plaintext, place)


def open_with(secret: str, sealed: bytes, place: str) -> bytes:
    return _open(_derive(secret.encode(), "keeping"), sealed, place)


class DataKey:
    """One person's key. It exists in the clear only while one of their requests is served."""

    def __init__(self, person_id: str, secret: bytes) -> None:
        self.person_id = person_id
        self._secret = secret
        self._sealing = _derive(secret, "records")
        self._naming = _derive(secret, "record names")

    @classmethod
    def generate(cls, person_id: str) -> "DataKey":
        return cls(person_id, os.urandom(32))

    @classmethod
    def unwrap(cls, wrapped: bytes, credential: str, person_id: str, kind: str) -> "DataKey":
        return cls(person_id, _open(_derive(credential.encode(), "wrapping"), wrapped, f"{person_id}/{kind}"))

    def wrap(self, credential: str, kind: str) -> bytes:
        """Bound to the credential's kind, so that editing the database cannot turn a link into an account key."""
        return _seal(_derive(credential.encode(), "wrapping"), self._secret, f"{self.person_id}/{kind}")

    def slot(self, name: str) -> str:
        """Where a record is stored. A name such as "injuries" would itself tell something."""
        return hmac.digest(self._naming, name.encode(), "sha256")[:16].hex()

    def seal(self, plaintext: bytes, slot: str, version: int) -> bytes:
        return _seal(self._sealing, plaintext, f"{self.person_id}/{slot}/{version}")

    def open(self, sealed: bytes, slot: str, version: int) -> bytes:
        return _open(self._sealing, sealed, f"{self.person_id}/{slot}/{version}")


def _derive(secret: bytes, purpose: str) -> bytes:
    return HKDF(SHA256(), length=32, salt=None, info=f"spotter {purpose}".encode()).derive(secret)


def _seal(key: bytes, plaintext: bytes, place: str) -> bytes:
    nonce = os.urandom(_NONCE_BYTES)
    return nonce + AESGCM(key).encrypt(nonce, plaintext, place.encode())


def _open(key: bytes, sealed: bytes, place: str) -> bytes:
    try:
        return AESGCM(key).decrypt(sealed[:_NONCE_BYTES], sealed[_NONCE_BYTES:], place.encode())
    except (InvalidTag, ValueError):
        raise BrokenSeal from None
