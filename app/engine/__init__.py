"""What every request runs on: the person, their connections, sign-in, sync and writes."""
