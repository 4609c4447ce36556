"""Selection, stopping, growth and pruning."""
