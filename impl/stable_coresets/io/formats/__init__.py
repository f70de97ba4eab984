"""File formats: each turns bytes into cells or a matrix."""
