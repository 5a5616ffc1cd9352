import json
import tomllib
from contextlib import suppress
from random import Random

import pytest

from oxo.config import REFERENCE
from oxobot import OxobotError
from oxobot._config import config_text, read_config
from tests.command import run, served
from tests.config.builds import MOVED, MOVED_TOML
from tests.examples import arguments, runs


@pytest.fixture
def read(tmp_path):
    def read(text, **saved):
        (tmp_path / "robot.toml").write_text(text, **saved)
        return read_config(tmp_path / "robot.toml")

    return read


def test_with_no_robot_it_prints_the_reference_build(read):
    printed = run("config").out
    assert tomllib.loads(printed) == read(printed) == read("# no change") == REFERENCE
    assert tomllib.loads(printed)["pins"]["servos"] == [2, 3, 4]


def test_text_as_people_type_and_save_it(read):
    typed = MOVED_TOML.replace("[6, 7, 8]", '["GP6", "gpio7", "8"]').replace('"RGB"', '"rgb"')
    typed += '[sensors]\norder = [1, 2, 3, 4, 5, 6, 7, 8, 9, "R1", "r2", "r3", "r4", "r5"] # é'
    assert read(typed, encoding="utf-8-sig", newline="\r\n") == MOVED
    with pytest.raises(OxobotError, match="not UTF-8"):
        read(typed, encoding="utf-16")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[pins]\nbutton = 14", "pins.button: GP14 is used twice.*pins.emitters.*left out"),
        ("[pins]\nservos = [2, 2, 4]", "pins.servos: GP2 is used twice"),
        ("[pins]\nmux_signal = 22", "pins.mux_signal: GP22 has no ADC"),
        ("[pins]\npixels = 25", "pins.pixels: GP25 is a Pico W's radio pin"),
        ("[pins]\nmux_signal = 29", "pins.mux_signal: GP29 is a Pico W's radio pin"),
        ("[pins]\npixels = 40", "pins.pixels: GP40 does not exist"),
        ("[pins]\npixels = -1", "pins.pixels: GP-1 does not exist"),
        ("[pins]\nservos = [2, 3, 18]", "pins.servos: GP2 and GP18 share one PWM channel"),
        ("[pins]\nservos = [2, 3]", "pins.servos must be a list of 3"),
        ("[pins]\nbutton = true", "pins.button must be a GPIO number"),
        ("[pins]\nbuton = 1", "pins.buton is an unknown key: choose from button"),
        ("button = 1", r"button is an unknown key: it goes under \[pins\]"),
        ("pins = 3", "pins must be a table"),
        ("[lights]\norder = [1, 2, 3, 4, 5, 6, 7, 8, 8]", "lights.order must be .* once"),
        ("[lights]\ncolours = 'RGG'", "lights.colours must be"),
        ("[lights]\nbrightness = nan", "lights.brightness must be a number from 10 to 300"),
        ("[arm]\nshunt_ohms = 220", "arm.shunt_ohms must be"),
        ("[arm]\nforearm_mm = 55", "arm.forearm_mm: .* cannot reach pocket"),
        ("[play]\nexhibit = 'yes'", "play.exhibit must be true or false"),
        ("[pins]\nbutton = ", "is not TOML"),
        ("a = " + "[" * 5000, "is not TOML"),
        ("#" * 30_000, "larger than"),
        ("", "is empty"),
        ("\ufeff\r\n", "is empty"),
        ("[play]\r\nexhibit = True\r\n", r"line 2, column 11\): 'exhibit = True'$"),
        ("[lights]\ncolours = “RGB”", "'colours = “RGB”'$"),
        ("[pins]\nservos = [2, 3\n\n", r"'servos = \[2, 3'$"),
    ],
    ids=range(27),
)
def test_a_bad_file_is_refused_with_its_key_and_why(read, text, words):
    with pytest.raises(OxobotError, match=words):
        read(text)


def test_any_values_are_refused_or_printed_back_the_same(read):
    rng, taken = Random(0), 0
    values = [0, 7, 27, 1.5, 0.3, 85, -3, 10**30, True, "RGBW", "x\n", [], [6, 7, 8], [[1]], {}]
    for _ in range(300):
        table = rng.choice(list(REFERENCE))
        line = f"{rng.choice(list(REFERENCE[table]))} = {json.dumps(rng.choice(values))}"
        with suppress(OxobotError):
            config = read(f"[{table}]\n{line}")
            taken += 1
            assert tomllib.loads(config_text(config)) == config
    assert 10 < taken < 200


@runs("docs/use/config.md", sh="^oxobot config", toml="")
def test_the_page_stores_its_file_and_gets_it_back(sh, toml, tmp_path):
    write_out, store = sh
    with served() as sim:
        assert run(*arguments(write_out, sim.port), cwd=tmp_path).code == 0
        assert read_config(tmp_path / "robot.toml") == REFERENCE
        (tmp_path / "robot.toml").write_text(*toml)
        ran = run(*arguments(store, sim.port), cwd=tmp_path)
        assert "tap the button" in ran.err and "voids" not in ran.err
        printed = tomllib.loads(run("config", "--port", sim.port).out)
    assert printed == read_config(tmp_path / "robot.toml") != REFERENCE


@runs("docs/use/config.md", sh="--config", toml="")
def test_the_page_rehearses_its_file(sh, toml, tmp_path):
    (tmp_path / "robot.toml").write_text(*toml)
    for line in sh:
        assert run(*arguments(line), stdin="1\n2\n4\n", cwd=tmp_path).lines[-1] == "The robot wins"


def test_a_bad_file_leaves_the_robot_as_it_was_and_a_new_link_says_what_it_voids(tmp_path):
    file = tmp_path / "robot.toml"
    with served() as sim:
        file.write_text("[arm]\nforearm_mm = 84\n[pins]\nbutton = 2")
        assert run("config", file, "--port", sim.port).code == 1
        assert run("config", "--port", sim.port).out == run("config").out
        file.write_text("[arm]\nforearm_mm = 84")
        assert "voids the calibration" in run("config", file, "--port", sim.port).err


def test_a_real_robot_is_not_told_by_play(tmp_path):
    ran = run("play", "--port", "unused", "--config", tmp_path / "robot.toml")
    assert ran.code == 1 and "`oxobot config`" in ran.err
