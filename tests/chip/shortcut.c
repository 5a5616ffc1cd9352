/* The Cortex-M0+ instructions that touch little but registers and memory, with rp2040py's results
   and timing. Everything else is left to rp2040py, and a test compares the two. */
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef uint32_t u32;
typedef struct {
    u32 *r;
    uint8_t *rom, *flash, *ram;
    int n, z, c, v;
    double timer_ns;
    int64_t spent;
    u32 dividend, divisor, quotient, remainder, csr, spin_locks;
    int masked, pending; /* PRIMASK, and whether any interrupt waits for it to be cleared */
} core_t;

enum { SP = 13, LR = 14, PC = 15, LEFT = 0 };
enum { ROM_BYTES = 16 << 10, FLASH = 0x10000000, FLASH_BYTES = 16 << 20 };
enum { RAM = 0x20000000, RAM_BYTES = 264 << 10 };
#define SIO 0xD0000000u
enum { CPUID = 0, DIVIDER = 0x60, QUOTIENT = 0x70, REMAINDER = 0x74, CSR = 0x78 };
enum { SPIN_LOCKS = 0x100, PRIMASK = 16 };
enum { TIMER_HIGH = 0x40054024, TIMER_LOW = 0x40054028, CYCLE_NS = 8 };

static inline u32 *words(core_t *k, u32 at, u32 count) {
    return at % 4 == 0 && at - RAM <= RAM_BYTES - 4 * count ? (u32 *)(k->ram + (at - RAM)) : NULL;
}

static inline uint8_t *readable(core_t *k, u32 at) {
    if (at - FLASH < FLASH_BYTES) return k->flash + (at - FLASH);
    if (at - RAM < RAM_BYTES) return k->ram + (at - RAM);
    return at < ROM_BYTES ? k->rom + at : NULL;
}

static inline u32 spin_lock(u32 at) {
    u32 offset = at - SIO - SPIN_LOCKS;
    return offset < 4 * 32 && offset % 4 == 0 ? 1u << offset / 4 : 0;
}

/* The few peripherals that MicroPython uses without pause: spin locks, divider and timer. */
static int read_peripheral(core_t *k, u32 *into, u32 at, int size) {
    if (at == SIO + CPUID) return *into = 0, 1;
    if (size != 4) return LEFT;
    u32 lock = spin_lock(at);
    if (lock) return *into = lock & ~k->spin_locks, k->spin_locks |= lock, 1;
    switch (at - SIO) {
    case QUOTIENT: return k->csr &= ~2u, *into = k->quotient, 1;
    case REMAINDER: return *into = k->remainder, 1;
    case CSR: return *into = k->csr, 1;
    }
    if (at != TIMER_HIGH && at != TIMER_LOW) return LEFT;
    int64_t us = (k->timer_ns + CYCLE_NS * k->spent) / 1000;
    *into = at == TIMER_HIGH ? us >> 32 : us;
    return 4;
}

static int write_peripheral(core_t *k, u32 value, u32 at) {
    if (spin_lock(at)) return k->spin_locks &= ~spin_lock(at), 1;
    u32 which = at - SIO - DIVIDER, a = which & 4 ? k->dividend : value;
    u32 b = which & 4 ? value : k->divisor;
    if (which > 12 || !b) return LEFT;
    k->dividend = a, k->divisor = b, k->csr = 3;
    k->quotient = which & 8 ? (int64_t)(int32_t)a / (int32_t)b : a / b;
    k->remainder = a - k->quotient * b;
    return 1;
}

static inline int load(core_t *k, u32 *into, u32 at, int size, int is_signed) {
    uint8_t *from = at % size ? NULL : readable(k, at);
    if (!from) return read_peripheral(k, into, at, size);
    if (size == 4) *into = *(u32 *)from;
    else if (size == 2) *into = is_signed ? *(int16_t *)from : *(uint16_t *)from;
    else *into = is_signed ? *(int8_t *)from : *from;
    return 2;
}

static inline int store(core_t *k, u32 *value, u32 at, int size) {
    if (at % size) return LEFT;
    if (at - RAM >= RAM_BYTES) return size == 4 ? write_peripheral(k, *value, at) : LEFT;
    memcpy(k->ram + (at - RAM), value, size);
    return 2;
}

static inline u32 nz(core_t *k, u32 value) {
    k->n = value >> 31, k->z = !value;
    return value;
}

static inline u32 add(core_t *k, u32 a, int64_t b) {
    u32 sum = a + b;
    k->c = a + b != sum, k->v = (~(a ^ (u32)b) & (a ^ sum)) >> 31;
    return nz(k, sum);
}

static inline u32 subtract(core_t *k, u32 a, int64_t b) {
    u32 rest = a - b;
    k->c = a >= b, k->v = ((a ^ (u32)b) & (a ^ rest)) >> 31;
    return nz(k, rest);
}

/* Left, right or arithmetically right, by 1 to 31. */
static inline u32 shift(core_t *k, int kind, u32 value, u32 by) {
    k->c = value >> (kind ? by - 1 : 32 - by) & 1;
    return nz(k, kind == 0 ? value << by : kind == 1 ? value >> by : (u32)((int32_t)value >> by));
}

/* The same by any amount. The carry is rp2040py's, which is not always a real core's. */
static inline u32 shift_by_register(core_t *k, int kind, u32 value, u32 by) {
    if (by - 1 < 31) return shift(k, kind, value, by);
    if (kind == 0 && by) k->c = value >> (-by & 31) & 1;
    if (kind) k->c = value >> 31 && (kind == 2 || by <= 32);
    return nz(k, !by ? value : kind == 2 ? (u32)((int32_t)value >> 31) : 0);
}

static inline int holds(core_t *k, int condition) {
    switch (condition / 2) {
    case 0: return k->z != condition % 2;
    case 1: return k->c != condition % 2;
    case 2: return k->n != condition % 2;
    case 3: return k->v != condition % 2;
    case 4: return (k->c && !k->z) != condition % 2;
    case 5: return (k->n == k->v) != condition % 2;
    default: return (k->n == k->v && !k->z) != condition % 2;
    }
}

static inline int arithmetic(core_t *k, int operation, u32 *d, u32 m) {
    switch (operation) {
    case 0: *d = nz(k, *d & m); return 1;
    case 1: *d = nz(k, *d ^ m); return 1;
    case 2 ... 4: *d = shift_by_register(k, operation - 2, *d, m & 255); return 1;
    case 5: return *d == UINT32_MAX ? LEFT : (*d = add(k, m, *d + k->c), 1);
    case 6: *d = subtract(k, *d, (int64_t)m + !k->c); return 1;
    case 7: *d = nz(k, *d >> m % 32 | *d << -m % 32), k->c = k->n; return 1;
    case 8: nz(k, *d & m); return 1;
    case 9: *d = subtract(k, 0, m); return 1;
    case 10: subtract(k, *d, m); return 1;
    case 11: add(k, *d, m); return 1;
    case 12: *d = nz(k, *d | m); return 1;
    case 13: *d = nz(k, *d * m); return 1;
    case 14: *d = nz(k, *d & ~m); return 1;
    default: *d = nz(k, ~m); return 1;
    }
}

static inline int high_registers(core_t *k, u32 op) {
    u32 *r = k->r, d = (op >> 4 & 8) | (op & 7), m = op >> 3 & 15, value = r[m];
    if (m == PC) return LEFT;
    switch (op >> 8 & 3) {
    case 1: subtract(k, r[d], value); return 1;
    case 0: value += r[d] + 2 * (d == PC); /* and on as a move */
    case 2: r[d] = value & (d == PC ? ~1u : d == SP ? ~3u : ~0u); return 1 + (d == PC);
    default:
        if (op & 7 || value >> 28 == 15 || (op & 0x80 && m == LR)) return LEFT;
        if (op & 0x80) r[LR] = r[PC] | 1;
        r[PC] = value & ~1u;
        return 2;
    }
}

static inline int transfer(u32 *r, u32 *memory, u32 list, int loading) {
    int count = 0;
    for (list &= 255; list; list &= list - 1, count++)
        if (loading) r[__builtin_ctz(list)] = memory[count];
        else memory[count] = r[__builtin_ctz(list)];
    return count;
}

/* With an interrupt pending, only rp2040py can say what follows. */
static inline int write_mask(core_t *k, int masked) {
    return k->pending ? LEFT : (k->masked = masked, 1);
}

/* Barriers, and the reading and writing of PRIMASK. */
static inline int system_instruction(core_t *k, u32 op, u32 next) {
    if (op == 0xF3EF && (next & 0xF8FF) == (0x8000 | PRIMASK)) k->r[next >> 8 & 7] = k->masked;
    else if (op >> 3 == 0xF380 >> 3 && next == (0x8800 | PRIMASK)) {
        if (!write_mask(k, k->r[op & 7] & 1)) return LEFT;
    } else if (op != 0xF3BF || (next != 0x8F4F && next != 0x8F5F)) return LEFT;
    k->r[PC] += 2;
    return 3;
}

static inline int miscellaneous(core_t *k, u32 op) {
    u32 *r = k->r, m = r[op >> 3 & 7], count = __builtin_popcount(op & 511), *stack;
    switch (op >> 8 & 15) {
    case 0: r[SP] = (r[SP] + (op & 0x80 ? -4 : 4) * (op & 127)) & ~3u; return 1;
    case 2:
        r[op & 7] = (u32[]){(int16_t)m, (int8_t)m, (uint16_t)m, (uint8_t)m}[op >> 6 & 3];
        return 1;
    case 4 ... 5:
        if (!(stack = words(k, r[SP] - 4 * count, count))) return LEFT;
        if (op & 256) stack[count - 1] = r[LR];
        r[SP] -= 4 * count;
        return 1 + transfer(r, stack, op, 0);
    case 6: return op == 0xB672 ? k->masked = 1 : op == 0xB662 ? write_mask(k, 0) : LEFT;
    case 10: return op & 0xC0 ? LEFT : (r[op & 7] = __builtin_bswap32(m), 1);
    case 12 ... 13:
        if (!(stack = words(k, r[SP], count)) || (op & 256 && stack[count - 1] >> 28 == 15))
            return LEFT;
        if (op & 256) r[PC] = stack[count - 1] & ~1u;
        r[SP] += 4 * count;
        return 1 + transfer(r, stack, op, 1) + (op & 256 ? 2 : 0);
    default: return LEFT;
    }
}

/* Its cycles, or LEFT with nothing changed. PC is already two bytes on. */
static inline int execute(core_t *k, u32 op) {
    u32 *r = k->r, *d = r + (op & 7), n = r[op >> 3 & 7], *high = r + (op >> 8 & 7);
    u32 five = op >> 6 & 31, eight = op & 255, m = r[five & 7], count, next, *memory;
    switch (op >> 11) {
    case 0 ... 2:
        if (!five) return op >> 11 ? LEFT : (*d = nz(k, n), 1);
        *d = shift(k, op >> 11, n, five);
        return 1;
    case 3:
        m = op & 0x400 ? five & 7 : m;
        *d = op & 0x200 ? subtract(k, n, m) : add(k, n, m);
        return 1;
    case 4: *high = nz(k, eight); return 1;
    case 5: subtract(k, *high, eight); return 1;
    case 6: *high = add(k, *high, eight); return 1;
    case 7: *high = subtract(k, *high, eight); return 1;
    case 8: return op & 0x400 ? high_registers(k, op) : arithmetic(k, five & 15, d, n);
    case 9: return load(k, high, ((r[PC] + 2) & ~3u) + 4 * eight, 4, 0);
    case 10 ... 11:
        switch (op >> 9 & 7) {
        case 0: return store(k, d, n + m, 4);
        case 1: return store(k, d, n + m, 2);
        case 2: return store(k, d, n + m, 1);
        case 3: return load(k, d, n + m, 1, 1);
        case 4: return load(k, d, n + m, 4, 0);
        case 5: return load(k, d, n + m, 2, 0);
        case 6: return load(k, d, n + m, 1, 0);
        default: return load(k, d, n + m, 2, 1);
        }
    case 12: return store(k, d, n + 4 * five, 4);
    case 13: return load(k, d, n + 4 * five, 4, 0);
    case 14: return store(k, d, n + five, 1);
    case 15: return load(k, d, n + five, 1, 0);
    case 16: return store(k, d, n + 2 * five, 2);
    case 17: return load(k, d, n + 2 * five, 2, 0);
    case 18: return store(k, high, r[SP] + 4 * eight, 4);
    case 19: return load(k, high, r[SP] + 4 * eight, 4, 0);
    case 20: *high = ((r[PC] + 2) & ~3u) + 4 * eight; return 1;
    case 21: *high = r[SP] + 4 * eight; return 1;
    case 22 ... 23: return miscellaneous(k, op);
    case 24 ... 25:
        memory = words(k, *high, __builtin_popcount(eight));
        if (op & 0x800 && *high % 4 == 0 && readable(k, *high + 28))
            memory = (u32 *)readable(k, *high);
        if (!memory) return LEFT;
        count = transfer(r, memory, eight, op & 0x800);
        if (!(eight >> (high - r) & 1)) *high += 4 * count;
        return 1 + count;
    case 26 ... 27:
        if ((op >> 8 & 15) > 13) return LEFT;
        return holds(k, op >> 8 & 15) ? (r[PC] += 2 + 2 * (int8_t)op, 2) : 1;
    case 28: r[PC] += 2 + ((int32_t)(op << 21) >> 20); return 2;
    case 30:
        if (!load(k, &next, r[PC], 2, 0)) return LEFT;
        if (next >> 11 != 31) return system_instruction(k, op, next);
        /* A call within 4 MB. */
        r[LR] = (r[PC] + 2) | 1;
        r[PC] += 2 + ((int32_t)(op << 21) >> 9) + 2 * (next & 0x7FF);
        return 3;
    default: return LEFT;
    }
}

/* Runs until the budget of cycles is spent, or up to an instruction that is left to rp2040py. */
int64_t run(core_t *shared, int64_t budget) {
    core_t k = *shared;
    k.spent = 0;
    for (u32 op, at; k.spent < budget && load(&k, &op, at = k.r[PC], 2, 0);) {
        k.r[PC] += 2;
        int cycles = execute(&k, op);
        if (cycles == LEFT) {
            k.r[PC] = at;
            break;
        }
        k.spent += cycles;
    }
    *shared = k;
    return k.spent;
}
