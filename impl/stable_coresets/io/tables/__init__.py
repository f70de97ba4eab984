"""Tables: their layout, and the columns and rows that are chosen."""
