"""Bringing a person back from their export."""
