"""Tasks as an Open Reward Standard environment. docs/training.md describes what a client sees."""
