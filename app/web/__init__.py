"""The browser's door: pairing, imports and the account."""
