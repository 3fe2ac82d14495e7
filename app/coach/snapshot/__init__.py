"""The one read that opens a conversation. docs/coaching.md describes it."""
