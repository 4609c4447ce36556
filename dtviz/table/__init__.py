"""Read a table, type its columns and record every assumption made."""
