"""The robot's firmware. It runs unchanged on a Pico, on MicroPython's unix port and on CPython.

This is source to copy and change, not a library: every name in it is private to the project.
Imports are relative so that the simulator can load several copies side by side.
"""

VERSION = "0.2.0"
