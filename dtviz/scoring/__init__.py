"""Impurities, and the candidate splits of a set of rows with their scores."""
