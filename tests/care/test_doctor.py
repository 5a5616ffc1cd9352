import pytest

from oxobot._care.doctor import Doctor
from oxobot._care.visit import summary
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
    [(Stage.BARE, 0, 0), (Stage.LIGHTS, 0, 0), (Stage.SENSORS, 14, 0), (Stage.ARM, 14, 3)],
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


def at_stage(rig, stage):
    return {f.part: f for f in Doctor(rig.robot, None, print, stage=stage).examine()}


@pytest.mark.parametrize("said", Stage)
@pytest.mark.parametrize("real", Stage)
def test_each_part_that_a_stage_should_have_and_lacks_is_a_fault(real, said):
    order = ["bare", "lights", "sensors", "arm"]
    lacking = ["screen", "sensors", "arm"][order.index(real) : order.index(said)]
    assert set(faults(at_stage(Rig(stage=real), said))) == set(lacking)


def test_a_stage_is_not_passed_while_one_of_its_parts_is_unchecked():
    findings = list(at_stage(Rig(stage=Stage.LIGHTS), Stage.LIGHTS).values())
    assert summary(findings, Stage.LIGHTS) == "Still to be checked: button, lights."
    assert summary(findings, None) == summary(findings, Stage.BARE) == "No fault found."


@pytest.mark.parametrize("stage", [None, Stage.SENSORS])
def test_the_racks_sensors_are_checked_before_there_is_an_arm(stage):
    rig = Rig(stage=Stage.SENSORS)
    rig.hand("fault stuck r2")
    findings = Doctor(rig.robot, lambda words: "token in it" in words, print, stage=stage).examine()
    failed = [f.part for f in findings if f.verdict == "FAULT" and f.part.startswith("sensor")]
    assert "sensor r2" in failed and "sensor r1" not in failed


def test_a_dead_sensor_in_a_black_pocket_does_not_pass_its_stage():
    rig = Rig(stage=Stage.SENSORS)
    rig.hand("fault dead r4")
    findings = list(at_stage(rig, Stage.SENSORS).values())
    assert "sensor r4" in summary(findings, Stage.SENSORS)


def test_a_rack_with_no_sensors_is_a_fault_only_if_the_stage_is_given():
    rig = Rig(stage=Stage.SENSORS, pins={"sensors_wired": 9})
    assert faults(at_stage(rig, None)) == {}
    assert list(faults(at_stage(rig, Stage.SENSORS))) == [f"sensor r{n}" for n in range(1, 6)]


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
    assert examine(rig)["screen"].text == "it answers"
    assert attend(rig)["screen"].text == "you saw it show text"
    rig.hand("fault loose-screen")
    assert "SDA on GP20" in faults(at_stage(rig, Stage.LIGHTS))["screen"]


def test_with_a_person_it_checks_the_button():
    rig = Rig(stage=Stage.SENSORS)
    findings = examine(rig, lambda question: "button" in question, lambda _: rig.sim.hand.press())
    assert findings["button"].verdict == "ok"
    rig.wait(2)
    assert rig.robot.status().state == "your-turn"
    assert set(faults(examine(rig, lambda question: "lights" not in question))) == {"button"}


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
