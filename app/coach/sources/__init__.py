"""Connections to providers, and keeping our copy of their data fresh."""
