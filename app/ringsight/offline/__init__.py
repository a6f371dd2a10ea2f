"""Work away from the line: review, tuning, labels, training, evaluation and reports."""
