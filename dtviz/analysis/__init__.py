"""Results that need more fits or more rows than the trace itself holds."""
