"""Exercise files: from a teacher's description to the text, the solution and the key."""
