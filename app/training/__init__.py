"""Pure rules and values: no I/O, no clock, no provider's field names."""
