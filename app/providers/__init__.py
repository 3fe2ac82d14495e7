"""The outside services, each read into `app.training` values."""
