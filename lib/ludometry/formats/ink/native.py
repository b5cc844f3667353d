"""bink's story, with the calls that are made at every choice written out for speed."""

from ctypes import byref, c_bool, c_char_p, c_size_t, c_void_p

from bink import LIB
from bink.story import Story

_SLICE_MILLISECONDS = 20.0


class Native(Story):  # type: ignore[misc]
    """bink's own wrappers allocate their out-parameters on each call; these share one set."""

    def __init__(self, program: str) -> None:
        super().__init__(program)
        self._flag, self._text, self._error = c_bool(), c_char_p(), c_char_p()
        self._list, self._length = c_void_p(), c_size_t()
        self._to_flag, self._to_text = byref(self._flag), byref(self._text)
        self._to_error = byref(self._error)

    def _failure(self) -> RuntimeError:
        message = (self._error.value or b"no reason given").decode("utf-8", "replace")
        LIB.bink_cstring_free(self._error)
        self._error.value = None
        return RuntimeError(message)

    def _taken(self) -> bytes:
        text = self._text.value
        LIB.bink_cstring_free(self._text)
        return text or b""

    def play_line(self) -> str | None:
        """The next line, or None if it is still unfinished after a short slice of time."""
        story, error = self._story, self._to_error
        if LIB.bink_story_continue_async(story, _SLICE_MILLISECONDS, self._to_flag, error):
            raise self._failure()
        if not self._flag.value:
            return None
        if LIB.bink_story_get_current_text(story, self._to_text, error):
            raise self._failure()
        return self._taken().decode()

    def can_continue(self) -> bool:
        if LIB.bink_story_can_continue(self._story, self._to_flag, self._to_error):
            raise self._failure()
        return self._flag.value

    def choose_choice_index(self, index: int) -> None:
        if LIB.bink_story_choose_choice_index(self._story, index, self._to_error):
            raise self._failure()

    def menu(self) -> list[str]:
        """The text of each choice on offer."""
        choices, error, texts = self._list, self._to_error, []
        if LIB.bink_story_get_current_choices(self._story, choices, self._length, error):
            raise self._failure()
        try:
            for index in range(self._length.value):
                if LIB.bink_choices_get_text(choices, index, self._to_text, error):
                    raise self._failure()
                texts.append(self._taken().decode())
        finally:
            LIB.bink_choices_free(choices)
        return texts
