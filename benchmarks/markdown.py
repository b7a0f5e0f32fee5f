"""The lines of a Markdown table. Nothing is imported, so that it adds nothing to a measured process."""


def heading(*cells: object) -> tuple[str, str]:
    return row(*cells), "|---" * len(cells) + "|"


def row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def interval(count: int, of: int) -> str:
    """A share, with Wilson's 95% interval."""
    z = 1.96
    middle, half = count + z * z / 2, z * (count * (of - count) / of + z * z / 4) ** 0.5
    return (
        f"{count / of:.1%} ({100 * (middle - half) / (of + z * z):.1f} to {100 * (middle + half) / (of + z * z):.1f})"
    )
