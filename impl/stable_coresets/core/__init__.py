"""What every part shares: arrays, parameters, intervals and random draws."""
