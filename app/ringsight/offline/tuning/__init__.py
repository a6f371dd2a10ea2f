"""What a defect standard would do to known parts, and which standard would do best."""
