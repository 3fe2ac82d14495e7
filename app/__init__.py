"""Spotter: a self-hosted MCP gateway for training data."""
