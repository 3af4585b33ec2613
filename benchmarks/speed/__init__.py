"""What the harness costs, as ratios measured in one run. docs/speed.md has the method."""
