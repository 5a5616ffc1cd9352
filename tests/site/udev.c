/* Stands in for libudev, so that Chromium lists one pty as a Pico. PICO_TTY names the pty, and
   PICO_MAJOR and PICO_MINOR are a serial driver's numbers, since Chromium lists no other device. */

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char thing;

void *udev_new(void) { return &thing; }
void *udev_monitor_new_from_netlink(void) { return &thing; }
void *udev_enumerate_new(void) { return &thing; }
void *udev_device_new_from_syspath(void) { return &thing; }
const char *udev_list_entry_get_name(void) { return "/sys/devices/pico/tty/ttyACM0"; }
const char *udev_device_get_syspath(void) { return udev_list_entry_get_name(); }
const char *udev_device_get_subsystem(void) { return "tty"; }
const char *udev_device_get_devnode(void) { return getenv("PICO_TTY"); }
void *udev_enumerate_get_list_entry(void) { return &thing; }

/* Nothing is ever written to this pipe, so no device comes or goes. */
int udev_monitor_get_fd(void) {
    int ends[2];
    return pipe(ends) ? -1 : ends[0];
}

const char *udev_device_get_property_value(void *device, const char *key) {
    const char *known[][2] = {
        {"DEVNAME", getenv("PICO_TTY")}, {"MAJOR", getenv("PICO_MAJOR")},
        {"MINOR", getenv("PICO_MINOR")}, {"ID_VENDOR_ID", "2e8a"},
        {"ID_MODEL_ID", "0005"},         {"ID_MODEL_ENC", "Pico"},
        {"ID_SERIAL_SHORT", "e660"},
    };
    for (size_t n = 0; n < sizeof known / sizeof *known; n++)
        if (!strcmp(key, known[n][0])) return known[n][1];
    return NULL;
}

#define NOTHING(name) void *udev_##name(void) { return NULL; }
NOTHING(device_get_action) NOTHING(device_get_devtype) NOTHING(device_get_driver)
NOTHING(device_get_parent) NOTHING(device_get_parent_with_subsystem_devtype)
NOTHING(device_get_properties_list_entry) NOTHING(device_get_sysattr_value)
NOTHING(device_get_sysname) NOTHING(device_new_from_devnum)
NOTHING(device_new_from_subsystem_sysname) NOTHING(device_unref) NOTHING(enumerate_scan_devices)
NOTHING(enumerate_unref) NOTHING(list_entry_get_next) NOTHING(monitor_enable_receiving)
NOTHING(monitor_filter_add_match_subsystem_devtype) NOTHING(monitor_receive_device)
NOTHING(enumerate_add_match_subsystem) NOTHING(monitor_unref) NOTHING(unref)
