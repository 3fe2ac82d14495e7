"""An invented athlete, for the demo and for whatever else needs a believable history."""
