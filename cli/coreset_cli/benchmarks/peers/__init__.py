"""What someone without this product would run to get the same answer."""
