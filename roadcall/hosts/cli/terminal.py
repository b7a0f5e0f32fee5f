"""What the passenger sees: what was heard, the ruling, the hands, the scores and the microphone's level."""

import math
from collections.abc import Mapping
from contextlib import ExitStack

from rich import box
from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.table import Table
from rich.text import Text

from roadcall.conversation.conversation import Conversation
from roadcall.conversation.reply import Reply
from roadcall.hosts.cli.console import printable
from roadcall.hosts.devices.typed import TYPED

METER_CELLS = 30
METER_FLOOR_DB = -60.0
CLIPPING = 0.98


class Terminal:
    """Shows the conversation until `stack` is closed."""

    def __init__(self, conversation: Conversation, source: str, stack: ExitStack) -> None:
        self._conversation = conversation
        self._console = Console(highlight=False, markup=False, emoji=False)
        self._typed_here = self._console.is_terminal and source in TYPED
        self._rows: list[tuple[str, str, str]] = []
        self._scores: Mapping[str, int] = {}
        self._level: float | None = None
        conversation.subscribe(self._show)
        if self._console.is_terminal and source not in TYPED:
            stack.enter_context(Live(console=self._console, get_renderable=self._panel, refresh_per_second=5))

    def on_level(self, level: float) -> None:
        self._level = max(level, 0.7 * (self._level or 0.0))  # falls slowly enough to be seen

    def _show(self, reply: Reply) -> None:
        if (reading := reply.reading) and not reading.meanings and not reply.said:
            self._line("Ignored", f"{reading.text} ({reading.why})" if reading.why else reading.text, "dim")
        elif reading and not self._typed_here:
            self._line("Heard", reading.text, "cyan")
        if reply.said:
            self._line("Roadcall", reply.said, "bold")
        elif reply.tick:
            self._line("Roadcall", "(tick)", "dim")
        with self._conversation.lock:
            hands = referee.hands() if (referee := self._conversation.referee) else {}
        rows = [
            (name, f"{score:,}", self._conversation.worded(", ".join(hands.get(name, ()))))
            for name, score in reply.scores.items()
        ]
        changed, self._rows = rows != self._rows, rows
        if self._typed_here and changed:
            self._console.print(self._board())
        elif not self._console.is_terminal and self._scores and reply.scores != self._scores:
            self._line("Scores", ", ".join(f"{name} {score}" for name, score, _ in rows), "")
        self._scores = reply.scores

    def _line(self, label: str, text: str, style: str) -> None:
        self._console.print(Text(f"{label + ':':<10}{printable(text)}", style), soft_wrap=True)

    def _board(self) -> Table:
        table = Table("Player", "Score", "Cards", box=box.ROUNDED)
        table.columns[1].justify = "right"
        for row in self._rows:
            table.add_row(*map(Text, row))
        return table

    def _panel(self) -> RenderableType:
        parts: list[RenderableType] = [self._board()] if self._rows else []
        if (level := self._level) is not None:
            lit = max(0, round(METER_CELLS * (1 - 20 * math.log10(level + 1e-9) / METER_FLOOR_DB)))
            meter = ("█" * lit, "red" if level >= CLIPPING else "green")
            parts.append(Text.assemble("Microphone ", meter, ("░" * (METER_CELLS - lit), "dim"), "  Ctrl-C stops"))
        return Group(*parts)
