"""The immutable record of a fit: look-up, routing and JSON."""
