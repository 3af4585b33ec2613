"""A run under faults, against the same run without them. docs/faults.md describes it.

python -m benchmarks.soak [--episodes=1000] [--strays=10] [--seed=1]
"""
