"""The audit in any other metric, over listed or searched centers."""
