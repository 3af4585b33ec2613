"""`cowork certify`: proof that a task is solvable, and that its grader catches wrong answers."""
