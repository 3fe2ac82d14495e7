"""The charts, of the page and the chat. `plotting` makes shapes of figures, and templates/plots.html draws those."""
