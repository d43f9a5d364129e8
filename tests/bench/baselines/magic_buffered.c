/* An optimized solution for one array: custom buffering and read_integer parsing, no input validation. */
#include <stdio.h>
#include <unistd.h>

static char buffer[1 << 16], *next, *end;

static inline int read_byte(void) {
    if (next == end) {
        ssize_t bytes_read = read(0, buffer, sizeof buffer);
        if (bytes_read <= 0) return EOF;
        next = buffer, end = buffer + bytes_read;
    }
    return *next++;
}

static inline long read_integer(void) {
    int c = read_byte();
    while (c != EOF && c < '-') c = read_byte();
    int is_negative = c == '-';
    if (is_negative) c = read_byte();
    long value = 0;
    for (; c >= '0'; c = read_byte()) value = value * 10 + c - '0';
    return is_negative ? -value : value;
}

int main(void) {
    long count = read_integer(), magic_index = -1;
    for (long i = 0; i < count; i++)
        if (read_integer() == i && magic_index < 0) magic_index = i;
    printf("%ld\n", magic_index);
}
