"""Colleagues who act during an episode."""
