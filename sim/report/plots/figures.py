"""What the plots share. Figures are made without pyplot, so they need no display."""

import io
from collections.abc import Iterator
from functools import cache

from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.text import Text

BLUE, RED, GREY, INK = "#1f63a8", "#c2452d", "#8b95a1", "#1c2530"
WIDTH = 4.8  # inches; its text is still legible at the width of a phone


class ShownFigure(Figure):
    """A notebook displays it even though pyplot was never loaded."""

    def draw(self, renderer: RendererBase) -> None:
        """Letters that the usual font lacks, such as Japanese, come from a font that has them."""
        for text in self.findobj(Text):
            if not text.get_text().isascii():
                families = [*text.get_fontfamily(), *filter(None, map(_font_for, text.get_text()))]
                text.set_fontfamily(list(dict.fromkeys(families)))
        super().draw(renderer)

    def _repr_png_(self) -> bytes:
        file = io.BytesIO()
        self.savefig(file, format="png", dpi=110)
        return file.getvalue()


@cache
def _font_for(letter: str) -> str | None:
    """The family of an installed font that has a letter which the usual one lacks."""
    usual = font_manager.findfont(font_manager.FontProperties())
    if not letter.isprintable() or _has_letter(usual, letter):
        return None
    # Last Resort has a box for every letter.
    fonts = (font for font in font_manager.fontManager.ttflist if "Last Resort" not in font.name)
    for font in sorted(fonts, key=lambda font: ("Sans" not in font.name, font.name)):
        if _has_letter(font.fname, letter):
            return font.name
    return None


def _has_letter(file: str, letter: str) -> bool:
    try:
        return bool(font_manager.get_font(file).get_char_index(ord(letter)))
    except (OSError, RuntimeError):  # a font that was removed, or that FreeType cannot read
        return False


def panels(count: int, height: float) -> tuple[Figure, list[Axes]]:
    """A figure of `count` panels, each `WIDTH` by `height`, two to a row."""
    columns, rows = min(count, 2), (count + 1) // 2
    figure = ShownFigure(figsize=(WIDTH * columns, height * rows), layout="constrained")
    axes = [figure.add_subplot(rows, columns, place + 1) for place in range(count)]
    for panel in axes:
        panel.spines[["top", "right", "left"]].set_visible(False)
        panel.spines["bottom"].set_color(GREY)
        panel.tick_params(length=0, labelsize=9.5, colors=INK)
    return figure, axes


def panel_by_panel(figure: Figure) -> Iterator[Figure]:
    """Take apart a figure from `panels`, leaving each of its panels alone in it in turn."""
    axes = figure.axes
    figure.set_size_inches(WIDTH, figure.get_figheight() / ((len(axes) + 1) // 2))
    whole = figure.add_gridspec(1, 1)[0]
    for panel in axes:
        figure.delaxes(panel)
    for panel in axes:
        panel.set_subplotspec(whole)
        figure.add_axes(panel)
        yield figure
        figure.delaxes(panel)


def literal(text: object) -> str:
    """A name as matplotlib should print it: never as mathematics, and without control codes."""
    return "".join(c if c.isprintable() or c == "\n" else " " for c in str(text)).replace(
        "$", r"\$"
    )


def set_title(panel: Axes, text: str) -> None:
    panel.set_title(literal(text), loc="left", fontsize=11, fontweight="bold", color=INK)
