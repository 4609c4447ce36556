"""Trees and charts drawn from a trace."""
