"""Files that are read in batches, or a column at a time."""
