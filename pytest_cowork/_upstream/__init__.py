"""Running the task directories of Cowork Bench and Toolathlon-GYM unchanged."""
