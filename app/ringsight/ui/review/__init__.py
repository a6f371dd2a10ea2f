"""The Review page: a folder or logged parts, their results, and corrections to them."""
