import pytest

from oxobot._care.doctor import Doctor
from oxobot._robot.requests import Requests
from oxobot._sim.stage import Stage
from tests.config.builds import built
from tests.rig import Rig


def examine(rig, confirm=None, tell=lambda text: None):
    return {finding.part: finding for finding in Doctor(rig.robot, confirm, tell).examine()}


def faults(findings):
    return {part: finding.text for part, finding in findings.items() if finding.verdict == "FAULT"}


@pytest.mark.parametrize(
    ("stage", "sensors", "servos"),
    [(Stage.BARE, 0, 0), (Stage.LIGHTS, 0, 0), (Stage.SENSORS, 9, 0), (Stage.ARM, 14, 3)],
)
def test_each_stage_of_a_sound_build_passes(stage, sensors, servos):
    findings = examine(Rig(stage=stage))
    passed = [part for part, finding in findings.items() if finding.verdict == "ok"]
    assert faults(findings) == {}
    assert sum(part.startswith("sensor ") for part in passed) == sensors
    assert sum(part.endswith(" servo") for part in passed) == servos


@pytest.mark.parametrize(
    ("control", "part", "words"),
    [
        ("fault dead 3", "sensor 3", "emitter"),
        ("fault stuck r2", "sensor r2", "emitter"),
        ("fault sun 7", "sensor 7", "shade"),
        ("fault no-power", "servo power", "5 V supply"),
        ("fault unwired elbow", "elbow servo", "GP3"),
        ("fault unwired lift", "lift servo", "GP4"),
        ("fault block", "servos", "blocked"),
    ],
)
def test_it_names_the_faulty_part_and_no_other(control, part, words):
    rig = Rig()
    rig.hand(control)
    found = faults(examine(rig))
    assert list(found) == [part] and words in found[part]


def test_a_stuck_button_is_found():
    rig = Rig()
    rig.table.button_down = True
    assert "held down" in faults(examine(rig))["button"]
    assert rig.table.record.powered_s == 0


@pytest.mark.parametrize("said_to_be_fitted", [False, True])
def test_the_arm_stays_still_unless_its_stop_was_seen_to_work(said_to_be_fitted):
    rig, told = Rig(), []
    findings = examine(
        rig, lambda question: said_to_be_fitted and "button" in question, told.append
    )
    assert findings["servos"].verdict == "skipped" and rig.table.record.powered_s == 0
    assert not any("arm" in text for text in told)


def attend(rig):
    """A person with a button and a screen, but no lights."""

    def confirm(question):
        if "show text" in question:
            rig.wait(1)
            return "#" in rig.hand("screen")
        return "button" in question or "screen" in question

    return examine(rig, confirm, lambda text: "Press" in text and rig.sim.hand.press())


def test_new_pins_are_a_fault_until_the_button_is_pressed():
    rig, told = Rig(config=built(pins={"pixels": 17})), []
    Requests(rig.robot).store_config(built(pins={"pixels": 18}))
    assert list(faults(examine(rig, tell=told.append))) == ["pins"] and told == []
    findings = attend(rig)
    assert faults(findings) == {} and findings["lift servo"].verdict == "ok"


def test_a_person_checks_the_screen_even_after_it_has_gone_dark():
    rig = Rig(stage=Stage.LIGHTS)
    rig.wait(130)
    assert examine(rig)["screen"].verdict == "skipped"
    assert attend(rig)["screen"].verdict == "ok"
    rig.hand("fault loose-screen")
    assert "SDA on GP20" in faults(attend(rig))["screen"]


def test_with_a_person_it_checks_the_button():
    rig = Rig(stage=Stage.SENSORS)
    findings = examine(rig, lambda question: "button" in question, lambda _: rig.sim.hand.press())
    assert findings["button"].verdict == "ok"
    rig.wait(2)
    assert rig.robot.status().state == "your-turn"
    assert set(faults(examine(rig, lambda question: "button" in question))) == {"button"}


def test_the_game_goes_on_after_a_check(rig):
    rig.play(1)
    assert faults(examine(rig)) == {}
    rig.rest()
    rig.play(2)
    assert rig.board == "XXO.O...." and rig.table.record.collisions == []


def test_the_servos_are_held_centred_until_the_button_is_pressed():
    rig = Rig()
    rig.ask("servos centre")
    rig.wait(30)
    assert [servo.pulse_us for servo in rig.table.servos] == [1500] * 3
    rig.hand("press")
    assert not rig.table.servos_switched_on
