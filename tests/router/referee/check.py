def check(guarantee, holds, what):
    if not holds:
        raise AssertionError(f"{guarantee}: {what}")
