"""The catalogue as each person sees it, and their own additions to it."""
