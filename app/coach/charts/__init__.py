"""The charts page. `plotting` turns figures into shapes, and templates/plots.html draws those as SVG."""
