"""The lines of a Markdown table. Nothing is imported, so that it adds nothing to a measured process."""


def heading(*cells: object) -> tuple[str, str]:
    return row(*cells), "|---" * len(cells) + "|"


def row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"
