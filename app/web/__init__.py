"""The browser's way in: pairing, imports and the account."""
