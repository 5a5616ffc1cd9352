from machine import PWM, Pin, Timer

buzzer = PWM(Pin(17), freq=880, duty_u16=0)
timer = Timer()


def on_event(kind, text):
    # To see all that happens, add: print(kind, text)
    if kind == "over" and text.startswith("o_won"):
        buzzer.duty_u16(32768)
        timer.init(mode=Timer.ONE_SHOT, period=2000, callback=lambda _: buzzer.duty_u16(0))
