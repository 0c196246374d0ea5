"""What scripts/bench does: runs the suite, and turns its results into tables, verdicts and a chart."""
