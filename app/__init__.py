"""Spotter: a self-hosted MCP gateway for training data."""

__version__ = "0.2.0"
