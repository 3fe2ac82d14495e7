"""Questions about months or years of training, each answered in one call."""
