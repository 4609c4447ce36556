"""Formulas as expression trees: one tree gives the printed form and the value."""
