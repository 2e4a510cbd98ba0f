"""Finds text that collides or leaves the page, from where Matplotlib really draws it."""

from itertools import combinations
from unittest import mock

from matplotlib.text import Text


def drawn_texts(figure):
    """The words and the box of every text that is drawn."""
    drawn, draw = {}, Text.draw

    def record(text, renderer):
        if text.get_visible() and text.get_text().strip():
            drawn[id(text)] = text
        draw(text, renderer)

    with mock.patch.object(Text, "draw", record):
        figure.draw_without_rendering()
    return [(text.get_text(), text.get_window_extent().padded(-1)) for text in drawn.values()]


def collisions(figure):
    texts, page = drawn_texts(figure), figure.bbox
    outside = [
        (words, "the edge")
        for words, box in texts
        if not (page.contains(*box.min) and page.contains(*box.max))
    ]
    boxes = [(words, *box.extents) for words, box in texts]
    return outside + [
        (a[0], b[0])
        for a, b in combinations(boxes, 2)
        if a[1] < b[3] and b[1] < a[3] and a[2] < b[4] and b[2] < a[4]
    ]
