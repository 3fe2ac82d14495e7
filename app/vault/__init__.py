"""Credentials, sealed records and the write queue."""
