"""Trying every read of a person's providers, for a report that holds nothing of theirs."""
