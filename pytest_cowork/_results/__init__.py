"""What a run leaves behind: records, the run directory, and the summary."""
