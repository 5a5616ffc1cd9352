"""What the robot says for each kind of need. This is in the heap only while it is being read."""

WORDS = {
    "place": "put one of my tokens in {}, where the light blinks",
    "clear": "take the tokens off {}; mine go in the rack",
    "doubled": "one token a turn: take back all but one of {}",
    "out-of-turn": "it is my turn: take back the token in {}",
    "oldest": "each side has three tokens: lift the oldest, which is in {}",
    "moved": "a token was moved from {1} to {0}: put it back",
    "removed": "a token is missing from {}: put the same one back, or clear the table",
    "swapped": "the wrong side's token is in {}: change it for the right one",
    "confirm": (
        "I cannot tell what is in {}: check that no X or O has been swapped, and tap the button"
    ),
    "unseated": (
        "a token is not seated in {}: press it in, or pull it off the head if it hangs "
        "there; if that does not help, calibrate"
    ),
    "saturated": "the sensor of {} is saturated: shade the table, or check its wiring",
    "dead-sensor": "the sensor of {} is dead or stuck: check its wiring",
    "drifted": "the sensors of {} have drifted too far: wipe them, and run `oxobot calibrate`",
    "x-in-rack": "only my own tokens belong in the rack: take any X out of {}",
    "lost": (
        "a token of mine is missing: look on the table and under the head, and put it in "
        "the rack; or tap the button to go on without it"
    ),
    "rack-empty": "my rack is empty: put my tokens in it",
    "hand": "something is over {}: take your hand away",
    "no-power": "the servos have no power: plug in the 5 V supply and switch it on",
    "stopped": "stopped: wait a second, and tap the button once to go on",
    "blocked": "the arm is blocked, so I cut its power: free it and tap the button once",
    "misaligned": "{2}. Tap, then place my tokens for me. If it happens again, calibrate",
    "power-cut": (
        "the power was cut, or I was interrupted, while the arm was busy: put any loose "
        "token of mine in the rack and tap the button once"
    ),
    "new-pins": "the pins have changed: tap the button once, to show that it can stop the arm",
    "load": (
        "empty every pocket, the rack too; slide one of my tokens under the head until the "
        "magnet takes it; then tap the button"
    ),
    "empty": "empty all nine cells, then tap the button",
    "fill": "put a token in each of the nine cells, then tap the button",
    "teach": "jog the arm until its token is over the middle of {}",
    "jog": "the arm is being jogged: tap the button to go back to the game",
    "slow": (
        "this move is taking too long: check that nothing is in my way, and tap the button "
        "once to go on"
    ),
    "calibration-failed": (
        "calibration failed and nothing was changed: `oxobot doctor` says why; tap the button"
    ),
}
KEEPS_MISSING = "the arm keeps missing: a horn or a plug may be loose, or the rack holds no O"
