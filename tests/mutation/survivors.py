"""A list of surviving mutants, each under a comment that says why it is harmless."""


def unexplained(survivors, path, is_whole=True):
    """Print how the list is out of date, and say whether it is."""
    lines = path.read_text("utf-8").splitlines()
    explained = {line for line in lines if line and not line.startswith("#")}
    wrong = [f"UNEXPLAINED {each}" for each in sorted(survivors - explained)]
    wrong += [f"GONE {each}" for each in sorted(explained - survivors) if is_whole]
    print(*wrong, sep="\n")
    return bool(wrong)
