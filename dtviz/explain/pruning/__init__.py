"""Each kind of pruning, worked step by step."""
