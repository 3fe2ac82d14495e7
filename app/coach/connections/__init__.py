"""The person's connected apps: how each is doing, syncing on request, and the doctor's report."""
