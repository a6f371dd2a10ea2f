"""The Tune page: the defect standard, what a change would cost, and its release."""
