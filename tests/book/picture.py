"""The picture in the README, which a full refresh draws and a test holds to the library."""

import ludometry as lm

from .pages import BOOK

PATH = BOOK / "_static" / "endings.svg"


def drawn():
    story = lm.load_story()
    endings = lm.endings(lm.sample(story, 20_000))
    caption = f"{story.meta.title}, played by choosing at random."
    return lm.svg(lm.endings_chart(endings, caption=caption), width=560)
