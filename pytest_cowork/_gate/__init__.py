"""The gate: whether a run is good enough, or no worse than a baseline. See docs/gate.md."""
