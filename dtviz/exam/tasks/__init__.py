"""One class per kind of question: what it asks, how it is worked, and its answers."""
