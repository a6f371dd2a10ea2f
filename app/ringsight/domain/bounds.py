"""How far a rate seen in a sample can be trusted."""


def upper_bound(count: int, total: int, confidence: float = 0.95) -> float:
    """The exact one-sided (Clopper-Pearson) bound on a rate: 0 of 50 gives 0.058."""
    from scipy.special import betaincinv  # A fifth of a second that most commands never need.

    return float(betaincinv(count + 1, total - count, confidence)) if count < total else 1.0
