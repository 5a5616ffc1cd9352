"""The place for additions of your own, such as a buzzer. Here you may `import machine`."""


def on_event(kind: str, text: str) -> None:
    """For each event of the serial protocol, such as kind `over` with text `o_won 3-5-7`.

    It is called only while the servos have no power, so an event may come some seconds late.
    The game waits meanwhile, and after 3 s the watchdog restarts the robot.
    """
