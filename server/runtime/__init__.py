"""Time, tasks, workers and other parts that know nothing of games."""
