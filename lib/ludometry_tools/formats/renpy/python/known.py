"""The names that a game does not define, each listed exactly, and the table of those it does."""

import builtins
import re
import sys
from dataclasses import dataclass, field
from typing import Literal

from ...script.program import OURS
from ...script.values import Unknown
from ..lines import vocabulary


def _within(spaces: str, names: str) -> frozenset[str]:
    return frozenset(f"{space}.{name}" for space in spaces.split() for name in names.split())


#: What Ren'Py 6.99 to 8.5 gives a game, and which steers nothing if it is called with plain data.
_GIVEN = vocabulary(
    """ADVCharacter ADVSpeaker Action Alpha AlphaBlend AlphaDissolve AlphaMask AnimatedValue
    Animation Any At Attribute AudioData AudioPositionValue Bar BarValue Borders BrightnessMatrix
    Button CallInNewContext Callable CallableValue Camera CaptureFocus ChangeResourcePathTranslation
    Character ClearFocus Color ColorMatrix ColorizeMatrix ComposeTransition Composite Condition
    ConditionGroup ConditionSwitch Continue ContrastMatrix CopyToClipboard Crop CropMove
    CurrentScreenName DictEquality DictInputValue DictValue DisableAllInputValues Dissolve
    DownloadSync Drag DragGroup DynamicCharacter DynamicDisplayable DynamicImage EditFile EndReplay
    ExecJS FactorZoom Fade FetchProgressValue FieldEquality FieldInputValue FieldValue FileAction
    FileCurrentPage FileCurrentScreenshot FileDelete FileJson FileLoad FileLoadable FileNewest
    FilePage FilePageName FilePageNameInputValue FilePageNext FilePagePrevious FileSave FileSaveName
    FileScreenshot FileSlotName FileTakeScreenshot FileTime FileUsedSlots Fixed Flatten FontGroup
    Frame GLTFModel Gallery GamepadCalibrate GamepadExists GetCharacterVolume GetFocusRect GetMixer
    GetTooltip Grid HBox HasSideImage Help HideInterface HueMatrix IdentityMatrix Image ImageButton
    ImageDissolve ImageReference Input InputValue InvertMatrix JSONDB Language Layer LayeredImage
    LayeredImageProxy Layout Literal Live2D LiveComposite LiveCrop LiveTile LocalVariableInputValue
    LocalVariableValue Matrix MixerValue Model Motion MouseDisplayable MouseMove Move MoveFactory
    MoveIn MoveOut MoveTransition Movie MultiPersistent MultiRevertable MultipleTransition MusicRoom
    NVLCharacter NVLSpeaker NoRollback Notify Null NullAction OffsetMatrix OldMoveTransition
    OpacityMatrix OpenDirectory OpenURL PY2 Pan ParameterizedText Particles Pause PauseAudio
    Pixellate Placeholder Play PlayCharacterVoice Position Preference PushMove Queue QueueEvent
    QuickLoad QuickSave Replay RestartStatement Revolve RevolveInOut RollForward Rollback
    RollbackToIdentifier RotateMatrix RotoZoom RoundRect SaturationMatrix ScaleMatrix
    ScreenVariableInputValue ScreenVariableValue Screenshot Scroll Self SepiaMatrix Set
    SetCharacterVolume SetMixer SetMute SetVoiceMute ShowMenu ShowingSwitch SideImage SizeZoom Skip
    SlottedNoRollback SnowBlossom Solid Speaker SplineMatrix SplineMotion Sprite SpriteManager
    StaticValue Stop Style StylePreference SubTransition Swing Text TextButton Tile TintMatrix
    ToggleFocus ToggleMute ToggleVoiceMute Tooltip Transform TransformMatrix UploadSync VBox
    VariableInputValue VariableValue Viewport VoiceInfo VoiceReplay Window With XScrollValue
    YScrollValue Zoom ZoomInOut _window_hide _window_show absolute absolute_import achievement adv
    adv_narrator alt anim annotations audio basestring bchr blinds bord bubble build center centered
    character color config default default_mouse default_transition defaultdict define director
    dissolve division ease easeinbottom easeinleft easeinright easeintop easeoutbottom easeoutleft
    easeoutright easeouttop extend fade gui hpunch hyperlink_function hyperlink_sensitive
    hyperlink_styler i iap icon im irisin irisout layeredimage layout left library main_menu
    mouse_visible move moveinbottom moveinleft moveinright moveintop moveoutbottom moveoutleft
    moveoutright moveouttop name_only narrator nvl nvl_clear nvl_clear_next nvl_erase nvl_hide
    nvl_list nvl_narrator nvl_show nvl_show_core nvl_variant nvl_window offscreenleft offscreenright
    os persistent pixellate position predict_menu predict_say preferences print print_function
    pushdown pushleft pushright pushup pygame pygame_sdl2 pystr python_dict python_list
    python_object python_set quick_menu raw_input renpy reset right save_name say slideawaydown
    slideawayleft slideawayright slideawayup slidedown slideleft slideright slideup squares store
    style suppress_overlay sv swing sys textshader theme tobytes toggle_fullscreen toggle_skipping
    top topleft topright truecenter ui unicode unicode_literals updater vcentered voice
    voice_can_replay voice_replay voice_sustain vpunch wavedash wipedown wipeleft wiperight wipeup
    with_statement xrange zoomin zoominout zoomout"""
)
#: The engine's functions that are passed over, if they are given plain data; and its plain values.
HARMLESS = _GIVEN.union(
    vocabulary(
        """Matrix.identity Matrix.offset Matrix.perspective Matrix.rotate Matrix.scale
        anim.Animation anim.Blink anim.Edge anim.Filmstrip anim.SMAnimation anim.State
        anim.TransitionAnimation callable define.move_transitions hasattr layeredimage.Attribute
        layeredimage.Condition layeredimage.ConditionGroup layout.defaults layout.provides
        renpy.display.layout.Motion renpy.text.text.Text"""
    ),
    _within(
        "renpy",
        """Container Displayable Displayable.__init__ IgnoreEvent Keymap Render add_layer atl_warper
        block_rollback cache_pin cache_unpin can_load can_rollback can_show cancel_gesture
        change_language change_zorder check_image_attributes check_text_tags checkpoint
        choice_for_skipping clear_game_runtime clear_keymap_cache const context_nesting_level
        copy_images count_dialogue_blocks count_seen_dialogue_blocks current_screen curry
        display_notify displayable end_replay exists file filter_text_tags fix_rollback
        flush_cache_file force_autosave force_full_redraw free_memory fsdecode fsencode game_menu
        get_attributes get_available_image_tags get_game_runtime get_hidden_tags get_image_bounds
        get_mode get_mouse_pos get_on_battery get_ordered_image_attributes get_physical_size
        get_refresh_rate get_registered_image get_renderer_info get_say_attributes get_say_image_tag
        get_screen get_showing_tags get_side_image get_style_preference get_widget has_image
        has_screen hide iconify image image_exists image_size in_rollback input is_init_phase
        is_seen is_skipping known_languages layer_at_list list_files list_images list_saved_games
        list_slots load_image load_surface loadable log mark_audio_seen mark_image_seen
        mark_label_seen maximum_framerate mode movie_cutscene newest_slot notify open_file open_url
        partial pause play predict pure redraw register_bmfont register_mudgefont register_sfont
        register_shader register_statement register_style_preference rename_save render
        reset_physical_size restart_interaction retain_after_load save save_persistent scene
        screenshot seen_audio seen_image seen_label set_autoreload set_mouse_pos set_physical_size
        set_style_preference set_tag_attributes show show_layer_at showing slot_json slot_mtime
        start_predict start_predict_screen stop_predict stop_predict_screen stop_skipping substitute
        suspend_rollback take_screenshot timeout toggle_fullscreen transition translate_string
        unlink_save version vibrate with_statement write_log

        android emscripten ios linux macintosh mobile version_name version_only version_string
        version_tuple windows""",
    ),
    _within(
        "renpy.music renpy.sound renpy.audio.music renpy.audio.sound",
        """channel_defined get_all_mixers get_duration get_loop get_pause get_playing get_pos
        is_playing play queue register_channel set_audio_filter set_mixer set_pan set_pause
        set_volume stop""",
    ),
    _within("achievement", "Sync clear clear_all get_progress grant has progress register sync"),
    _within("build", "archive classify classify_renpy documentation executable package"),
    _within(
        "gui",
        """SetPreference TogglePreference button_properties button_text_properties init preference
        rebuild text_properties variant""",
    ),
    _within(
        "im",
        """Alpha AlphaMask Blur Color Composite Crop Data FactorScale Flip Grayscale Image ImageBase
        ImageBase.__init__ Map MatrixColor Recolor Rotozoom Scale Sepia Tile Twocolor image matrix
        ramp""",
    ),
    _within(
        "im.matrix",
        "brightness colorize contrast desaturate hue identity invert opacity saturation tint",
    ),
    _within("preferences", "get_mixer get_mute get_volume set_mixer set_mute set_volume"),
    _within("style", "create rebuild"),
    _within(
        "theme",
        "a_white_tulip austen bordered crayon diamond glow marker regal roundrect threeD tv",
    ),
    _within("ui", "add adjustment bar close fixed frame grid hbox image null text vbox window"),
)
#: Dotted names under these are the engine's own settings, and no variables of the game.
SETTINGS = vocabulary("achievement bubble build config gui iap layeredimage preferences style")
#: The methods by which a game reads or edits a setting: a list, a dictionary, a string or a style.
_METHODS = vocabulary(
    """append clear copy endswith extend get index insert lower pop remove replace set_parent
    setdefault split startswith take update upper"""
)
#: But these change how plain script plays, and so are variables. Each has its usual value.
FIELDS, PERCENTS = "config.new_substitutions", "config.old_substitutions"
DISABLED = "config.menu_include_disabled"
SWITCHES = {FIELDS: True, PERCENTS: True, DISABLED: False}
#: What reaches the game's own variables, or ends it.
_INWARD = vocabulary(
    """__import__ breakpoint builtins compile ctypes eval exec execfile exit gc importlib inspect
    locals os._exit quit runpy sys.exit sys.modules vars"""
)
_LIBRARIES = frozenset({*sys.stdlib_module_names, *vocabulary("pygame pygame_sdl2 requests")})

#: The actions that we carry out, by what they do.
SETTERS = re.compile(
    r"(Set|Toggle|Increment|Cycle)(Variable|Field|Dict|ScreenVariable|LocalVariable)"
)
SHOWING = ("Show", "ShowTransient", "ToggleScreen")
MEMBERSHIP = ("AddToSet", "RemoveFromSet", "ToggleSetMembership")
QUITTING = ("MainMenu", "Quit", "Start")
_ACTIONS = {"Jump", "Call", "Return", "Function", "Hide", *SHOWING, *MEMBERSHIP, *QUITTING}
#: These give back an action that they are given.
WRAPPERS = ("If", "Confirm", "SelectedIf", "SensitiveIf", "InvertSelected")
#: What a bar or a text box changes whenever the player likes.
VALUES = re.compile(r"(Variable|Field|Dict)(Input)?Value")
#: These hold the game's variables by name.
NAMESPACES = ("store", "persistent", "globals")


def screen_variable(tag: str) -> str:
    return f"{OURS}screen {tag}"


def is_action(path: str) -> bool:
    return path in _ACTIONS or bool(SETTERS.fullmatch(path))


def is_engines(name: str) -> bool:
    return name in _GIVEN or name in (*WRAPPERS, "menu", "nvl_menu") or is_action(name)


@dataclass
class Environment:
    """The symbol table of a whole game: its variables, labels, modules and screens."""

    #: Every variable that the game's own code sets, and every name that it reads.
    bound: set[str] = field(default_factory=set)
    read: set[str] = field(default_factory=set)
    labels: set[str] = field(default_factory=set)
    #: What each imported name stands for.
    modules: dict[str, str] = field(default_factory=dict)
    #: Its transforms and named stores, and the names in files that were not read.
    presented: set[str] = field(default_factory=set)
    elsewhere: frozenset[str] = frozenset()
    #: Whether code that we have not read might define anything.
    sealed: bool = False
    python2: bool = False
    #: The files that ask for Python 3 all the same.
    python3: set[str] = field(default_factory=set)
    #: Whether play can make variables by name.
    shifting: bool = False
    #: Variables that have escaped to the engine, with what a walk finds in them.
    escaped: dict[str, Unknown] = field(default_factory=dict)
    #: Variables that a person may change in ways that walks do not, with the reason and flags.
    outside: dict[str, tuple[str, tuple[str, ...]]] = field(default_factory=dict)
    #: The variables that `--set` gives.
    given: frozenset[str] = frozenset()
    #: For each screen, our variable for what is up under its tag: that screen, another or None.
    screens: dict[str, str] = field(default_factory=dict)
    #: Those of these variables that matter, of which a walk keeps track.
    live: set[str] = field(default_factory=set)

    def split(self, path: str) -> list[str]:
        """The variable with which a dotted name begins, and the attributes that follow it."""
        parts = path.split(".")
        length = next((n for n in range(len(parts), 1, -1) if ".".join(parts[:n]) in self.bound), 1)
        return [".".join(parts[:length]), *parts[length:]]

    def may_exist(self, name: str) -> bool:
        """Whether a name that the game has not set could have a value all the same."""
        if self.sealed or name[0] in "_#" or is_engines(name) or hasattr(builtins, name):
            return True
        return name in self.elsewhere or name in self.modules or name in self.presented

    def kind(self, path: str) -> Literal["harmless", "foreign", "wild"]:
        """What a call that we do not carry out may do: nothing, change its arguments, or more."""
        parts = path.split(".")
        root = parts[0]
        if path in HARMLESS or path in self.presented:
            return "harmless"
        if root in _INWARD or ".".join(parts[:2]) in _INWARD:
            return "wild"
        if root in SETTINGS and parts[-1] in _METHODS:
            return "foreign"
        return "foreign" if root in _LIBRARIES or hasattr(builtins, root) else "wild"
