"""Turn a trace into a document of typed blocks."""
