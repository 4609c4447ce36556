"""A tree as a program: a SQL expression or a Python function."""
