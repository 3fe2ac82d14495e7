"""Training load, thresholds and zones."""
