"""The parts that only an exam has: its three documents, and the working of its questions."""
