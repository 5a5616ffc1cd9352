/* An ATmega328P in simavr, with its pins, ADC and UART handed to Python through callbacks. */
#include <stdlib.h>
#include <string.h>

#include <simavr/avr_adc.h>
#include <simavr/avr_extint.h>
#include <simavr/avr_ioport.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_hex.h>

typedef void (*on_pin_t)(int pin, int level);
typedef int (*millivolts_t)(int channel);
typedef void (*on_byte_t)(int byte);

typedef struct uno uno_t;
struct uno {
    avr_t *avr;
    on_pin_t on_pin;
    millivolts_t millivolts;
    on_byte_t on_byte;
    int uart_full;
    struct pin { uno_t *uno; int number; } pins[20];
};

static avr_irq_t *pin_irq(uno_t *uno, int pin) {
    char port = pin < 8 ? 'D' : pin < 14 ? 'B' : 'C';
    int bit = pin < 8 ? pin : pin < 14 ? pin - 8 : pin - 14;
    return avr_io_getirq(uno->avr, AVR_IOCTL_IOPORT_GETIRQ(port), bit);
}

static avr_irq_t *uart_irq(uno_t *uno, int which) {
    return avr_io_getirq(uno->avr, AVR_IOCTL_UART_GETIRQ('0'), which);
}

static void pin_changed(avr_irq_t *irq, uint32_t level, void *context) {
    struct pin *pin = context;
    pin->uno->on_pin(pin->number, level & 1);
}

static void conversion_began(avr_irq_t *irq, uint32_t value, void *context) {
    uno_t *uno = context;
    union { uint64_t bits; avr_adc_mux_t mux; } input = {value};
    int channel = input.mux.src;
    avr_raise_irq(avr_io_getirq(uno->avr, AVR_IOCTL_ADC_GETIRQ, channel), uno->millivolts(channel));
}

static void byte_sent(avr_irq_t *irq, uint32_t byte, void *uno) { ((uno_t *)uno)->on_byte(byte); }
static void uart_has_room(avr_irq_t *irq, uint32_t on, void *uno) { ((uno_t *)uno)->uart_full = 0; }
static void uart_is_full(avr_irq_t *irq, uint32_t on, void *uno) { ((uno_t *)uno)->uart_full = on; }

uno_t *uno_new(const char *hex, on_pin_t on_pin, millivolts_t millivolts, on_byte_t on_byte) {
    uno_t *uno = calloc(1, sizeof *uno);
    *uno = (uno_t){avr_make_mcu_by_name("atmega328p"), on_pin, millivolts, on_byte};
    avr_t *avr = uno->avr;
    avr_init(avr);
    avr->frequency = 16000000;
    avr->vcc = avr->avcc = 5000;

    uint32_t size, start, flags = 0;
    uint8_t *program = read_ihex_file(hex, &size, &start);
    memcpy(avr->flash + start, program, size);
    free(program);
    avr->codeend = avr->flashend;
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &flags); /* neither echo nor sleep */
    /* Firmata never enables these, but simavr would poll D2 and D3 at each cycle while low. */
    avr_extint_set_strict_lvl_trig(avr, EXTINT_IRQ_OUT_INT0, 0);
    avr_extint_set_strict_lvl_trig(avr, EXTINT_IRQ_OUT_INT1, 0);

    for (int pin = 2; pin < 20; pin++) {
        uno->pins[pin] = (struct pin){uno, pin};
        avr_irq_register_notify(pin_irq(uno, pin), pin_changed, &uno->pins[pin]);
    }
    avr_irq_t *trigger = avr_io_getirq(avr, AVR_IOCTL_ADC_GETIRQ, ADC_IRQ_OUT_TRIGGER);
    avr_irq_register_notify(trigger, conversion_began, uno);
    avr_irq_register_notify(uart_irq(uno, UART_IRQ_OUTPUT), byte_sent, uno);
    avr_irq_register_notify(uart_irq(uno, UART_IRQ_OUT_XON), uart_has_room, uno);
    avr_irq_register_notify(uart_irq(uno, UART_IRQ_OUT_XOFF), uart_is_full, uno);
    return uno;
}

/* Runs for so many cycles, and says how many of the bytes the UART took. */
int uno_run(uno_t *uno, uint64_t cycles, const uint8_t *bytes, int count) {
    int taken = 0;
    for (uint64_t end = uno->avr->cycle + cycles; uno->avr->cycle < end;) {
        if (taken < count && !uno->uart_full)
            avr_raise_irq(uart_irq(uno, UART_IRQ_INPUT), bytes[taken++]);
        if (avr_run(uno->avr) == cpu_Crashed)
            abort();
    }
    return taken;
}

uint64_t uno_cycle(uno_t *uno) { return uno->avr->cycle; }
void uno_reset(uno_t *uno) { avr_reset(uno->avr); }

/* A resistor outside the chip holds the pin at this level, through every write to its port. */
void uno_hold(uno_t *uno, int pin_of_port_d, int level) {
    avr_ioport_external_t pull = {.name = 'D', .mask = 1 << pin_of_port_d, .value = level ? 255 : 0};
    avr_ioctl(uno->avr, AVR_IOCTL_IOPORT_SET_EXTERNAL('D'), &pull);
    avr_raise_irq(pin_irq(uno, pin_of_port_d), level);
}
