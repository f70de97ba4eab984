"""The audit in ℓ1, where costs separate by coordinate and every center is covered."""
